"""Positions stay whole when they are copied, shuffled, rewritten and read."""

import json
import pickle
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fleetgen

RULES = "--size 6 --fleet 3,2,2"
SETTINGS = {"size": 6, "fleet": "3,2,2", "announce": "lengths", "odds": True, "seed": 1}
COUNT = 2500


@pytest.fixture
def made(cli):
    fleetgen.write("p.parquet", COUNT, positions=True, **SETTINGS)
    return fleetgen.positions(COUNT, **SETTINGS)


def assert_same(found, expected, rows=slice(None)):
    assert found.keys() == expected.keys()
    for name, column in expected.items():
        assert np.array_equal(found[name], column[rows]), name


@pytest.mark.parametrize("extension", ["jsonl.gz", "jsonl.zst", "tar.gz"])
def test_a_conversion_has_the_lines_and_the_manifest_of_the_command(made, cli, extension):
    fleetgen.write(f"direct.{extension}", COUNT, positions=True, **SETTINGS)
    cli(f"convert p.parquet -o copy.{extension}")
    copy, direct = (f"{name}.{extension}" for name in ["copy", "direct"])
    assert pa.input_stream(copy).read() == pa.input_stream(direct).read()
    assert (
        cli(f"info {copy}").stdout.split("remake")[1].replace(copy, direct)
        == (cli(f"info {direct}").stdout.split("remake")[1])
    )
    cli(f"convert copy.{extension} --shards 3 -o back/p.parquet")
    assert_same(fleetgen.open_positions("back")[:], made)


@pytest.mark.parametrize("extension", ["parquet", "jsonl.gz"])
def test_a_shuffle_keeps_every_column(made, cli, extension):
    cli(f"sample p.parquet -n all --seed 2 -o shuffled.{extension}")
    shuffled = fleetgen.open_positions(f"shuffled.{extension}")[:]
    assert sorted(shuffled["index"]) == list(range(COUNT)) != list(shuffled["index"])
    assert_same(shuffled, made, shuffled["index"])
    assert "2,500 legal positions" in cli(f"verify shuffled.{extension}").stdout


def test_files_index_and_iterate_as_positions_do(made):
    files = pickle.loads(pickle.dumps(fleetgen.open_positions("p.parquet")))
    assert len(files) == COUNT
    for key in [7, -1, slice(1000, 2100), [2499, 0, 0], slice(9, 9)]:
        assert_same(files[key], made, key)
    assert_same(list(files.batches(1000))[2], made, slice(2000, None))
    assert_same(next(iter(files)), made, 0)


def test_text_keeps_the_keys_of_the_user_and_a_table_names_them(made, cli):
    lines = cli("convert p.parquet -n 200").stdout.splitlines()
    answered = [json.loads(line) | {"answer": "B2"} for line in lines]
    Path("a.jsonl").write_text("".join(json.dumps(one) + "\n" for one in answered))
    assert json.loads(cli(f"sample a.jsonl {RULES}").stdout) in answered
    assert "--announce" in cli(f"convert a.jsonl {RULES} -o b.parquet", check=False).stderr
    assert '"answer"' in cli(f"convert a.jsonl {RULES} --announce lengths -o b.parquet").stderr
    assert_same(fleetgen.open_positions("b.parquet")[:], made, slice(200))


def test_the_boards_alone_are_taken_on_request(made, cli):
    cli("convert p.parquet --field board -o b.parquet")
    assert pq.read_table("b.parquet").column_names == ["cells"]
    assert np.array_equal(fleetgen.open("b.parquet")[:], made["board"])
    cli(f"generate -n 9 {RULES} -o c.parquet")
    assert "--field board" in cli("convert p.parquet c.parquet", check=False).stderr


def test_a_filter_keeps_whole_positions_of_a_table_with_other_types(made, cli):
    rows = [json.loads(line) for line in cli("convert p.parquet -n 20").stdout.splitlines()]
    pq.write_table(pa.Table.from_pylist(rows), "other.parquet")
    assert json.loads(cli(f"convert other.parquet {RULES} --where index=7").stdout) == rows[7]


def test_verify_checks_whole_positions_that_another_tool_rewrote(made, cli):
    table = pq.read_table("p.parquet")
    pq.write_table(table.slice(5), "arrow.parquet", row_group_size=300)
    pl.read_parquet("p.parquet").slice(5).write_parquet("polars.parquet")
    duckdb.sql("copy (from 'p.parquet' offset 5) to 'duckdb.parquet'")
    for name in ["arrow", "polars", "duckdb"]:
        assert "2,495 legal positions" in cli(f"verify {name}.parquet {RULES}").stdout
        found = fleetgen.open_positions(f"{name}.parquet", size=6, fleet="3,2,2")
        assert_same(found[:], made, slice(5, None))
    for column in ["seen", "odds"]:
        shifted = pa.concat_tables([table.slice(1), table.slice(0, 1)])[column]
        pq.write_table(table.drop([column]).append_column(column, shifted), "bad.parquet")
        assert f"`{column}`" in cli("verify bad.parquet", check=False).stderr


@pytest.mark.parametrize("extension", ["parquet", "jsonl.gz"])
def test_prompts_are_stored_and_copied(cli, extension):
    lines = cli("positions -n 300 --seed 1 --prompt").stdout.splitlines()
    cli(f"positions -n 300 --seed 1 --prompt -o p.{extension}")
    assert cli(f"convert p.{extension}").stdout.splitlines() == lines
    prompts = fleetgen.open_positions(f"p.{extension}")[:]["prompt"]
    assert list(prompts) == [json.loads(line)["prompt"] for line in lines]
