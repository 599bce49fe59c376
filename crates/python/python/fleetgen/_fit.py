"""Learning a prior from boards."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._settings import FitSettings, NumberGrid, Path, Paths

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted prior, and how close it came. `prior=` takes it as it is.

    `prior` is the weights. `wanted` and `fitted` are each cell's share of boards with a ship, in
    the data and under the prior. `worst_gap` is their greatest distance, which is at `worst_cell`.
    `quality` is `"matched"`, `"within_noise"` or `"unmatched"`.
    """

    prior: NDArray[np.int64]
    rules: dict[str, Any]
    boards: int | None
    wanted: NDArray[np.float64]
    fitted: NDArray[np.float64]
    exact: bool
    worst_cell: str
    worst_gap: float
    quality: str

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.prior, dtype=dtype)


def fit(
    files: Paths | NDArray[Any] | None = None,
    path: Path | None = None,
    *,
    occupancy: NumberGrid = None,
    force: bool = False,
    **settings: "Unpack[FitSettings]",
) -> Fit:
    """The prior whose boards have the occupancy of some others. The settings are those of `open`.

    Args:
        files: Files or folders of boards, or an array of shape (boards, height, width) with 0 for
            water.
        path: A file to write: the prior as `.json`, `.csv` or `.npy`, or a picture as `.svg`.
        occupancy: In place of boards, a grid of counts or shares by cell, or its file.

    Raises:
        ValueError: The boards or the occupancy are wrong.
        OSError: A file cannot be read or written.
    """
    boards = None
    paths: list[Path] = []
    if isinstance(files, np.ndarray):
        if files.ndim != 3 or occupancy is not None:
            raise ValueError("give boards of shape (boards, height, width), or else occupancy=")
        boards = len(files)
        occupancy = np.count_nonzero(files, axis=0)
    elif files is not None:
        paths = arguments.path_list(files)
    named = {"path": path, "occupancy": occupancy, "force": force, "n": boards}
    report = _native.fit(paths, arguments.call(FitSettings, settings, **named))
    if report["quality"] == "unmatched":
        warnings.warn("no prior gives this occupancy, and this one is the nearest", stacklevel=2)
    arrays: dict[str, Any] = {key: np.array(report[key]) for key in ("prior", "wanted", "fitted")}
    return Fit(**(report | arrays))
