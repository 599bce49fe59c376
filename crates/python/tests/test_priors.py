"""Priors from end to end: fitting, drawing, storing, odds and play."""

import itertools
import json
import pickle
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import fleetgen
import fleetgen.gym

SMALL = {"size": (4, 3), "fleet": "3,2"}
RULES = "--size 4x3 --fleet 3,2"
WEIGHTS = np.array([[5, 1, 2, 3], [1, 0, 1, 2], [4, 2, 1, 1]])


def brute_force_occupancy():
    """The chance of a ship on each cell, by listing every board with its weight."""
    boards = fleetgen.generate("all", ordered=True, **SMALL) > 0
    weights = np.array([WEIGHTS[board].prod() for board in boards])
    return np.average(boards, axis=0, weights=weights)


def test_boards_and_odds_have_the_occupancy_of_a_brute_force():
    expected = brute_force_occupancy()
    assert np.allclose(fleetgen.heatmap(prior=WEIGHTS, **SMALL).probability, expected)
    boards = fleetgen.generate(100_000, seed=1, prior=WEIGHTS, **SMALL)
    assert np.allclose((boards > 0).mean(axis=0), expected, atol=0.006)
    assert not boards[:, 1, 1].any()
    positions = fleetgen.positions(200, seed=1, odds=True, prior=WEIGHTS, **SMALL)
    first = positions["odds"][positions["shots"][:, 0] < 0]
    assert len(first) > 0
    assert np.allclose(first, expected)


def test_every_kind_of_prior_file_gives_the_same_boards(cli):
    expected = fleetgen.generate(50, seed=1, prior=WEIGHTS, **SMALL)
    np.savetxt("p.csv", WEIGHTS / 4, delimiter=";")
    Path("p.json").write_text(json.dumps(WEIGHTS.tolist()))
    np.save("c.npy", WEIGHTS.astype(np.float32))
    np.save("f.npy", np.asfortranarray(WEIGHTS, dtype=">i2"))
    for name in ["p.csv", "p.json", "c.npy", "f.npy"]:
        cli(f"generate -n 50 --seed 1 {RULES} --prior {name} --force -o b.npy")
        assert np.array_equal(np.load("b.npy"), expected), name
    dataset = fleetgen.Dataset(50, seed=1, prior="p.csv", **SMALL)
    Path("p.csv").unlink()
    assert np.array_equal(pickle.loads(pickle.dumps(dataset))[:], expected)


def test_a_file_is_remade_without_its_prior_and_resumed_only_with_it(cli):
    cli("generate -n 20k --seed 1 --prior flat -o b.tar.gz")
    command = json.loads(cli("info b.tar.gz --json").stdout)["command"]
    subprocess.run(["bash", "-c", command.replace("b.tar.gz", "c.tar.gz")], check=True)
    assert Path("b.tar.gz").read_bytes() == Path("c.tar.gz").read_bytes()
    assert "prior" in cli("generate -n 20k --seed 1 --resume -o b.tar.gz", check=False).stderr
    assert fleetgen.stats("b.tar.gz", prior="flat").uniform
    with pytest.warns(UserWarning, match="under a prior"):
        assert not fleetgen.stats("b.tar.gz").uniform
    cli("generate -n 20k --seed 1 -o u.tar.gz")
    assert not fleetgen.stats("u.tar.gz", prior="flat").uniform


def test_a_fit_recovers_the_occupancy_from_boards_and_from_counts(cli):
    expected = brute_force_occupancy()
    fleetgen.write("b.parquet", 100_000, seed=1, prior=WEIGHTS, **SMALL)
    np.savetxt("counts.csv", expected * 700, delimiter=",")
    for source, output in itertools.product(
        ["b.parquet", f"--occupancy counts.csv {RULES}"], ["p.json", "p.csv", "p.npy"]
    ):
        assert "the worst cell" in cli(f"fit {source} --force -o {output}").stderr
        odds = fleetgen.heatmap(prior=output, **SMALL).probability
        assert np.allclose(odds, expected, atol=0.006)
    fit = fleetgen.fit(fleetgen.open("b.parquet")[:], "fit.svg", **SMALL)
    assert fit.prior.tolist() == json.loads(cli("fit b.parquet").stdout)
    assert fit.quality == "matched"
    assert fit.prior[1, 1] == 0
    assert np.allclose(fleetgen.heatmap(prior=fit, **SMALL).probability, fit.fitted)
    assert Path("fit.svg").read_text().startswith("<svg")


def test_games_are_played_on_the_boards_of_the_prior(cli):
    np.save("p.npy", WEIGHTS)
    play = f"play -n 300 --seed 1 {RULES} --prior p.npy --player informed --player odds --json"
    drawn = json.loads(cli(play).stdout)["players"]
    assert drawn[0]["mean"] < drawn[1]["mean"]
    fleetgen.write("b.npy", 300, seed=1, prior=WEIGHTS, **SMALL)
    assert json.loads(cli(f"{play} --from b.npy").stdout)["players"] == drawn
    games = gymnasium.make_vec(fleetgen.gym.ID, 200, prior=WEIGHTS, **SMALL)
    games.reset(seed=1)
    seen, *_ = games.step(np.full(200, 5))
    assert (seen[:, 1, 1] == 1).all()


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ("", "1,1\n1,1", "4x3"),
        ("", "1,1,1,1\n1,-1,1,1\n1,1,1,1", "B2"),
        ("", "1,1,1,1\n1,1,,1\n1,1,1,1", "C2"),
        ("", "1,0,1,0\n0,1,0,1\n1,0,1,0", "no board fits"),
        ("--unique", "1,1,1,1\n1,2,1,1\n1,1,1,1", "leave out --prior"),
        ("--placement sequential", "1,1,1,1\n1,2,1,1\n1,1,1,1", "leave out --placement"),
    ],
)
def test_a_bad_prior_is_refused_with_its_cause(cli, flags, text, cause):
    Path("p.csv").write_text(text)
    refused = cli(f"generate -n 1 {RULES} --prior p.csv {flags}", check=False)
    assert refused.returncode in (1, 2)
    assert cause in refused.stderr
