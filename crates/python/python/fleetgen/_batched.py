"""Players that move in many games at once."""

import functools
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._game import View, given_cell


class Views:
    """All that a player knows in each of several games. It is also a sequence of `View`."""

    def __init__(self, native: _native.Views) -> None:
        self._native = native

    @functools.cached_property
    def seen(self) -> NDArray[np.uint8]:
        """The `View.seen` of each game, with shape (games, height, width)."""
        return self._native.seen().reshape(self._native.shape())

    @property
    def open(self) -> NDArray[np.bool_]:
        """Whether each cell has yet to be shot, with shape (games, height, width)."""
        return np.equal(self.seen, 0)

    @property
    def sunk(self) -> NDArray[np.int16]:
        """The `View.sunk` of each game and then -1, with shape (games, ships)."""
        return self._native.sunk().reshape(len(self), -1)

    @functools.cached_property
    def game(self) -> NDArray[np.uint64]:
        """The number of each game. A game that ends leaves the batch, and another may join."""
        return self._native.games()

    @property
    def prompts(self) -> list[str]:
        """The `View.prompt` of each game."""
        return [view.prompt for view in self]

    def __len__(self) -> int:
        return self._native.shape()[0]

    def __getitem__(self, row: int) -> View:
        row = range(len(self))[row]
        return View(self._native.view(row), int(self.game[row]))

    def __iter__(self) -> Iterator[View]:
        return (self[row] for row in range(len(self)))


class Batched:
    """A player for `play` that moves in many games with one call, as a network does best.

    >>> player = Batched(lambda views: np.random.random(views.seen.shape))

    Args:
        function: It takes `Views`. It returns a cell for each game, as a number `y * width + x` or
            as a model's reply, or else a score for each cell of each game. The open cell with the
            best score is then fired at, and the first in reading order among equals.
        size: The most games in one call.
    """

    def __init__(self, function: Callable[[Views], Any], size: int = 1024) -> None:
        if not callable(function):
            raise TypeError(f"Batched takes a function, not {type(function).__name__}")
        if operator.index(size) < 1:
            raise ValueError(f"the size of a batch is at least 1, not {size}")
        self.function = function
        self.size = size

    def _choose(self, native: _native.Views) -> NDArray[np.int64] | list[int | str]:
        games, height, width = native.shape()
        moves = self.function(Views(native))
        is_list = isinstance(moves, list | tuple) and len(moves) == games
        if is_list and any(move is None or isinstance(move, str) for move in moves):
            return ["" if move is None else given_cell(move) for move in moves]
        moves = np.asarray(moves)
        if moves.ndim > 1 and len(moves) == games and moves.size == games * height * width:
            # The function may have changed its own array, so the open cells are read again.
            return best_open(moves.reshape(games, -1), native.seen().reshape(games, -1))
        if moves.shape in ((games,), (games, 1)) and moves.dtype.kind in "iu":
            return moves.astype(np.int64).ravel()
        if moves.shape == (games,) and moves.dtype.kind in "OU":
            return [given_cell(move) for move in moves]
        raise ValueError(
            f"a Batched function returns {games} whole cell numbers, or scores of shape "
            f"{(games, height, width)}; it returned {moves.dtype} of shape {moves.shape}"
        )


def best_open(scores: NDArray[Any], seen: NDArray[np.uint8]) -> NDArray[np.int64]:
    """For each row, the first of the cells not yet shot that have the greatest score."""
    is_open = seen == 0
    masked = np.where(is_open, scores, -np.inf)
    cells: NDArray[np.int64] = masked.argmax(axis=1).astype(np.int64, copy=False)
    best = masked[np.arange(len(cells)), cells]
    if np.isnan(best).any():
        raise ValueError("the score of an open cell is NaN")
    all_least = best == -np.inf
    cells[all_least] = is_open[all_least].argmax(axis=1)
    return cells
