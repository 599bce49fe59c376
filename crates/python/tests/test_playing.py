import copy
import json
import pathlib
import pickle
import sys
import threading

import duckdb
import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest

import fleetgen

EXAMPLES = pathlib.Path(__file__).parents[3] / "docs/examples"
FLEET = [("Tug", 3), ("Raft", 2), ("Raft", 2), ("Buoy", 1)]
SMALL = {"size": (6, 5), "fleet": ",".join(f"{name}:{length}" for name, length in FLEET)}
SMALL_FLAGS = f"--size 6x5 --fleet {SMALL['fleet']}"
ANNOUNCES = ["hits", "sinkings", "lengths", "names", "all"]


def referee(board, shots, announce):
    """`seen`, `sunk` and whether the game is over, from a flat board of FLEET."""
    seen = [0] * len(board)
    sunk = []
    for cell in shots:
        assert not all(seen[at] for at, ship in enumerate(board) if ship)
        if seen[cell]:
            continue
        seen[cell] = 2 if board[cell] else 1
        is_whole = all(seen[at] for at, ship in enumerate(board) if ship == board[cell])
        if board[cell] and is_whole and announce != "hits":
            seen[cell] = 3
            name, length = FLEET[board[cell] - 1]
            number = [other for other, _ in FLEET].index(name) + 1
            sunk.append({"sinkings": 0, "lengths": length}.get(announce, number))
    return seen, sunk, all(seen[at] for at, ship in enumerate(board) if ship)


def lines(path):
    return [json.loads(line) for line in pathlib.Path(path).read_text().splitlines()]


def first_open(view):
    return view.open.argmax()


@pytest.mark.parametrize("announce", ANNOUNCES)
def test_positions_and_games_replay_under_another_referee(tmp_path, announce):
    settings = {**SMALL, "announce": announce, "seed": 1}
    fleetgen.write(tmp_path / "p.jsonl", 300, player="density", **settings)
    for position in lines(tmp_path / "p.jsonl"):
        replayed = referee(position["board"], position["shots"], announce)
        assert replayed == (position["seen"], position["sunk"], False)

    random = np.random.default_rng(0)
    players = ["hunt", "best", lambda view: random.integers(30)]
    with pytest.warns(UserWarning, match="<lambda> repeated shots"):
        fleetgen.play(40, players, record=tmp_path / "g.jsonl", **settings)
    games = lines(tmp_path / "g.jsonl")
    boards = fleetgen.generate(40, **settings).reshape(40, -1).repeat(3, axis=0)
    assert [game["board"] for game in games] == boards.tolist()
    for game in games:
        assert referee(game["board"], game["shots"], announce) == (game["seen"], game["sunk"], True)


@pytest.mark.parametrize("size", ["6x5", "20x15"])
def test_arrays_lines_and_every_reader_of_parquet_agree(cli, size):
    flags = f"-n 1200 --start 5 --seed 2 --odds --split train --size {size} --fleet 3,2"
    cli(f"positions {flags} -o p.parquet")
    cli(f"positions {flags} -o p.jsonl")
    expected = lines("p.jsonl")
    for row in expected:
        row["odds"] = np.float32(row["odds"]).tolist()
    assert pq.read_table("p.parquet").to_pylist() == expected
    assert pl.read_parquet("p.parquet").to_dicts() == expected
    assert duckdb.sql("from 'p.parquet'").fetchall() == [tuple(row.values()) for row in expected]
    assert pq.read_schema("p.parquet").field("odds").type.value_type == "float32"

    settings = {
        "start": 5,
        "seed": 2,
        "odds": True,
        "split": "train",
        "size": size,
        "fleet": [3, 2],
    }
    arrays = fleetgen.positions(1200, **settings)
    assert list(arrays) == list(expected[0])
    assert arrays.pop("index").tolist() == list(range(5, 1205))
    for name, column in arrays.items():
        assert [row[row >= 0].tolist() for row in column] == [row[name] for row in expected]
    written = fleetgen.write("again.parquet", 1200, **settings)
    assert written.files[0].read_bytes() == pathlib.Path("p.parquet").read_bytes()


def test_the_virtual_dataset_indexes_iterates_and_pickles():
    positions = fleetgen.Positions("1B", seed=3, **SMALL)
    head = positions[:300]
    assert len(positions) == 10**9
    assert "odds" not in head
    for key in [7, slice(10, 0, -3), [299, 0, 0], slice(0, 0)]:
        for name, column in pickle.loads(pickle.dumps(positions))[key].items():
            np.testing.assert_array_equal(column, head[name][key], strict=True)
    assert positions[-1]["index"] == 10**9 - 1
    short = fleetgen.Positions(300, seed=3, **SMALL)
    np.testing.assert_array_equal([one["seen"] for one in short], head["seen"])
    assert [len(batch["board"]) for batch in short.batches(128, drop_last=True)] == [128, 128]
    with pytest.raises(IndexError):
        short[300]
    with pytest.raises(TypeError, match="choose the positions first"):
        short["seen"]
    with pytest.raises(ValueError, match="not a player"):
        fleetgen.positions(1, player="clever")
    with pytest.raises(ValueError, match="give a number"):
        fleetgen.positions("all")


def test_a_split_is_the_same_in_every_call(cli):
    cli("generate -n 600 --seed 4 --split test -o b.npy")
    boards = fleetgen.Dataset(600, seed=4, split="test")
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(boards))[:], np.load("b.npy"))
    np.testing.assert_array_equal(fleetgen.Game(seed=4, split="test", start=300).board, boards[300])
    with pytest.raises(ValueError, match="leave out split="):
        fleetgen.generate(5, split="test", unique=True)


def test_a_game_answers_any_spelling_of_a_cell_and_can_be_copied():
    game = fleetgen.Game([[1, 1, 0], [0, 0, 2]], size=(3, 2), fleet="Tug:2,Buoy:1")
    before = game.view
    assert game.fire("a1") == fleetgen.Answer(0, 0, "hit")
    fork = copy.deepcopy(game)
    assert game.fire((1, 0)) == fleetgen.Answer(1, 0, "sunk", name="Tug")
    assert game.fire(np.int64(3)).result == "miss"
    assert game.seen.tolist() == [[2, 3, 0], [1, 0, 0]]
    assert game.view.log == ["A1 hit", "B1 sunk Tug", "A2 miss"]
    assert game.view.heatmap().boards == 3
    assert (before.shots, fork.shots, game.shots, game.sunk) == ([], [0], [0, 1, 3], [1])
    for cell in [-1, 6, 2**70, "D1", (0, 2), "hello"]:
        with pytest.raises(ValueError, match=r"board|cell"):
            game.fire(cell)
    with pytest.raises(TypeError, match="a cell is"):
        game.fire(1.5)
    game.fire(5)
    assert game.over
    with pytest.raises(ValueError, match="is over"):
        game.fire(2)


@pytest.mark.parametrize(
    "board", [[[1, 0, 1]], [[1, 1]], [[257, 257, 0]], [[1.5, 1.5, 0]], [["a", "a", ""]]]
)
def test_a_game_refuses_what_is_no_board(board):
    with pytest.raises(ValueError, match="board"):
        fleetgen.Game(board, size=(3, 1), fleet=[2])


def test_play_gives_the_scores_of_the_command(cli):
    bot = f"{sys.executable} {EXAMPLES / 'bot.py'}"
    scores = fleetgen.play(100, ["parity", "odds"], bot=bot, seed=6, split="test", **SMALL)
    flags = f"-n 100 --player parity --player odds --seed 6 --split test {SMALL_FLAGS}"
    expected = json.loads(cli(f"play {flags} --json").stdout)
    for score, keys in zip(scores.players[:2], expected["players"], strict=True):
        assert {key: getattr(score, key) for key in keys} == keys
        assert np.bincount(score.shots, minlength=31).tolist() == keys["histogram"]
    assert vars(scores.differences[0]) == expected["differences"][0]
    assert scores.players[2].name == bot
    assert scores.svg.startswith("<svg")
    fleetgen.write("b.parquet", 100, seed=6, split="test", **SMALL)
    assert fleetgen.play(player="odds", files="b.parquet").players == scores.players[1:2]


def test_a_function_plays_on_the_calling_thread_and_sees_no_board():
    turns = []

    def watcher(view):
        assert threading.current_thread() is threading.main_thread()
        assert not hasattr(view, "board")
        turns.append((view.game, view.turn))
        return first_open(view)

    scores = fleetgen.play(70, watcher, seed=1, **SMALL)
    lengths = [np.flatnonzero(board)[-1] + 1 for board in fleetgen.generate(70, seed=1, **SMALL)]
    assert turns == [(game, turn) for game, shots in enumerate(lengths) for turn in range(shots)]
    assert scores.players[0].name == "watcher"
    assert scores.players[0].mean == pytest.approx(np.mean(lengths))


def test_a_function_that_fails_ends_the_run_with_its_own_exception():
    def faulty(view):
        return {}["key"] if view.game == 2 else first_open(view)

    with pytest.raises(KeyError):
        fleetgen.play(5, faulty)
    with pytest.raises(ValueError, match="game 0, turn 0: cell 100 is off the 10x10 board"):
        fleetgen.play(5, lambda view: 100)
    with pytest.raises(TypeError, match="not None"):
        fleetgen.play(5, lambda view: None)


def test_a_game_keeps_its_drawn_seed():
    game = fleetgen.Game()
    np.testing.assert_array_equal(fleetgen.Game(seed=game.seed).board, game.board)
