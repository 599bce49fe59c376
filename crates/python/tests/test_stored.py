"""Pickles that released versions made still load, and give the same records."""

import pathlib
import pickle
import zlib

import numpy as np

FIXTURES = pathlib.Path(__file__).with_name("fixtures")


def test_a_dataset_from_format_version_1():
    stored = pickle.loads((FIXTURES / "dataset-1.pickle").read_bytes())
    assert (stored.seed, stored.shape) == (7, (100, 6, 8))
    assert zlib.crc32(stored[:].tobytes()) == 674058060
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(stored))[:], stored[:])


def test_a_dataset_positions_and_a_game_from_format_version_2():
    stored = pickle.loads((FIXTURES / "objects-2.pickle").read_bytes())
    np.testing.assert_equal(stored["dataset"][:].tolist(), stored["boards"])
    np.testing.assert_equal(stored["positions"][:]["odds"].tolist(), stored["odds"])
    assert stored["game"].view.log == stored["log"]
