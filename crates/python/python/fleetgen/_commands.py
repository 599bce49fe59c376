"""The commands that make and count boards, as functions."""

import json
import pathlib
from dataclasses import dataclass
from typing import SupportsIndex

from . import _arguments as arguments
from . import _native
from ._arguments import Boards, Count, Fleet, Grid, Legend, Path, Rules, Shots, Size
from ._dataset import Dataset


@dataclass(frozen=True)
class Written:
    """What `write` made: its files, their records and bytes, and the seed, given or drawn."""

    files: list[pathlib.Path]
    boards: int
    bytes: int
    seed: int


@dataclass(frozen=True)
class Forecast:
    """What `estimate` predicts. The fields are the keys of `fleetgen estimate --json`."""

    boards: int
    container: str
    format: str
    raw_bytes: int
    output_bytes: int
    seconds: float
    includes_disk: bool
    boards_per_second: float
    threads: int
    projected: bool
    free_bytes: int | None
    fits: bool | None
    expected_repeats: float | None


def generate(
    n: Count,
    *,
    seed: SupportsIndex | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
    grid: Grid = None,
    legend: Legend = None,
    announce: str = "names",
    placement: str = "uniform",
    unique: bool = False,
    ordered: bool = False,
    split: str | None = None,
    start: SupportsIndex = 0,
    threads: int | None = None,
) -> Boards:
    """The array that `.npy` would hold: `uint8`, with shape (n, height, width).

    The arguments are those of `Dataset`, which also keeps a drawn seed.
    """
    return Dataset(**locals())[:]


def write(
    path: Path,
    n: Count,
    *,
    positions: bool = False,
    player: str | None = None,
    odds: bool = False,
    format: str = "cells",
    container: str | None = None,
    level: int | None = None,
    shard: tuple[int, int] | str | None = None,
    shards: int | None = None,
    resume: bool = False,
    force: bool = False,
    seed: SupportsIndex | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
    grid: Grid = None,
    legend: Legend = None,
    announce: str = "names",
    placement: str = "uniform",
    unique: bool = False,
    ordered: bool = False,
    split: str | None = None,
    start: SupportsIndex = 0,
    threads: int | None = None,
) -> Written:
    """Writes the same bytes as `fleetgen generate -n N -o PATH` with these flags.

    The extension of `path` picks the container. `shard` is `(k, n)`, counting from 1. The
    arguments from `seed` on are those of `Dataset`. With `positions`, a `player` or `odds`, it
    writes the bytes of `fleetgen positions`, which are the records of `Positions`.

    Raises:
        ValueError: The settings are wrong.
        FileExistsError: A file or an unfinished run is in the way; see `force` and `resume`.
        BlockingIOError: Another run is writing the file.
        OSError: The write failed.
    """
    return Written(**_native.write(arguments.call(locals())))


def estimate(
    n: Count,
    path: Path | None = None,
    *,
    positions: bool = False,
    player: str | None = None,
    odds: bool = False,
    format: str = "cells",
    container: str | None = None,
    level: int | None = None,
    shard: tuple[int, int] | str | None = None,
    shards: int | None = None,
    seed: SupportsIndex | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
    grid: Grid = None,
    legend: Legend = None,
    announce: str = "names",
    placement: str = "uniform",
    unique: bool = False,
    ordered: bool = False,
    split: str | None = None,
    start: SupportsIndex = 0,
    threads: int | None = None,
) -> Forecast:
    """Predicts what `write` would take with these arguments, from a second of it.

    With a `path`, the time includes the disk that the file would be on.

    Raises:
        ValueError: The settings are wrong.
    """
    forecast = _native.estimate(arguments.call(locals()))
    return Forecast(**json.loads(arguments.warned(forecast)))


def count(
    rules: Rules = None,
    *,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
    grid: Grid = None,
    legend: Legend = None,
    announce: str = "names",
) -> int:
    """The exact number of boards. The arguments are those of `Dataset`.

    Raises:
        ValueError: The rules or shots are wrong, or past the budget for counting.
    """
    return _native.count(arguments.call(locals()))
