"""What a Python caller expects of errors, indexing, forks and Ctrl-C."""

import errno
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fleetgen


def unseeded(_):
    return fleetgen.Dataset(1).seed, fleetgen.generate(3).tobytes()


def test_forked_workers_draw_their_own_seeds():
    first = unseeded(None)
    # Each task gets a new fork of this process.
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        drawn = [first, *pool.map_async(unseeded, range(4), chunksize=1).get(120), unseeded(None)]
    seeds, boards = zip(*drawn, strict=True)
    assert len(set(seeds)) == len(set(boards)) == 6


def test_an_os_error_has_its_number_and_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.npy").touch()
    Path("folder").mkdir()
    for call, kind, number, name in [
        (lambda: fleetgen.sample("absent.npy"), FileNotFoundError, errno.ENOENT, "absent.npy"),
        (lambda: fleetgen.count(shots=Path("log")), FileNotFoundError, errno.ENOENT, "log"),
        (lambda: fleetgen.count(shots=Path("folder")), IsADirectoryError, errno.EISDIR, "folder"),
        (lambda: fleetgen.write("old.npy", 1), FileExistsError, errno.EEXIST, "old.npy"),
        (lambda: fleetgen.sample("old.npy/b"), NotADirectoryError, errno.ENOTDIR, "old.npy/b"),
    ]:
        with pytest.raises(kind) as caught:
            call()
        assert (caught.value.errno, caught.value.filename) == (number, name)


@pytest.mark.parametrize("shots", [7, [7], [(0, 0)], {"A1": "miss"}, b"A1 miss", [None]])
def test_shots_of_a_wrong_type_are_a_type_error(shots):
    with pytest.raises(TypeError, match="B7 miss"):
        fleetgen.count(shots=shots)


@pytest.mark.parametrize(
    "key",
    [
        np.s_[[0, 1], [2, 3]],
        np.s_[..., 0],
        np.s_[...],
        np.s_[()],
        np.s_[None, 2],
        np.s_[2, ..., None],
        np.s_[..., 1, 2, 3],
        np.s_[[0, 1], :, [2, 3]],
        np.s_[3, :, [2, 3]],
        np.s_[[[0], [-1]], [2, 3]],
        np.s_[::-2, [1, 1], 4],
        np.s_[[]],
        np.s_[:, np.eye(10, dtype=bool)],
    ],
    ids=str,
)
def test_a_key_selects_what_it_does_in_numpy(key):
    found = fleetgen.Dataset(6, seed=1)[key]
    expected = fleetgen.generate(6, seed=1)[key]
    assert np.shape(found) == np.shape(expected)
    assert np.array_equal(found, expected)


def test_names_may_have_the_punctuation_of_the_flag(tmp_path):
    fleet = {"Tug, small": 2, "Big: one": 3}
    fleetgen.write(tmp_path / "b.jsonl", 1, size=4, fleet=fleet)
    line = (tmp_path / "b.jsonl").read_text()
    assert {name: line.count(f'"{name}"') for name in fleet} == fleet
    assert fleetgen.count(size=4, fleet=["Tug, small:2", 3]) == fleetgen.count(size=4, fleet=fleet)


def test_a_fleet_may_count_its_ships_by_length():
    counted = fleetgen.count(size=6, fleet={4: 1, 3: 2})
    assert counted == fleetgen.count(size=6, fleet=[4, 3, 3])


def test_ctrl_c_is_answered_while_sample_waits_on_a_pipe(tmp_path):
    script = """
import fleetgen
try:
    fleetgen.sample("pipe")
except KeyboardInterrupt:
    print("stopped")
"""
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        try:
            # Opening returns once the other end is open, and so once the call has begun.
            with open(tmp_path / "pipe", "wb"):
                run.send_signal(signal.SIGINT)
                assert run.communicate(timeout=60)[0] == "stopped\n"
        finally:
            run.kill()
