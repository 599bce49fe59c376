"""Networks and language models as players, and the judging of their answers."""

import json
import signal

import numpy as np
import pytest

import fleetgen

SMALL = {"size": (6, 5), "fleet": "Tug:3,Raft:2,Raft:2"}
WEIGHTS = np.random.default_rng(0).integers(-99, 99, (30, 30))


def network(views):
    """Scores in whole numbers, which do not depend on the size of the batch."""
    seen = views.seen.astype(int)
    return ((seen.reshape(-1, 30) + 1) @ WEIGHTS).reshape(seen.shape)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_batch_plays_the_games_of_one_at_a_time(tmp_path):
    sizes = []

    def cells(views):
        sizes.append(len(views))
        return np.where(views.open, network(views), -(10**9)).reshape(len(views), -1).argmax(1)

    def replies(views):
        names = [f"{'ABCDEF'[cell % 6]}{cell // 6 + 1}" for cell in cells(views)]
        return [f"I fire at {name}." for name in names]

    players = {
        "single": network,
        "scores": fleetgen.Batched(network),
        "cells": fleetgen.Batched(cells, size=7),
        "replies": fleetgen.Batched(replies, size=1),
    }
    scores = fleetgen.play(150, players, seed=1, record=tmp_path / "r.jsonl", **SMALL)
    assert [score.name for score in scores.players] == list(players)
    assert max(sizes) == 7
    games = lines(tmp_path / "r.jsonl")
    single = [game["shots"] for game in games[::4]]
    for place, score in enumerate(scores.players):
        assert [game["shots"] for game in games[place::4]] == single
        assert score.shots.tolist() == [len(shots) for shots in single]


def test_views_that_are_kept_do_not_change():
    kept = []
    fleetgen.play(3, fleetgen.Batched(lambda views: kept.append(views) or network(views)), **SMALL)
    assert not kept[0].seen.any()
    assert [(view.game, view.turn) for view in kept[2]] == [(0, 2), (1, 2), (2, 2)]
    assert kept[0].prompts == [fleetgen.Game(**SMALL).view.prompt] * 3


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([0], "shape"),
        ([0.0, 1.0], "whole"),
        ([0, 30], "off the"),
        (np.full((2, 30), np.nan), "NaN"),
    ],
)
def test_a_batch_of_wrong_moves_is_refused(moves, words):
    with pytest.raises(ValueError, match=words):
        fleetgen.play(2, fleetgen.Batched(lambda views: moves), **SMALL)


def test_wins_is_the_share_of_pairs_of_games():
    scores = fleetgen.play(200, ["hunt", "parity"], seed=1, **SMALL)
    hunt, parity = (score.shots for score in scores.players)
    moving_first = (parity[:, None] <= hunt).mean()
    moving_second = (parity[:, None] < hunt).mean()
    assert scores.differences[0].wins == pytest.approx((moving_first + moving_second) / 2)


@pytest.mark.parametrize("is_batched", [False, True])
def test_bad_replies_and_stuck_models_forfeit(is_batched):
    calls = []

    def model(view):
        calls.append(view.game)
        return {1: "A1 or B2", 3: "A1"}.get(view.game, view.open.argmax())

    player = fleetgen.Batched(lambda views: [model(it) for it in views]) if is_batched else model
    with pytest.warns(UserWarning, match="forfeit|repeated"):
        scores = fleetgen.play(5, player, seed=1, max_shots=40, on_error="forfeit", **SMALL)
    expected = [np.flatnonzero(board)[-1] + 1 for board in fleetgen.generate(5, seed=1, **SMALL)]
    expected[1] = expected[3] = 30
    assert (scores.players[0].forfeits, scores.players[0].shots.tolist()) == (2, expected)
    assert (calls.count(1), calls.count(3)) == (1, 40)
    with pytest.raises(ValueError, match='on_error="forfeit"'):
        fleetgen.play(5, player, **SMALL)


@pytest.mark.parametrize(
    ("error", "on_error"), [(KeyError, "stop"), (KeyboardInterrupt, "forfeit")]
)
def test_an_exception_keeps_the_record_and_the_partial_scores(tmp_path, error, on_error):
    def faulty(view):
        if (view.game, view.turn) == (2, 1):
            if error is KeyboardInterrupt:
                signal.default_int_handler(signal.SIGINT, None)
            raise error
        return view.open.argmax()

    with pytest.raises(error) as raised:
        fleetgen.play(5, faulty, record=tmp_path / "r.jsonl", on_error=on_error, **SMALL)
    assert (raised.value.scores.games, raised.value.scores.partial) == (2, True)
    games = lines(tmp_path / "r.jsonl")
    assert ["error" in game for game in games] == [False, False, True]
    assert games[2]["shots"] == [0]


def test_a_batch_that_raises_keeps_every_game_that_it_finished(tmp_path):
    def faulty(views):
        return {}["key"] if views[0].turn == 26 else views.open

    with pytest.raises(KeyError):
        fleetgen.play(40, fleetgen.Batched(faulty), seed=1, record=tmp_path / "r.jsonl", **SMALL)
    boards = fleetgen.generate(40, seed=1, **SMALL)
    short = [game for game, board in enumerate(boards) if np.flatnonzero(board)[-1] < 26]
    games = lines(tmp_path / "r.jsonl")
    assert [game["game"] for game in games if "error" not in game] == short
    assert len(games) == len(short) + 1 > 2


@pytest.mark.parametrize("announce", ["hits", "sinkings", "lengths", "names", "all"])
def test_the_prompt_alone_states_what_the_odds_rest_on(announce):
    terms = {**SMALL, "spacing": "corners", "announce": announce}
    batch = fleetgen.positions(40, odds=True, prompt=True, seed=1, **terms)
    odds = batch.pop("odds")
    np.testing.assert_allclose([it.probability for it in fleetgen.heatmaps(batch)], odds, 1e-6)
    for prompt, expected in zip(batch["prompt"], odds, strict=True):
        log = prompt.partition("in order:\n")[2].partition("\n\n")[0].splitlines()
        np.testing.assert_allclose(fleetgen.heatmap(shots=log, **terms).probability, expected, 1e-6)

    judged = fleetgen.judge(batch, ["Answer: B2"] * 40)
    is_open = batch["seen"] == 0
    assert [one.legal for one in judged] == is_open[:, 1, 1].tolist()
    np.testing.assert_allclose([one.chance for one in judged], (odds * is_open)[:, 1, 1], 1e-6)
    best = (odds * is_open).max(axis=(1, 2))
    np.testing.assert_allclose([one.best_chance for one in judged], best, 1e-6)


def test_a_prompt_does_not_depend_on_the_hidden_ships():
    games = [fleetgen.Game(board, size=(4, 1), fleet=[2]) for board in [[1, 1, 0, 0], [0, 1, 1, 0]]]
    for game in games:
        game.fire("B1")
    assert games[0].view.prompt == games[1].view.prompt


def test_judge_takes_dicts_a_virtual_dataset_and_files(tmp_path):
    positions = fleetgen.Positions(5, seed=1, **SMALL)
    answers = ["B2", None, "pass", 7, [{"role": "assistant", "content": "b2"}]]
    expected = fleetgen.judge(positions, answers)
    assert [one.cell for one in expected] == ["B2", None, None, "B2", "B2"]
    dicts = [one | {"answer": answer} for one, answer in zip(positions, answers, strict=True)]
    assert fleetgen.judge(dicts, **SMALL) == expected
    assert fleetgen.judge(dicts[3], **SMALL) == expected[3:4]
    (tmp_path / "a.json").write_text(json.dumps(dicts, default=lambda array: array.tolist()))
    with pytest.warns(UserWarning, match="states no rules"):
        assert fleetgen.judge(tmp_path / "a.json", **SMALL) == expected
    with pytest.raises(ValueError, match="field="):
        fleetgen.judge(positions)
    with pytest.raises(ValueError, match="size="):
        fleetgen.judge(dicts)
    with pytest.raises(ValueError, match="1 answers for 5"):
        fleetgen.judge(positions, ["B2"])
