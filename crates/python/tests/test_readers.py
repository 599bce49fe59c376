"""Our files in the real numpy, pyarrow, polars and DuckDB."""

import itertools
import json
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
import pytest

import fleetgen

RULES = ["", "--size 17x3 --fleet 9,3,3,1", "--size 1 --fleet 1", "--rules russian"]


def ships(cli, flags):
    lines = cli(f"generate {flags} --format ships").stdout.splitlines()
    return [json.loads(line)["ships"] for line in lines]


def painted(board, shape):
    cells = np.zeros(shape, np.uint8)
    for number, ship in enumerate(board, 1):
        x, y, length = ship["x"], ship["y"], ship["length"]
        across, down = (length, 1) if ship["direction"] == "h" else (1, length)
        cells[y : y + down, x : x + across] = number
    return cells


@pytest.mark.parametrize("rules", RULES)
def test_npy_and_cells_parquet_hold_the_boards_of_the_lines(cli, rules):
    flags = f"-n 20001 --seed 1 {rules}"
    cli(f"generate {flags} -o b.npy")
    cli(f"generate {flags} -o b.parquet")
    array = np.load("b.npy", mmap_mode="r")
    assert array.dtype == np.uint8
    assert np.array_equal(array, [painted(board, array.shape[1:]) for board in ships(cli, flags)])
    flat = array.reshape(len(array), -1)
    table = pq.read_table("b.parquet")
    assert table["cells"].type.list_size == flat.shape[1]
    assert table["cells"].type.value_type == pa.uint8()
    assert table["cells"].to_pylist() == flat.tolist()
    assert np.array_equal(pl.read_parquet("b.parquet")["cells"].to_numpy(), flat)
    assert [list(row[0]) for row in duckdb.sql("from 'b.parquet'").fetchall()] == flat.tolist()
    assert json.loads(pq.read_metadata("b.parquet").metadata[b"fleetgen.manifest"])["seed"] == 1


@pytest.mark.parametrize("rules", RULES)
def test_ships_parquet_and_lines(cli, rules):
    flags = f"-n 3001 --seed 1 {rules}"
    boards = ships(cli, flags)
    rows = [
        tuple(v for ship in board for v in (ship["x"], ship["y"], int(ship["direction"] == "v")))
        for board in boards
    ]
    cli(f"generate {flags} --format ships -o b.parquet")
    assert [tuple(row.values()) for row in pq.read_table("b.parquet").to_pylist()] == rows
    assert pl.read_parquet("b.parquet").rows() == rows
    assert duckdb.sql("from 'b.parquet'").fetchall() == rows
    for name in ["b.jsonl", "b.jsonl.gz", "b.jsonl.zst"]:
        cli(f"generate {flags} --format ships -o {name}")
        assert pyarrow.json.read_json(name)["ships"].to_pylist() == boards
        assert pl.read_ndjson(name)["ships"].to_list() == boards
        assert [row[0] for row in duckdb.sql(f"from '{name}'").fetchall()] == boards


def test_many_row_groups_are_small_and_whole(cli):
    written = fleetgen.write("b.parquet", 2_200_000, seed=1, format="ships")
    assert written.bytes <= 6 * written.boards
    assert pq.read_metadata("b.parquet").num_row_groups == 3
    last = fleetgen.generate(1, seed=1, start=written.boards - 1)[0]
    y, x = np.argwhere(last == 1)[0]
    assert pl.read_parquet("b.parquet").row(-1)[:2] == (x, y)
    assert "2,200,000 legal boards" in cli("verify b.parquet").stdout


@pytest.mark.parametrize("format", ["cells", "ships"])
def test_empty_and_rewritten_files(cli, format):
    fleetgen.write("none.parquet", 0, format=format)
    fleetgen.write("none.npy", 0)
    assert len(pq.read_table("none.parquet")) == len(np.load("none.npy")) == 0
    fleetgen.write("b.parquet", 500, seed=1, format=format)
    pq.write_table(pq.read_table("b.parquet").slice(100, 50), "cut.parquet")
    np.save("cut.npy", fleetgen.generate(50, seed=1, start=100))
    assert np.array_equal(*(fleetgen.sample(f, 9, seed=1) for f in ["cut.parquet", "cut.npy"]))


def test_a_damaged_header_is_refused_or_gives_the_same_boards(cli):
    fleetgen.write("b.npy", 3, seed=1)
    sound = Path("b.npy").read_bytes()
    boards = fleetgen.sample("b.npy", 3, seed=1, rules="classic")
    refusals = []
    for at, bit in itertools.product(range(128), range(8)):
        Path("b.npy").write_bytes(sound[:at] + bytes([sound[at] ^ 1 << bit]) + sound[at + 1 :])
        try:
            assert np.array_equal(fleetgen.sample("b.npy", 3, seed=1, rules="classic"), boards)
        except ValueError as error:
            refusals.append(str(error))
    assert len(refusals) > 900
    assert all("b.npy" in message for message in refusals)
