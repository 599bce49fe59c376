"""The commands that read files, as functions. `open` describes the arguments that they share."""

import pathlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._settings import Boards, CopySettings, Count, FileSettings, Path, Paths, StatsSettings
from ._stats import Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Converted:
    """What `convert` made: its files, and their boards and bytes."""

    files: list[pathlib.Path]
    boards: int
    bytes: int


@dataclass(frozen=True)
class Verified:
    """The files that `verify` found sound, and their boards."""

    files: list[pathlib.Path]
    boards: int


@overload
def sample(
    files: Paths,
    n: Count = 1,
    *,
    indices: Literal[False] = False,
    seed: SupportsIndex | None = None,
    scan: bool = False,
    **settings: "Unpack[CopySettings]",
) -> Boards: ...


@overload
def sample(
    files: Paths,
    n: Count = 1,
    *,
    indices: Literal[True],
    seed: SupportsIndex | None = None,
    scan: bool = False,
    **settings: "Unpack[CopySettings]",
) -> tuple[Boards, NDArray[np.uint64]]: ...


def sample(
    files: Paths,
    n: Count = 1,
    *,
    indices: bool = False,
    seed: SupportsIndex | None = None,
    scan: bool = False,
    **settings: "Unpack[CopySettings]",
) -> Boards | tuple[Boards, NDArray[np.uint64]]:
    """The boards that `fleetgen sample` takes from some files, as an array like `generate`'s.

    They are without replacement and in random order. If there are fewer than `n`, all come back,
    with a warning. With `indices`, the number of each among all the boards comes back too.

    Raises:
        ValueError: A file is truncated or corrupt, or holds no boards.
        OSError: A file cannot be read.
    """
    call = arguments.call(CopySettings, settings, n=n, seed=seed, scan=scan)
    sampled = _native.sample(arguments.path_list(files), call)
    if indices:
        return sampled["cells"], np.array(sampled["indices"], dtype=np.uint64)
    return sampled["cells"]


def convert(
    files: Paths,
    path: Path,
    n: Count = "all",
    *,
    start: SupportsIndex = 0,
    format: str | None = None,
    container: str | None = None,
    level: int | None = None,
    shards: int | None = None,
    force: bool = False,
    **settings: "Unpack[CopySettings]",
) -> Converted:
    """Copies `n` boards of some files, in order from `start`, as `fleetgen convert` does.

    The extension of `path` picks the container. The format is the one that the files state, unless
    another is given. Boards of a seed keep their seed and range.

    Raises:
        ValueError: The settings are wrong, or a file is not a sound dataset.
        FileExistsError: A file is in the way; see `force`.
        OSError: A file cannot be read or written.
    """
    output = {"format": format, "container": container, "level": level, "shards": shards}
    call = arguments.call(
        CopySettings, settings, path=path, n=n, start=start, force=force, **output
    )
    return Converted(**_native.convert(arguments.path_list(files), call))


def verify(files: Paths, **settings: "Unpack[FileSettings]") -> Verified:
    """Checks some files from end to end, and their shards for gaps and overlaps.

    Raises:
        ValueError: A file is corrupt, or a board is illegal. The exception is for the first fault,
            and its attribute `others` has the messages of the rest.
        OSError: A file cannot be read.
    """
    call = arguments.call(FileSettings, settings)
    return Verified(**_native.verify(arguments.path_list(files), call))


def stats(files: Paths, **settings: "Unpack[StatsSettings]") -> Stats:
    """Measures where the ships of a dataset lie, and tests it for bias.

    Raises:
        ValueError: A file is not a sound dataset.
        OSError: A file cannot be read.
    """
    call = arguments.call(StatsSettings, settings)
    return Stats.from_json(_native.stats(arguments.path_list(files), call))


def card(folder: Path, **settings: "Unpack[FileSettings]") -> str:
    """The text of a Hugging Face dataset card for the files of a folder, for its `README.md`.

    Raises:
        ValueError: It is not a folder, or its files are not one sound dataset.
        OSError: A file cannot be read.
    """
    return _native.card(folder, arguments.call(FileSettings, settings))
