"""A program written against the second release, for what that adds. It is never edited."""

import contextlib
import os
import pathlib
import pickle
import subprocess
import sys
import tempfile
import unittest
from typing import Any

import gymnasium
import numpy as np

import fleetgen
import fleetgen.dask
import fleetgen.gym
from fleetgen import puzzle

HERE = pathlib.Path(__file__).resolve().parent

# These rules have 12,798 boards.
SMALL: dict[str, Any] = {"size": 5, "fleet": [3, 2, 2]}


class Calls(unittest.TestCase):
    def setUp(self) -> None:
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)

    def test_files(self) -> None:
        boards = fleetgen.generate(100, seed=7, split="test", **SMALL)
        fleetgen.write("b.tar.gz", 100, seed=7, split="test", **SMALL)
        self.assertEqual(fleetgen.convert("b.tar.gz", "set/b.parquet", format="ships").boards, 100)
        np.testing.assert_array_equal(fleetgen.open("set")[:], boards)
        self.assertEqual(fleetgen.verify("set").boards, 100)
        self.assertIn("split: test", fleetgen.card("set"))
        self.assertEqual(fleetgen.estimate(100, "p.parquet", positions=True, **SMALL).boards, 100)
        fleetgen.write("all.npy", 500, seed=1)
        stats = fleetgen.stats("all.npy", rules="classic")
        self.assertEqual((stats.boards, stats.uniform), (500, True))

    def test_odds(self) -> None:
        grid = np.zeros((5, 5), int)
        odds = fleetgen.heatmap(grid=grid, announce="hits", ships=True, exact=True, **SMALL)
        self.assertEqual((odds.boards, odds.best_index), (12798, 12))
        self.assertEqual(
            [one.boards for one in fleetgen.heatmaps([grid, []], **SMALL)], [12798] * 2
        )
        self.assertEqual(fleetgen.heatmap(samples=1000, **SMALL).samples, 1000)

    def test_a_game(self) -> None:
        game = fleetgen.Game([[1, 1, 0]], size=(3, 1), fleet="Tug:2", announce="lengths")
        self.assertEqual(game.fire("A1").result, "hit")
        view = game.view
        self.assertEqual((view.turn, view.shots, view.sunk, view.log), (1, [0], [], ["A1 hit"]))
        self.assertEqual((view.open.tolist(), view.heatmap().boards), ([[False, True, True]], 1))
        answer = game.fire((1, 0))
        self.assertEqual((answer.x, answer.y, answer.result, answer.length), (1, 0, "sunk", 2))
        self.assertEqual((game.over, game.seen.tolist(), game.sunk), (True, [[2, 3, 0]], [2]))

    def test_play(self) -> None:
        def in_order(view: fleetgen.View) -> int:
            return view.turn

        scores = fleetgen.play(20, [in_order, "odds"], seed=7, record="g.jsonl", **SMALL)
        last_cells = [np.flatnonzero(board)[-1] for board in fleetgen.generate(20, seed=7, **SMALL)]
        self.assertAlmostEqual(scores.players[0].mean, float(np.mean(last_cells)) + 1)
        self.assertEqual((scores.games, sum(scores.players[1].histogram)), (20, 20))
        self.assertEqual(scores.differences[0].against, "in_order")
        fleetgen.write("b.tar.gz", 20, seed=7, **SMALL)
        self.assertEqual(fleetgen.play(files="b.tar.gz").players, scores.players[1:])

    def test_positions(self) -> None:
        settings = {"player": "parity", "odds": True, "split": "train", "seed": 7, **SMALL}
        arrays = fleetgen.positions(10, **settings)
        shapes = {name: (str(array.dtype), array.shape[1:]) for name, array in arrays.items()}
        expected = {
            "index": ("uint64", ()),
            "shots": ("int16", (25,)),
            "seen": ("uint8", (5, 5)),
            "sunk": ("int16", (3,)),
            "board": ("uint8", (5, 5)),
            "odds": ("float32", (5, 5)),
        }
        self.assertLessEqual(expected.items(), shapes.items())
        np.testing.assert_equal(next(fleetgen.Positions("1B", **settings).batches(10)), arrays)
        lazy = fleetgen.dask.positions(10, chunk=4, **settings)
        np.testing.assert_equal(lazy["odds"].compute(), arrays["odds"])
        self.assertEqual(fleetgen.write("p.parquet", 10, **settings).boards, 10)

    def test_stored_pickles(self) -> None:
        stored = pickle.loads((HERE / "objects.pickle").read_bytes())
        np.testing.assert_equal(stored["dataset"][:].tolist(), stored["boards"])
        np.testing.assert_equal(stored["positions"][:]["odds"].tolist(), stored["odds"])
        self.assertEqual(stored["game"].view.log, stored["log"])

    def test_gymnasium(self) -> None:
        env = gymnasium.make("fleetgen/Battleship-v0", split="train", **SMALL)
        env.reset(seed=7)
        seen, reward, _, _, info = env.step(3)
        self.assertEqual((np.flatnonzero(seen).tolist(), reward), ([3], -1))
        self.assertEqual(info["action_mask"].sum(), 24)
        envs = gymnasium.make_vec(fleetgen.gym.ID, 4, split="train", **SMALL)
        envs.reset(seed=7)
        np.testing.assert_array_equal(envs.step(np.full(4, 3))[0][0], seen)

    def test_puzzles(self) -> None:
        settings: dict[str, Any] = {"size": 6, "difficulty": "easy", "seed": 1, "unique": True}
        made = puzzle.generate(3, prompt=True, **settings)
        puzzle.write("p.parquet", 3, prompt=True, **settings)
        self.assertEqual(puzzle.read("p.parquet"), made)
        self.assertEqual(puzzle.prompt(made[0]), made[0]["prompt"])
        self.assertEqual(puzzle.solve(made[0])["solution"], made[0]["solution"])
        self.assertEqual(puzzle.explain(made[0])["difficulty"], "easy")
        self.assertEqual([report["correct"] for report in puzzle.check(made)], [True] * 3)
        self.assertTrue(puzzle.check(made[0], "I give up")["faults"])

    def test_the_command(self) -> None:
        command = [sys.executable, "-m", "fleetgen", "count", "--size", "5", "--fleet", "3,2,2"]
        self.assertEqual(subprocess.check_output(command).split(), [b"12798"])


if __name__ == "__main__":
    unittest.main()
