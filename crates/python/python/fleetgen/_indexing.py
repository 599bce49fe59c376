"""NumPy's indexing, for an array whose first axis is too long to exist."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Selection:
    """The places along the first axis that a key needs, and the key for an array of just those."""

    places: range | list[int]
    key: tuple[Any, ...]


def select(key: Any, shape: tuple[int, ...]) -> Selection:
    """Splits a key, so that NumPy itself can apply the rest of it."""
    parts = list(key) if isinstance(key, tuple) else [key]
    first = _first_axis(parts, len(shape))
    if first is None:
        return Selection(range(shape[0]), tuple(parts))
    part = parts[first]
    places: range | list[int]
    if isinstance(part, slice):
        places = range(shape[0])[part]
        parts[first] = slice(None)
    elif np.ndim(part) == 0:
        places = [_place(part, shape[0])]
        parts[first] = 0
    elif np.asarray(part).dtype == bool:
        raise TypeError("a dataset takes no masks of its records; use numpy.flatnonzero(mask)")
    else:
        # As objects, indices past 2**63 stay exact.
        indices = np.array(part, dtype=object)
        places = [_place(index, shape[0]) for index in indices.flat]
        parts[first] = np.arange(indices.size).reshape(indices.shape)
    return Selection(places, tuple(parts))


def batch_slices(length: int, size: int, drop_last: bool) -> Iterator[slice]:
    """The keys of a sequence's batches, in order. A bad size is refused at once."""
    if size < 1:
        raise ValueError(f"the size of a batch is at least 1, not {size}")
    end = length - (length % size if drop_last else 0)
    return (slice(first, first + size) for first in range(0, end, size))


def _place(index: Any, length: int) -> int:
    try:
        return range(length)[operator.index(index)]
    except IndexError:
        raise IndexError(f"index out of range for {length} records") from None


def _axes(part: Any) -> int:
    """The number of axes that a part of a key stands for, with 0 for `...`."""
    if part is None or part is Ellipsis:
        return 0
    if isinstance(part, slice | int) and not isinstance(part, bool):
        return 1
    array = np.asarray(part)
    return array.ndim if array.dtype == bool else 1


def _first_axis(parts: list[Any], ndim: int) -> int | None:
    """Which part indexes the first axis, or None if all of that axis is taken."""
    for at, part in enumerate(parts):
        if part is Ellipsis and sum(map(_axes, parts)) < ndim:
            return None
        if _axes(part) > 0:
            return at
    return None
