"""A user of the Python package, written against the first release. It is never edited."""

import dataclasses
import inspect
import json
import pickle
import tempfile
import unittest
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from numpy.typing import NDArray

import fleetgen
import fleetgen.dask

# These rules have 30 boards.
HARBOUR: dict[str, Any] = {"size": (4, 3), "fleet": {"Tug": 2, "Ferry": 3}, "spacing": "apart"}
HARBOUR_RULES = {
    "width": 4,
    "height": 3,
    "fleet": [{"name": "Tug", "length": 2}, {"name": "Ferry", "length": 3}],
    "spacing": "apart",
}

# The release made dataset.pickle from a Dataset of 100 boards with these settings.
PICKLED: dict[str, Any] = {
    "seed": 7,
    "size": (8, 6),
    "fleet": {"Tug": 2, "Ferry": 4, "Barge": 3},
    "spacing": "corners",
    "shots": ["A1 miss", "C3 hit"],
    "unique": True,
    "start": 5,
}


def checksum(boards: NDArray[np.uint8]) -> int:
    return zlib.crc32(boards.tobytes())


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Signatures(unittest.TestCase):
    def check(self, function: Callable[..., Any], *positional: str, **keywords: Any) -> None:
        """The function takes these names in order, and these keywords with these defaults."""
        parameters = inspect.signature(function).parameters
        self.assertEqual(tuple(parameters)[: len(positional)], positional)
        for name in positional:
            self.assertEqual(parameters[name].kind, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        self.assertEqual({name: parameters[name].default for name in keywords}, keywords)

    def test_names_and_defaults(self) -> None:
        rules = {"rules": None, "size": None, "fleet": None, "spacing": None}
        game = {**rules, "shots": None}
        draw = {"placement": "uniform", "unique": False, "ordered": False}
        stream = {**game, **draw, "seed": None, "start": 0}
        self.check(fleetgen.Dataset, "n", **stream, threads=1)
        self.check(fleetgen.Dataset(1).batches, "size", drop_last=False)
        self.check(fleetgen.generate, "n", **stream, threads=None)
        self.check(fleetgen.write, "path", "n", **stream, threads=None, resume=False, force=False)
        self.check(fleetgen.write, container=None, level=None, shard=None, shards=None)
        self.check(fleetgen.sample, "files", "n", **rules, seed=None, scan=False, threads=None)
        self.check(fleetgen.count, "rules", **game)
        self.check(fleetgen.heatmap, "rules", **game)
        self.check(fleetgen.dask.write, "path", "n", client=None, retries=2)
        self.check(fleetgen.dask.array, "n", chunk=None)
        self.check(fleetgen.Written, "files", "boards", "bytes", "seed")
        self.check(
            fleetgen.Heatmap, "probability", "exact", "best_shot", "boards", "samples", "margin"
        )
        self.check(fleetgen.Heatmap, boards=None, samples=None, margin=None)

    def test_exports(self) -> None:
        names = {"Dataset", "Heatmap", "Written", "count", "generate", "heatmap", "sample", "write"}
        self.assertLessEqual(names, set(fleetgen.__all__))
        self.assertLessEqual({"array", "write"}, set(fleetgen.dask.__all__))
        self.assertRegex(fleetgen.__version__, r"^\d+\.\d+")
        self.assertTrue(dataclasses.is_dataclass(fleetgen.Written))
        self.assertTrue(dataclasses.is_dataclass(fleetgen.Heatmap))


class Boards(Case):
    def test_a_seed_keeps_its_boards(self) -> None:
        def check(expected: int, **settings: Any) -> None:
            self.assertEqual(checksum(fleetgen.generate(100, seed=7, **settings)), expected)
            self.assertEqual(checksum(fleetgen.Dataset(100, seed=7, **settings)[:]), expected)
            fleetgen.write(self.folder / "b.npy", 100, seed=7, force=True, **settings)
            self.assertEqual(checksum(np.load(self.folder / "b.npy")), expected)

        check(1623407162)
        check(1623407162, threads=2)
        check(4066543683, unique=True)
        check(3427133660, ordered=True)
        check(3801432034, placement="sequential")
        check(4100149266, start=5)
        check(3292777553, rules="russian")
        check(674058060, **{name: value for name, value in PICKLED.items() if name != "seed"})

    def test_a_pickle_of_the_release_loads(self) -> None:
        stored = pickle.loads(Path(__file__).with_name("dataset.pickle").read_bytes())
        self.assertIsInstance(stored, fleetgen.Dataset)
        self.assertEqual(stored.seed, 7)
        self.assertEqual(stored.shape, (100, 6, 8))
        self.assertEqual(stored.rules, fleetgen.Dataset(100, **PICKLED).rules)
        self.assertEqual(checksum(stored[:]), 674058060)
        self.assertEqual(checksum(pickle.loads(pickle.dumps(stored))[:]), 674058060)

    def test_a_dataset_describes_itself(self) -> None:
        dataset = fleetgen.Dataset("all", unique=True, **HARBOUR)
        self.assertEqual(len(dataset), 30)
        self.assertEqual(dataset.shape, (30, 3, 4))
        self.assertEqual(dataset.ndim, 3)
        self.assertEqual(dataset.dtype, np.uint8)
        self.assertEqual(fleetgen.count(dataset.rules), 30)
        self.assertEqual(dataset.rules["width"], 4)
        self.assertEqual([ship["name"] for ship in dataset.rules["fleet"]], ["Tug", "Ferry"])
        again = fleetgen.generate("all", seed=dataset.seed, unique=True, **HARBOUR)
        assert_array_equal(dataset[:], again)
        self.assertEqual(again.dtype, np.uint8)

    def test_a_dataset_is_a_sequence(self) -> None:
        dataset = fleetgen.Dataset(10, seed=7)
        boards = fleetgen.generate(10, seed=7)
        keys: list[Any] = [3, -1, np.int64(2), slice(2, 5), slice(None, None, -3), [4, 0, 4]]
        for key in [*keys, (1, 2), (1, 0, 9), (slice(2, 5), 0)]:
            assert_array_equal(dataset[key], boards[key])
        assert_array_equal(np.asarray(dataset), boards)
        assert_array_equal(list(dataset), boards)
        assert_array_equal(np.concatenate(list(dataset.batches(4))), boards)
        self.assertEqual([len(batch) for batch in dataset.batches(4, drop_last=True)], [4, 4])
        far = fleetgen.generate(1, seed=7, start=30 * 10**9 - 1)
        assert_array_equal(fleetgen.Dataset("30B", seed=7)[-1:], far)

    def test_every_spelling_of_a_number(self) -> None:
        spellings: list[Any] = [1000, 1e3, "1k", np.int32(1000)]
        self.assertEqual([len(fleetgen.Dataset(n)) for n in spellings], [1000] * 4)


class Odds(Case):
    def test_known_counts(self) -> None:
        self.assertEqual(fleetgen.count(), 30_093_975_536)
        self.assertEqual(fleetgen.count("german"), 26_509_655_816_984)

    def test_every_spelling_of_the_rules(self) -> None:
        file = self.folder / "rules.json"
        file.write_text(json.dumps(HARBOUR_RULES))
        self.assertEqual(fleetgen.count(file), 30)
        self.assertEqual(fleetgen.count(str(file)), 30)
        self.assertEqual(fleetgen.count(HARBOUR_RULES), 30)
        self.assertEqual(fleetgen.count("russian", size="4x3", fleet=[2, 3]), 30)
        self.assertEqual(fleetgen.count(size=(4, 3), fleet=["Tug:2", 3], spacing="apart"), 30)
        self.assertEqual(fleetgen.count(size=3, fleet="Tug:2"), 12)

    def test_every_spelling_of_the_shots(self) -> None:
        file = self.folder / "shots.txt"
        file.write_text("A1 miss\n")
        spellings: list[Any] = [["A1 miss"], iter(["0,0 miss\n"]), "A1 miss", file, str(file)]
        self.assertEqual([fleetgen.count(shots=shots, **HARBOUR) for shots in spellings], [15] * 5)

    def test_heatmap(self) -> None:
        odds = fleetgen.heatmap("classic", shots=["A1 hit"], **HARBOUR)
        self.assertIsInstance(odds, fleetgen.Heatmap)
        self.assertEqual(odds.probability.dtype, np.float64)
        assert_allclose(odds.probability * 15, [[15, 6, 6, 4], [9, 0, 4, 5], [9, 4, 7, 6]])
        self.assertIs(odds.exact, True)
        self.assertEqual(odds.best_shot, "A2")
        self.assertEqual(odds.boards, 15)
        self.assertIsNone(odds.samples)
        self.assertIsNone(odds.margin)
        self.assertIsNone(fleetgen.heatmap(size=2, fleet=[1], shots=["A1 sunk"]).best_shot)


class Files(Case):
    def test_every_container_gives_back_what_was_written(self) -> None:
        expected = sorted(board.tobytes() for board in fleetgen.generate(100, seed=7))
        for extension in ["tar.gz", "jsonl.gz", "jsonl.zst", "jsonl", "parquet", "npy"]:
            path = self.folder / f"b.{extension}"
            written = fleetgen.write(path, 100, seed=7)
            self.assertIsInstance(written, fleetgen.Written)
            self.assertEqual(written.files, [path])
            self.assertEqual(written.boards, 100)
            self.assertEqual(written.bytes, path.stat().st_size)
            self.assertEqual(written.seed, 7)
            found = fleetgen.sample(path, "all")
            self.assertEqual(sorted(board.tobytes() for board in found), expected)

    def test_a_seed_keeps_its_sample(self) -> None:
        path = self.folder / "b.tar.gz"
        fleetgen.write(str(path), 100, seed=7, format="ships", level=6)
        self.assertEqual(checksum(fleetgen.sample(str(path), 10, seed=1)), 928480625)
        self.assertEqual(
            checksum(fleetgen.sample([path], 10, seed=1, scan=True, threads=1)), 928480625
        )
        self.assertEqual(fleetgen.sample(path).shape, (1, 10, 10))
        with self.assertWarns(UserWarning):
            self.assertEqual(len(fleetgen.sample(path, 101)), 100)

    def test_text_is_read_with_the_rules_given(self) -> None:
        path = self.folder / "boards"
        fleetgen.write(path, 1, seed=7, container="jsonl", **HARBOUR)
        self.assertEqual(json.loads(path.read_text())[:4], ["", "Tug", "", "Ferry"])
        expected = [[[0, 1, 0, 2], [0, 1, 0, 2], [0, 0, 0, 2]]]
        assert_array_equal(fleetgen.sample(path, **HARBOUR), expected)
        assert_array_equal(fleetgen.sample(path, rules=HARBOUR_RULES), expected)

    def test_shards(self) -> None:
        files = fleetgen.write(self.folder / "b.npy", 100, seed=7, shards=2).files
        self.assertEqual(
            [file.name for file in files], ["b-00001-of-00002.npy", "b-00002-of-00002.npy"]
        )
        self.assertEqual(checksum(np.concatenate([np.load(file) for file in files])), 1623407162)
        fleetgen.write(self.folder / "first.npy", 100, seed=7, shard=(1, 2))
        assert_array_equal(np.load(self.folder / "first.npy"), np.load(files[0]))
        fleetgen.write(self.folder / "second.npy", 100, seed=7, shard="2/2")
        assert_array_equal(np.load(self.folder / "second.npy"), np.load(files[1]))

    def test_a_file_is_replaced_only_by_force(self) -> None:
        path = self.folder / "b.tar.gz"
        first = fleetgen.write(path, 100, seed=7)
        self.assertRaises(FileExistsError, fleetgen.write, path, 100, seed=7)
        self.assertEqual(fleetgen.write(path, 100, seed=7, resume=True), first)
        self.assertEqual(fleetgen.write(path, 50, force=True).boards, 50)


class Exceptions(Case):
    def test_bad_settings(self) -> None:
        self.assertRaises(ValueError, fleetgen.generate, "nonsense")
        self.assertRaises(ValueError, fleetgen.generate, "all")
        self.assertRaises(ValueError, fleetgen.generate, 1, seed=-1)
        self.assertRaises(ValueError, fleetgen.generate, 1, placement="nonsense")
        self.assertRaises(ValueError, fleetgen.Dataset, 31, unique=True, **HARBOUR)
        self.assertRaises(ValueError, fleetgen.count, size=3)
        self.assertRaises(ValueError, fleetgen.heatmap, shots=["A1 miss", "A1 hit"])
        self.assertRaises(ValueError, fleetgen.write, self.folder / "b.npy", 1, format="nonsense")
        self.assertRaises(ValueError, fleetgen.sample, [])
        self.assertRaises(ValueError, fleetgen.Dataset(1).batches, 0)
        self.assertRaises(ValueError, fleetgen.dask.array, 1, chunk=0)
        self.assertRaises(TypeError, fleetgen.generate, 1, seed=1.5)
        self.assertRaises(IndexError, lambda: fleetgen.Dataset(1)[1])

    def test_bad_files(self) -> None:
        path = self.folder / "b.tar.gz"
        self.assertRaises(FileNotFoundError, fleetgen.sample, path)
        self.assertRaises(OSError, fleetgen.write, self.folder / "absent" / "b.npy", 1)
        fleetgen.write(path, 1000, seed=7)
        path.write_bytes(path.read_bytes()[:3000])
        self.assertRaises(ValueError, fleetgen.sample, path, "all")


class Cluster(Case):
    def test_the_lazy_array(self) -> None:
        lazy = fleetgen.dask.array(100, chunk=40, seed=7, unique=True)
        self.assertEqual(lazy.chunks, ((40, 40, 20), (10,), (10,)))
        self.assertEqual(checksum(lazy.compute(scheduler="synchronous")), 4066543683)

    def test_shards_are_written_by_workers(self) -> None:
        path = self.folder / "b.npy"
        loopback: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with (
            LocalCluster(n_workers=1, processes=True, **loopback) as cluster,
            Client(cluster) as client,
        ):
            written = fleetgen.dask.write(
                path, 100, shards=2, seed=7, client=client, retries=0, unique=True
            )
            self.assertEqual(fleetgen.dask.write(path, 100, shards=2, seed=7, unique=True), written)
        self.assertEqual(
            [file.name for file in written.files], ["b-00001-of-00002.npy", "b-00002-of-00002.npy"]
        )
        self.assertEqual(written.boards, 100)
        self.assertEqual(written.seed, 7)
        boards = np.concatenate([np.load(file) for file in written.files])
        self.assertEqual(checksum(boards), 4066543683)


if __name__ == "__main__":
    unittest.main()
