import json

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from fleetgen import puzzle


@pytest.mark.parametrize("hidden_counts", [0, 5])
def test_every_reader_finds_the_puzzles_and_their_rewrites_are_read(tmp_path, hidden_counts):
    settings = {"size": (7, 6), "hidden_counts": hidden_counts, "seed": 3, "prompt": True}
    expected = puzzle.generate(150, **settings)
    (path,) = puzzle.write(tmp_path / "p.parquet", 150, **settings).files
    names = list(expected[0])
    tables = [
        pq.read_table(path).to_pylist(),
        pl.read_parquet(path).to_dicts(),
        [dict(zip(names, row, strict=True)) for row in duckdb.read_parquet(str(path)).fetchall()],
    ]
    for rows in tables:
        assert [{**row, "hints": json.loads(row["hints"])} for row in rows] == expected
        assert puzzle.solve(rows) == puzzle.solve(expected)
    frame = pd.read_parquet(path)
    assert puzzle.solve(frame.to_dict("records")) == puzzle.solve(expected)
    assert puzzle.read(frame.to_json(orient="records", lines=True)) == expected
    pl.read_parquet(path).write_parquet(tmp_path / "polars.parquet")
    pd.read_parquet(path).to_parquet(tmp_path / "pandas.parquet")
    for name in ["p", "polars", "pandas"]:
        assert puzzle.read(tmp_path / f"{name}.parquet") == expected
