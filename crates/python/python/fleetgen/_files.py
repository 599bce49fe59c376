"""Files as one read-only array of boards."""

import json
import os
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Call
from ._indexing import select
from ._settings import Boards, CopySettings, Path, Paths

if TYPE_CHECKING:
    from typing_extensions import Unpack

_END = 2**64 - 1

# Boards that lie in one stretch of this many are read together.
_NEAR = 4096


class Files:
    """The boards of some files, like an array of shape (boards, height, width). `open` gives one.

    Nothing is held in memory. Iterating reads the files once, in order. An index or a slice reads
    only the blocks that it needs from our archives, arrays and Parquet, and reads any other file
    from its start. So does `len`, once.
    """

    dtype = np.dtype(np.uint8)
    ndim = 3

    _keeps_positions = False

    def __init__(self, files: Paths, call: Call) -> None:
        self._paths: list[Path] = [os.path.abspath(path) for path in arguments.path_list(files)]
        self._call = call
        self._reader = _native.Reader(self._paths, call, self._keeps_positions)
        self.rules: dict[str, Any] = self._reader.rules()
        """The rules that the boards are read by, as `rules=` takes them."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_reader"}

    @cached_property
    def _reader(self) -> _native.Reader:
        """The files of a pickle, which are opened again when they are first read."""
        values = self._call.values
        # Stored pickles of format version 2 have the values as JSON.
        call = Call(json.loads(values) if isinstance(values, str) else values, self._call.paths)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _native.Reader(self._paths, call, self._keeps_positions)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The number of boards, their height and their width."""
        return (self._reader.length(), self.rules["height"], self.rules["width"])

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        more = ", ..." if len(self._paths) > 1 else ""
        return f"<fleetgen.Files of {self._paths[0]!r}{more}>"

    def __getitem__(self, key: Any) -> Boards:
        selection = select(key, self.shape)
        places = selection.places
        if isinstance(places, range) and places.step == 1:
            boards = self._read(places.start, places.start + len(places))
        else:
            boards = self._take(np.array(places, dtype=np.int64))
        part: Boards = boards[selection.key]
        return part

    def __iter__(self) -> Iterator[Boards]:
        for boards in self._chunks():
            yield from boards

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Boards:
        return np.asarray(self._read(0, _END), dtype=dtype)

    def batches(self, size: int, *, drop_last: bool = False) -> Iterator[Boards]:
        """The boards in order, `size` at a time. `drop_last` leaves out a last, shorter batch."""
        if size < 1:
            raise ValueError(f"the size of a batch is at least 1, not {size}")
        return self._batches(size, drop_last)

    def _batches(self, size: int, drop_last: bool) -> Iterator[Boards]:
        held: list[Boards] = []
        count = 0
        for chunk in self._chunks():
            held.append(chunk)
            count += len(chunk)
            if count >= size:
                boards = np.concatenate(held)
                whole = count - count % size
                yield from np.split(boards[:whole], whole // size)
                held = [boards[whole:]]
                count -= whole
        if count and not drop_last:
            yield np.concatenate(held)

    def _chunks(self) -> Iterator[Boards]:
        batches = self._reader.batches()
        while (boards := batches.read()) is not None:
            yield self._as_array(boards)

    def _read(self, start: int, end: int) -> NDArray[Any]:
        return self._as_array(self._reader.read(start, end))

    def _as_array(self, chunk: Any) -> NDArray[Any]:
        return np.asarray(chunk)

    def _take(self, places: NDArray[np.int64]) -> Boards:
        empty = self._read(0, 0)
        out = np.empty((len(places), *empty.shape[1:]), empty.dtype)
        order = np.argsort(places)
        edges = np.flatnonzero(np.diff(places[order] // _NEAR)) + 1
        for near in np.split(order, edges) if len(places) else []:
            start = int(places[near[0]])
            out[near] = self._read(start, int(places[near[-1]]) + 1)[places[near] - start]
        return out


def open(files: Paths, **settings: "Unpack[CopySettings]") -> Files:
    """Opens files or folders, ours or other people's, as one dataset.

    Args:
        files: A path, or several. A folder stands for its data files, in natural order.
        split: `"train"`, `"validation"` or `"test"` keeps only that split, and `"all"` mixes them.
            Without it, files of different splits are refused.
        shots, grid, legend, announce: As for `Dataset`. Only the boards that fit are kept.
        where, columns, origin: For a table of boards: the rows to take, such as `{"player": "A"}`;
            which column is which, such as `{"ship": "name"}`; and whether numbers start at 0 or 1.
        guess: Whether to take the first layout where several fit the cells of a board.
        rules, size, fleet, spacing: As for `Dataset`. They are needed only for files that do not
            show their own.
        water: The label of water, if it is not `""`, 0, null, a space, `.` or `·`.
        pairs: `"x,y"` or `"row,col"`, for bare pairs that are legal in both orders.
        field: The key or column with the boards, if it is not `cells`, `ships`, `board`, `boards`
            or `grid`.
        threads: The threads for files with an index. The default is one for each core.

    Raises:
        ValueError: The files are not one dataset. A bad board is raised when it is reached.
        OSError: A file cannot be read.
    """
    return Files(files, arguments.call(CopySettings, settings))
