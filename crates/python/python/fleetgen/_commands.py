"""The commands as functions."""

import json
import os
import pathlib
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Boards, Count, Fleet, Path, Rules, Shots, Size
from ._dataset import Dataset


@dataclass(frozen=True)
class Written:
    """What `write` made: its files, their boards and bytes, and the seed, given or drawn."""

    files: list[pathlib.Path]
    boards: int
    bytes: int
    seed: int


@dataclass(frozen=True, eq=False)
class Heatmap:
    """The chance of a ship on each cell, with shape (height, width).

    If `exact`, it is over all the `boards` that fit. Otherwise it is from `samples` uniform boards,
    and each cell is within `margin` at 95% confidence. `best_shot` is a cell such as `"E5"`, or
    None once every ship is sunk.
    """

    probability: NDArray[np.float64]
    exact: bool
    best_shot: str | None
    boards: int | None = None
    samples: int | None = None
    margin: float | None = None


def generate(
    n: Count,
    *,
    seed: SupportsIndex | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
    placement: str = "uniform",
    unique: bool = False,
    ordered: bool = False,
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
    placement: str = "uniform",
    unique: bool = False,
    ordered: bool = False,
    start: SupportsIndex = 0,
    threads: int | None = None,
) -> Written:
    """Writes the same bytes as `fleetgen generate -n N -o PATH` with these flags.

    The extension of `path` picks the container. `shard` is `(k, n)`, counting from 1. The
    arguments from `seed` on are those of `Dataset`.

    Raises:
        ValueError: The settings are wrong.
        FileExistsError: A file or an unfinished run is in the way; see `force` and `resume`.
        BlockingIOError: Another run is writing the file.
        OSError: The write failed.
    """
    file = {
        "path": path,
        "format": format,
        "container": container,
        "level": arguments.optional("level", level),
        "shard": "/".join(map(str, shard)) if isinstance(shard, tuple | list) else shard,
        "shards": arguments.optional("shards", shards),
        "resume": bool(resume),
        "force": bool(force),
        "threads": arguments.optional("threads", threads),
    }
    game = arguments.game(rules, size, fleet, spacing, shots)
    stream = arguments.optional("seed", seed, 64), arguments.whole("start", start)
    draw = placement, bool(unique), bool(ordered)
    return Written(*_native.write(game, draw, *stream, arguments.amount(n), file))


def sample(
    files: Path | Iterable[Path],
    n: Count = 1,
    *,
    seed: SupportsIndex | None = None,
    scan: bool = False,
    threads: int | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
) -> Boards:
    """The boards that `fleetgen sample` takes from some files, as an array like `generate`'s.

    They are without replacement and in random order. If there are fewer than `n`, all come back,
    with a warning. The rules are needed only for files that do not show their own.

    Raises:
        ValueError: A file is truncated or corrupt, or holds no boards.
        OSError: A file cannot be read.
    """
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not paths:
        raise ValueError("there are no files to sample")
    wanted, flags = arguments.amount(n), arguments.rules_flags(rules, size, fleet, spacing)
    seed, threads = arguments.seed_or_drawn(seed), arguments.optional("threads", threads)
    cells, height, width, notes = _native.sample(paths, wanted, seed, flags, scan, threads)
    boards = cells.reshape(-1, height, width)
    if wanted is not None and len(boards) < wanted:
        notes.append(f"there are only {len(boards):,} boards, so the sample is all of them")
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return boards


def count(
    rules: Rules = None,
    *,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
) -> int:
    """The exact number of boards. The arguments are those of `Dataset`.

    Raises:
        ValueError: The rules or shots are wrong, or past the budget for counting.
    """
    return _native.count(arguments.game(rules, size, fleet, spacing, shots))


def heatmap(
    rules: Rules = None,
    *,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    shots: Shots = None,
) -> Heatmap:
    """Each cell's chance of holding a ship. The arguments are those of `Dataset`.

    Raises:
        ValueError: The rules or shots are wrong, or no board fits them.
    """
    odds = json.loads(_native.heatmap(arguments.game(rules, size, fleet, spacing, shots)))
    return Heatmap(probability=np.array(odds.pop("probability")), **odds)
