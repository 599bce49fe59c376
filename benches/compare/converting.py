"""Converting our files, and reading other people's."""

import sys

import numpy as np
import pyarrow.parquet as pq
import workloads
from datasets import BASELINES
from nested_grids import BOARDS
from timing import faster, rate, row, run, typical

import fleetgen

PYTHON_LOOP = BASELINES / "convert.py"


def generate(boards: str) -> str:
    run(f"fleetgen generate -q --seed 1 -n {boards} -o {boards}.tar.gz")
    return f"fleetgen convert -q --force --format ships {boards}.tar.gz -o ours.parquet"


def converting() -> None:
    loop = f"{sys.executable} {PYTHON_LOOP} 1M.tar.gz theirs.parquet"
    ours, theirs = typical(generate("1M"), loop)
    assert pq.read_table("ours.parquet").to_pydict() == pq.read_table("theirs.parquet").to_pydict()
    name = "1M from tar.gz to `ships` Parquet, against a Python loop over `tarfile` and `json`"
    faster(name, ours.seconds, theirs.seconds)

    less = run(generate("10M")).megabytes
    more = run(generate("100M")).megabytes
    result = f"{more:.0f} MB against {less:.0f} MB"
    row("Its memory for 100M, against 10M", result)
    foreign()


def foreign() -> None:
    boards = fleetgen.generate(BOARDS, seed=1)
    np.savetxt("b.csv", boards.reshape(len(boards), -1), fmt="%d", delimiter=",")
    run(workloads.MAKE_JSON)
    for name, path in {"CSV": "b.csv", "one JSON document of nested grids": "b.json"}.items():
        (ours,) = typical(f"fleetgen verify -q --threads 1 {path}")
        assert f"{BOARDS:,} legal boards" in ours.output
        row(f"`verify` of {name}", rate(BOARDS / ours.seconds))
