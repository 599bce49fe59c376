"""The commands that make and count boards, as functions."""

import pathlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _arguments as arguments
from . import _native
from ._dataset import Dataset
from ._settings import Boards, Count, DatasetSettings, GameSettings, Path, Rules, RunSettings

if TYPE_CHECKING:
    from typing_extensions import Unpack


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


def generate(n: Count, **settings: "Unpack[DatasetSettings]") -> Boards:
    """The array that `.npy` would hold: `uint8`, with shape (n, height, width).

    The arguments are those of `Dataset`, which also keeps a drawn seed. Here `threads` is one
    for each core by default.
    """
    settings.setdefault("threads", None)
    return Dataset(n, **settings)[:]


def write(
    path: Path,
    n: Count,
    *,
    resume: bool = False,
    force: bool = False,
    **settings: "Unpack[RunSettings]",
) -> Written:
    """Writes the same bytes as `fleetgen generate -n N -o PATH` with these flags.

    The extension of `path` picks the container, and missing folders are made. It takes the
    arguments of `Dataset`, and also `format`, `container`, `level`, `shards`, and `shard`, which is
    `(k, n)` counting from 1. With `positions`, a `player` or `odds`, it writes the bytes of
    `fleetgen positions`, which are the records of `Positions`.

    Raises:
        ValueError: The settings are wrong.
        FileExistsError: A file or an unfinished run is in the way; see `force` and `resume`.
        BlockingIOError: Another run is writing the file.
        OSError: The write failed.
    """
    call = arguments.call(RunSettings, settings, path=path, n=n, resume=resume, force=force)
    return Written(**_native.write(call))


def estimate(n: Count, path: Path | None = None, **settings: "Unpack[RunSettings]") -> Forecast:
    """Predicts what `write` would take with these arguments, from a second of it.

    With a `path`, the time includes the disk that the file would be on.

    Raises:
        ValueError: The settings are wrong.
    """
    return Forecast(**_native.estimate(arguments.call(RunSettings, settings, n=n, path=path)))


def count(rules: Rules = None, **settings: "Unpack[GameSettings]") -> int:
    """The exact number of boards. The arguments are those of `Dataset`.

    Raises:
        ValueError: The rules or shots are wrong, or past the budget for counting.
    """
    return _native.count(arguments.call(GameSettings, settings, rules=rules))
