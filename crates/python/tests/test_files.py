"""Reading, converting and publishing, against the tools that write and load such files."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

import fleetgen

pytestmark = pytest.mark.filterwarnings("ignore:.*states no rules")


@pytest.fixture
def boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return fleetgen.generate(700, seed=1)


def read(path, **hints):
    return np.asarray(fleetgen.open(path, **hints))


def test_files_index_and_iterate_as_an_array_does(boards):
    os.mkdir("d")
    fleetgen.write("d/a.tar.gz", 500, seed=1, shards=2)
    fleetgen.write("d/b.jsonl", 200, seed=1, start=500, format="ships")
    files = pickle.loads(pickle.dumps(fleetgen.open("d")))
    assert files.shape == boards.shape
    for key in [3, -1, slice(240, 510), slice(None, None, -7), [699, 0, 0], (5, 2), slice(9, 9)]:
        assert np.array_equal(files[key], boards[key])
    assert np.array_equal(list(files), boards)
    assert np.array_equal(np.concatenate(list(files.batches(64))), boards)
    assert [len(batch) for batch in files.batches(300, drop_last=True)] == [300, 300]
    assert fleetgen.count(files.rules) == fleetgen.count("classic")
    with pytest.warns(UserWarning, match="taken to be classic"):
        taken, indices = fleetgen.sample("d", 50, indices=True)
    assert np.array_equal(taken, boards[indices])


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u4", "i8", "f2", "f4", ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_of_any_type_order_and_shape(boards, dtype, order):
    for shape in [(700, 10, 10), (700, 100), (700, 1, 10, 10)]:
        np.save("a.npy", boards.reshape(shape).astype(dtype, order=order))
        assert np.array_equal(read("a.npy"), boards)
    np.save("a.npy", boards[0].astype(dtype, order=order))
    assert np.array_equal(read("a.npy"), boards[:1])


def test_occupancy_other_water_and_npz(boards):
    np.save("a.npy", boards > 0)
    assert fleetgen.verify("a.npy").boards == 700
    assert np.array_equal(read("a.npy", guess=True) > 0, boards > 0)
    with pytest.raises(ValueError, match="guess=True"):
        read("a.npy")

    np.save("a.npy", boards.astype(int) - 1)
    assert np.array_equal(read("a.npy", water=-1), boards)

    np.savez_compressed("a.npz", boards=boards, seeds=np.arange(700))
    assert np.array_equal(read("a.npz"), boards)
    np.savez("a.npz", train=boards[:600], test=boards[600:])
    assert np.array_equal(read("a.npz", field="test"), boards[600:])
    with pytest.raises(ValueError, match=r'"test", "train".*field='):
        read("a.npz")
    np.savez("a.npz", boards=boards[:600], boards_test=boards[600:])
    with pytest.raises(ValueError, match=r"boards_test.*field="):
        read("a.npz")

    for array, words in [(boards.astype(complex), "type '<c16'"), (np.ones((2, 3, 4, 5)), "shape")]:
        np.save("a.npy", array)
        with pytest.raises(ValueError, match=f"holds an array of {words}"):
            read("a.npy")


@pytest.mark.parametrize("format", ["cells", "ships"])
def test_parquet_that_other_tools_rewrote(boards, format):
    fleetgen.write("ours.parquet", 700, seed=1, format=format)
    table = pq.read_table("ours.parquet").add_column(0, "id", pa.array(range(700)))
    for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
        pq.write_table(table, f"{codec}.parquet", compression=codec, row_group_size=99)
    pd.read_parquet("ours.parquet").assign(note="x").to_parquet("pandas.parquet")
    pl.read_parquet("ours.parquet").with_row_index().write_parquet("polars.parquet")
    duckdb.sql("copy (select 1.5 as weight, * from 'ours.parquet') to 'duckdb.parquet'")
    with pytest.warns(UserWarning, match="start with the same boards"):
        files = fleetgen.verify(".").files
    assert len(files) == 10
    for path in files:
        assert np.array_equal(read(path), boards), path


def test_parquet_and_csv_of_other_shapes(boards):
    fleetgen.write("ships.jsonl", 700, seed=1, format="ships")
    with open("ships.jsonl") as lines:
        ships = [json.loads(line)["ships"] for line in lines]
    flat = boards.reshape(700, 100)
    for name, column in [
        ("ships", ships),
        ("grid", boards.astype(float).tolist()),
        ("board", ["".join(map(str, board)) for board in flat]),
        ("cells", [[int(cell) or None for cell in board] for board in flat]),
    ]:
        pq.write_table(pa.table({"id": range(700), name: column}), "t.parquet")
        assert np.array_equal(read("t.parquet"), boards), name
    pq.write_table(pa.table({"id": range(700), "layout": flat.tolist()}), "t.parquet")
    assert np.array_equal(read("t.parquet", field="layout"), boards)
    with pytest.raises(ValueError, match='"id", "layout"'):
        read("t.parquet")

    pd.DataFrame(flat).to_csv("pandas.csv")
    np.savetxt("numpy.txt", flat)
    for path in ["pandas.csv", "numpy.txt"]:
        assert np.array_equal(read(path), boards)


def test_the_functions_give_what_the_commands_do(boards, cli):
    fleetgen.write("b.tar.gz", 700, seed=1)
    converted = fleetgen.convert("b.tar.gz", "py.parquet", 50, start=9, format="ships")
    cli("convert b.tar.gz -o cli.parquet -n 50 --start 9 --format ships")
    with open("cli.parquet", "rb") as file:
        assert converted.files[0].read_bytes() == file.read()

    stats = fleetgen.stats("b.tar.gz")
    report = json.loads(cli("stats b.tar.gz --json").stdout)
    assert vars(stats.touching) == report["touching"]
    assert np.allclose(stats.occupancy, (boards > 0).mean(axis=0))
    assert fleetgen.estimate("1M", "b.npy").output_bytes == 100_000_128

    with pytest.raises(FileNotFoundError) as raised:
        fleetgen.verify(["b.tar.gz", "absent", "gone"])
    assert "gone" in raised.value.others[0]


def test_a_star_import_leaves_open_alone():
    names = {}
    exec("from fleetgen import *", names)
    assert "convert" in names
    assert "open" not in names


LOAD = """
import json, sys, datasets
loaded = datasets.load_dataset("set")
print(json.dumps({split: [len(rows), rows[-1]] for split, rows in loaded.items()}))
"""


@pytest.mark.parametrize(
    ("extension", "format"),
    [("parquet", "ships"), ("parquet", "cells"), ("jsonl.gz", "ships"), ("jsonl.zst", "ships")],
)
def test_datasets_loads_a_folder_by_its_card(boards, tmp_path, monkeypatch, extension, format):
    os.mkdir("set")
    # `datasets` itself fails on a compressed file with a bracket in its name.
    name = "part[1]" if extension == "parquet" else "part"
    fleetgen.write(f"set/{name}.{extension}", 30_000, seed=2, format=format, shards=2)
    fleetgen.write(f"set/eval.{extension}", 700, seed=1, format=format)
    with pytest.warns(UserWarning, match="states no split"):
        (tmp_path / "set/README.md").write_text(fleetgen.card("set"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    ran = subprocess.run([sys.executable, "-c", LOAD], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    loaded = json.loads(ran.stdout)
    assert {split: rows for split, (rows, _) in loaded.items()} == {"train": 30_000, "test": 700}
    last = loaded["test"][1]
    y, x = np.argwhere(boards[-1] == 1)[0]
    if format == "cells":
        assert last["cells"] == boards[-1].flatten().tolist()
    elif extension == "parquet":
        assert (last["ship1_x"], last["ship1_y"]) == (x, y)
    else:
        assert (last["ships"][0]["x"], last["ships"][0]["y"]) == (x, y)


LOAD_ALL = """
import json, datasets
configs = datasets.get_dataset_config_names("set")
loaded = {name: datasets.load_dataset("set", name) for name in configs}
print(json.dumps({name: {split: len(rows) for split, rows in splits.items()}
                  for name, splits in loaded.items()}))
"""


def test_each_split_of_a_card_loads_exactly_its_own_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fleetgen.write("set/boards.parquet", 40, seed=1, split="train", shards=2)
    fleetgen.write("set/boards-test.parquet", 6, seed=1, split="test", shards=2)
    fleetgen.write("set/more/boards.parquet", 11, seed=2, split="validation", shards=2)
    (tmp_path / "set/README.md").write_text(fleetgen.card("set"))
    offline = {"HF_HOME": "cache", "HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1"}
    loaded = subprocess.check_output([sys.executable, "-c", LOAD_ALL], env=os.environ | offline)
    assert list(json.loads(loaded).values()) == [{"train": 40, "validation": 11, "test": 6}]


def test_a_joined_table_is_not_taken_for_the_split_of_its_first_part(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fleetgen.write("a.parquet", 300, seed=1, split="test")
    fleetgen.write("b.parquet", 300, seed=1, split="train")
    os.mkdir("set")
    joined = pa.concat_tables([pq.read_table("a.parquet"), pq.read_table("b.parquet")])
    pq.write_table(joined, "set/joined.parquet")
    for function in [fleetgen.card, fleetgen.verify, lambda path: fleetgen.sample(path, 5)]:
        with pytest.raises(ValueError, match=r"row 300.*train"):
            function("set")
    kept = fleetgen.open("set", split="test")[:]
    assert np.array_equal(kept, fleetgen.open("a.parquet")[:])


def test_one_shape_reads_the_same_in_csv_json_and_parquet(boards):
    cells = [
        {"board": number, "row": y, "col": x, "ship": int(board[y, x])}
        for number, board in enumerate(boards[:20])
        for y, x in np.argwhere(board)
    ]
    wide = {f"x{x}_y{y}": boards[:20, y, x] for y in range(10) for x in range(10)}
    for table in [pd.DataFrame(cells), pd.DataFrame(wide)]:
        table.to_csv("t.csv", index=False)
        table.to_json("t.jsonl", orient="records", lines=True)
        table.to_parquet("t.parquet")
        for path in ["t.csv", "t.jsonl", "t.parquet"]:
            assert np.array_equal(read(path), boards[:20]), path


def test_a_null_row_is_named_and_not_called_corrupt(boards):
    rows = [board.flatten().tolist() for board in boards[:9]]
    pq.write_table(pa.table({"cells": [*rows, None]}), "t.parquet")
    with pytest.raises(ValueError, match=r"row 9.*null"):
        read("t.parquet")


def test_a_zstd_reader_that_takes_one_frame_fails_and_the_others_read_everything(boards):
    for name in ["b.jsonl", "b.jsonl.zst"]:
        fleetgen.write(name, 30_000, seed=1)
    text = Path("b.jsonl").read_bytes()
    packed = Path("b.jsonl.zst").read_bytes()
    with pytest.raises(zstandard.ZstdError, match="content size"):
        zstandard.decompress(packed)
    reader = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
    assert reader.read() == text
    assert pa.input_stream("b.jsonl.zst").read() == text
    assert len(pd.read_json("b.jsonl.zst", lines=True)) == 30_000
