"""Every board in Parquet, and the statistics of all our Parquet, as other readers see them."""

import json
from collections.abc import Callable
from subprocess import CompletedProcess
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

Cli = Callable[[str], CompletedProcess[str]]

ALL = "generate -n all --ordered --format ships"


@pytest.mark.parametrize(
    "rules",
    [
        "--size 5 --fleet 4,3,2",
        "--size 5x4 --fleet 2,2,2,1",
        "--size 7 --fleet 3,2,2 --spacing apart",
        "--size 40x2 --fleet 9,2",
        "--size 1 --fleet 1",
    ],
)
def test_three_readers_find_the_boards_of_the_text(cli: Cli, rules: str) -> None:
    def numbers(line: str) -> tuple[int, ...]:
        ships = json.loads(line)["ships"]
        return tuple(n for it in ships for n in (it["x"], it["y"], int(it["direction"] == "v")))

    expected = [numbers(line) for line in cli(f"{ALL} {rules}").stdout.splitlines()]
    cli(f"{ALL} {rules} -o all.parquet")
    table = pq.read_table("all.parquet")
    assert set(table.schema.types) == {pa.uint8()}
    assert list(zip(*table.to_pydict().values(), strict=True)) == expected
    assert pl.read_parquet("all.parquet").rows() == expected
    assert duckdb.sql("FROM 'all.parquet'").fetchall() == expected


def test_a_query_of_every_board_gives_the_count_and_the_heatmap(cli: Cli) -> None:
    rules = "--size 6 --fleet 5,4,3,Submarine:3,2"
    cli(f"{ALL} {rules} -o all.parquet")
    covers = " OR ".join(
        f"(2 - ship{n}_x::INT BETWEEN 0 AND {length - 1} * (1 - ship{n}_direction)"
        f" AND 1 - ship{n}_y::INT BETWEEN 0 AND {length - 1} * ship{n}_direction)"
        for n, length in enumerate([5, 4, 3, 3, 2], 1)
    )
    query = f"SELECT count(*), count(*) FILTER ({covers}) FROM 'all.parquet'"
    [(boards, covered)] = duckdb.sql(query).fetchall()
    assert boards == int(cli(f"count {rules}").stdout)
    chances = json.loads(cli(f"heatmap {rules} --json").stdout)["probability"]
    assert covered == round(chances[1][2] * boards)


@pytest.mark.parametrize(
    "command",
    [
        f"{ALL} --size 6 --fleet 5,4,3,Submarine:3,2",
        "generate -n 3 --format ships",
        "generate -n 20k",
        "positions -n 30 --odds",
        "positions -n 300 --size 20",
        "puzzle generate -n 200 --size 6 --hidden-counts 2 --prompt",
    ],
)
def test_statistics_describe_each_row_group(cli: Cli, command: str) -> None:
    cli(f"{command} --seed 1 -o a.parquet")
    file = pq.ParquetFile("a.parquet")
    for group in range(file.num_row_groups):
        for number, column in enumerate(file.read_row_group(group).columns):
            values: Any = pc.list_flatten(column) if pa.types.is_nested(column.type) else column
            stated = file.metadata.row_group(group).column(number).statistics
            bounds = (stated.min, stated.max)
            if stated.physical_type == "FLOAT":
                # pyarrow ignores the bounds of floats in IEEE 754 total order, and DuckDB does not.
                [bounds] = duckdb.sql(
                    "SELECT stats_min_value::FLOAT, stats_max_value::FLOAT"
                    " FROM parquet_metadata('a.parquet')"
                    f" WHERE row_group_id = {group} AND column_id = {number}"
                ).fetchall()
            assert bounds == (pc.min(values).as_py(), pc.max(values).as_py())
            assert stated.num_values == len(values) - values.null_count
    assert pl.read_parquet("a.parquet").height == file.metadata.num_rows
