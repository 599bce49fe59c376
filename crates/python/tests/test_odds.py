"""Odds for programs: grids, tuples, silent sinkings and many games."""

import pickle

import numpy as np
import pytest

import fleetgen

RULES = {"size": (5, 4), "fleet": "A:3,B:2,C:2"}


@pytest.fixture(scope="module")
def every():
    return fleetgen.generate("all", ordered=True, **RULES)


def test_a_grid_of_silent_hits_gives_the_odds_of_the_boards_that_fit(every):
    grid = np.zeros((4, 5), int)
    grid[0, :2] = 2
    grid[2, 3] = 1
    fit = every[(every[:, 0, :2] > 0).all(axis=1) & (every[:, 2, 3] == 0)]
    odds = fleetgen.heatmap(grid=grid, announce="hits", ships=True, **RULES)
    assert odds.boards == len(fit)
    assert np.allclose(odds.ships, [(fit == number).mean(axis=0) for number in (1, 2, 3)])
    assert np.array_equal(odds.open, grid == 0)
    assert odds.best_index == (odds.probability * odds.open).argmax()
    assert odds.best_xy == (odds.best_index % 5, odds.best_index // 5)

    dataset = fleetgen.Dataset("all", ordered=True, grid=grid, announce="hits", **RULES)
    copied = pickle.loads(pickle.dumps(dataset))
    assert {board.tobytes() for board in copied} == {board.tobytes() for board in fit}

    signed = np.select([grid == 2, grid == 1], [1, -1])
    legend = {1: "hit", -1: "miss"}
    assert fleetgen.count(grid=signed, legend=legend, announce="hits", **RULES) == len(fit)


def test_shots_may_be_tuples():
    lines = ["B1 miss", "A2 hit", "A3 sunk B", "E4 miss"]
    tuples = [(1, 0, False), ((0, 1), np.True_), (np.int64(0), 2, "sunk", "B"), ("E4", "miss")]
    assert fleetgen.count(shots=tuples, **RULES) == fleetgen.count(shots=lines, **RULES)


def test_many_games_are_each_game_in_order(every):
    shot = np.random.default_rng(1).random((30, 4, 5)) < 0.3
    grids = shot * (1 + (every[::97][:30] > 0))
    games = [*grids, ["A1 hit"], []]
    many = fleetgen.heatmaps(games, announce="hits", threads=3, **RULES)
    each = [fleetgen.heatmap(grid=grid, announce="hits", **RULES) for grid in grids]
    assert [odds.boards for odds in many[:30]] == [odds.boards for odds in each]
    assert [odds.boards for odds in many[30:]] == [(every[:, 0, 0] > 0).sum(), len(every)]
    with pytest.raises(ValueError, match=r'game 1: .*announce="hits"'):
        fleetgen.heatmaps([[], ["A1 hit", "B1 hit", "C1 miss", "A2 miss", "B2 miss"]], **RULES)


def test_samples_and_exact():
    odds = fleetgen.heatmap(samples="20k", **RULES)
    assert (odds.exact, odds.samples) == (False, 20_000)
    assert np.abs(odds.probability - fleetgen.heatmap(**RULES).probability).max() < 2 * odds.margin
    with pytest.raises(ValueError, match="without exact=True"):
        fleetgen.heatmap("russian", size=64, exact=True)


def test_what_a_player_has_seen_is_a_grid():
    game = fleetgen.Game(seed=7, announce="sinkings")
    for cell in np.flatnonzero(game.board == 1):
        game.fire(cell)
    assert (game.seen == 3).sum() == 1
    assert fleetgen.heatmap(grid=game.seen).boards == game.view.heatmap().boards

    whole_ship = np.where(game.seen > 0, 3, 0)
    assert fleetgen.count(grid=whole_ship, legend={3: "sunk"}) > 0
    with pytest.raises(ValueError, match=r"only the shot that sank it.*legend"):
        fleetgen.heatmap(grid=whole_ship)
