import doctest
import importlib.metadata
import json
import multiprocessing
import pathlib
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import fleetgen


def test_the_functions_mirror_the_commands(cli):
    Path("log.txt").write_text("A1 hit\r\nC3 miss\r\n", encoding="utf-16")
    flags = "--size 7x5 --fleet Tug:3,2,2 --spacing corners --shots log.txt"
    game = {"size": (7, 5), "fleet": ["Tug:3", 2, 2], "spacing": "corners"}
    cli(f"generate -n 300 --seed 4 --unique --start 9 {flags} -o cli.npy")
    for shots in ["log.txt", Path("log.txt"), ["a1 hit", "2,2 miss"], "A1 hit\nC3 miss"]:
        boards = fleetgen.generate(300, seed=4, unique=True, start=9, shots=shots, **game)
        assert np.array_equal(boards, np.load("cli.npy"))
    assert fleetgen.count(shots="log.txt", **game) == int(cli(f"count {flags}").stdout)
    odds, expected = fleetgen.heatmap(shots="log.txt", **game), cli(f"heatmap --json {flags}")
    assert odds.exact
    assert odds.probability.tolist() == json.loads(expected.stdout)["probability"]

    written = fleetgen.write("py.tar.gz", "20k", rules={"fleet": {"A, B": 4}, "size": 9})
    assert cli("info py.tar.gz --json").stdout.count(str(written.seed)) == 2
    fleetgen.write("ours.tar.gz", 2e4, seed=1, shard=(2, 3))
    cli("generate -n 20k --seed 1 --shard 2/3 -o theirs.tar.gz")
    assert Path("ours.tar.gz").read_bytes() == Path("theirs.tar.gz").read_bytes()
    cli("sample ours.tar.gz -n 50 --seed 2 -o sample.npy")
    assert np.array_equal(fleetgen.sample("ours.tar.gz", 50, seed=2), np.load("sample.npy"))
    with pytest.warns(UserWarning, match="only 50 boards"):
        assert len(fleetgen.sample([Path("sample.npy")], 99)) == 50


def test_a_dataset_indexes_as_its_array_does():
    data = fleetgen.Dataset(30_000, seed=3, start=5, threads=2)
    array = fleetgen.generate(30_005, seed=3)[5:]
    keys = [0, -1, np.int64(700), slice(250, 270), slice(9, 2), slice(None, None, -9999), [5, -2]]
    for key in [*keys, slice(None), (3, 4), (slice(2, 9), slice(1, 3), 0), np.array([1, 1])]:
        assert np.array_equal(data[key], array[key])
    assert np.array_equal(np.concatenate(list(data.batches(7000))), array)
    assert [len(batch) for batch in data.batches(14_000, drop_last=True)] == [14_000] * 2
    assert np.array_equal(list(data), data)
    with pytest.raises(IndexError, match="30000 records"):
        data[30_000]
    everything = fleetgen.Dataset("all", unique=True)
    assert len(everything) == 30_093_975_536
    assert np.bincount(everything[-1].ravel()).tolist() == [83, 5, 4, 3, 3, 2]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_dataset_works_in_worker_processes(method):
    data = fleetgen.Dataset("1M", rules="russian", threads=2)
    expected = data[:40_000]
    assert len(pickle.dumps(data)) < 2000
    with multiprocessing.get_context(method).Pool(2) as pool:
        parts = pool.map_async(data.__getitem__, [slice(20_000), slice(20_000, 40_000)])
        assert np.array_equal(np.concatenate(parts.get(120)), expected)


def test_errors_carry_the_causes_of_the_command_line_and_their_own_advice(cli):
    with pytest.raises(ValueError, match="no board exists") as caught:
        fleetgen.generate(1, size=3, fleet=[2, 2, 2], spacing="apart")
    assert str(caught.value) in cli("show --size 3 --fleet 2,2,2 --spacing apart", False).stderr
    for n, settings in [(-1, {}), (1.5, {}), ("all", {}), (1, {"seed": -1}), (1, {"threads": 0})]:
        with pytest.raises(ValueError, match=r"whole number|unique=True|threads"):
            fleetgen.generate(n, **settings)
    with pytest.raises(ValueError, match="line 2"):
        fleetgen.count(shots=["A1 miss", "Z9 hit"])
    with pytest.raises(FileNotFoundError, match=r"absent\.tar\.gz"):
        fleetgen.sample("absent.tar.gz")
    fleetgen.write("b.npy", 1)
    with pytest.raises(FileExistsError, match="force=True"):
        fleetgen.write("b.npy", 1)


def test_the_gil_is_released_and_ctrl_c_stops_a_run(tmp_path):
    script = """
import fleetgen, os, threading, time
def report():
    while not os.path.exists("b.tar.gz.journal"):
        time.sleep(0.01)
    print("running", flush=True)
threading.Thread(target=report).start()
try:
    fleetgen.write("b.tar.gz", "1B", level=9, threads=1)
except KeyboardInterrupt:
    print("stopped")
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "running\n"
            time.sleep(0.1)
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=60)[0] == "stopped\n"
        finally:
            run.kill()
    assert not (tmp_path / "b.tar.gz").exists()


def test_the_examples_in_the_docstring():
    assert doctest.testmod(fleetgen) == (0, 3)


def test_the_package_has_the_command_and_the_licences(cli):
    script = pathlib.Path(sys.executable).with_name("fleetgen")
    for command in [[script], [sys.executable, "-m", "fleetgen"]]:
        shown = subprocess.run([*command, "show", "--seed", "7"], capture_output=True, text=True)
        assert shown.stdout == cli("show --seed 7").stdout
        assert (
            subprocess.run([*command, "generate", "-n", "x"], capture_output=True).returncode == 2
        )
    names = {file.name for file in importlib.metadata.files("fleetgen")}
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= names


def test_ctrl_c_stops_the_command_of_the_package_as_it_does_the_binary(tmp_path):
    run = [sys.executable, "-m", "fleetgen", "generate", "-n", "1B", "--level", "9", "-o", "b.tgz"]
    with subprocess.Popen(run, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "b.tgz.journal").exists():
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == -signal.SIGINT
