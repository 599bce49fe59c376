"""Files of positions as one read-only sequence."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from ._files import Files
from ._positions import Columns
from ._settings import CopySettings, Paths

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Rows(Files):
    """Positions as a structured array, which NumPy slices and joins as it does boards."""

    _keeps_positions = True

    def _as_array(self, chunk: Any) -> NDArray[Any]:
        fields = [(name, column.dtype, column.shape[1:]) for name, column in chunk.items()]
        rows = np.empty(len(chunk["index"]), fields)
        for name, column in chunk.items():
            rows[name] = column
        return rows


def _columns(rows: Any) -> Columns:
    # A copy is contiguous, as PyTorch and the rest of this package expect.
    copy = {name: rows[name] for name in rows.dtype.names}
    return {name: it.copy() if isinstance(it, np.ndarray) else it for name, it in copy.items()}


class PositionFiles:
    """The positions of some files, with the interface of `Positions`. `open_positions` gives one.

    Nothing is held in memory. An index reads a whole block of a file, so iterate or take slices.
    """

    def __init__(self, rows: _Rows) -> None:
        self._rows = rows
        self.rules: dict[str, Any] = rows.rules
        """The rules as in a rules file."""

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return repr(self._rows).replace("Files", "PositionFiles", 1)

    def __getitem__(self, key: Any) -> Columns:
        if isinstance(key, str):
            raise TypeError(f"choose the positions first, as in positions[:1000][{key!r}]")
        return _columns(self._rows[key])

    def __iter__(self) -> Iterator[Columns]:
        return map(_columns, self._rows)

    def batches(self, size: int, *, drop_last: bool = False) -> Iterator[Columns]:
        """The positions in order, `size` at a time. `drop_last` drops a last, shorter batch."""
        return map(_columns, self._rows.batches(size, drop_last=drop_last))


def open_positions(files: Paths, **settings: "Unpack[CopySettings]") -> PositionFiles:
    """Opens files or folders of positions as one dataset. The arguments are those of `open`.

    Raises:
        ValueError: The files are not one dataset of positions. A bad one is raised when it is read.
        OSError: A file cannot be read.
    """
    return PositionFiles(_Rows(files, arguments.call(CopySettings, settings)))
