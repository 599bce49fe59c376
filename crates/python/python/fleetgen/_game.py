"""One game, and what its player sees."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _native
from ._dataset import Dataset
from ._odds import Heatmap, heatmap
from ._settings import RulesSettings

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell = SupportsIndex | str | Sequence[SupportsIndex]


def given_cell(cell: Any) -> int | str:
    """A cell as its number or as text, which the library checks."""
    if isinstance(cell, str):
        return cell
    try:
        if np.ndim(cell) == 0:
            return operator.index(cell)
        x, y = cell
        return f"{operator.index(x)},{operator.index(y)}"
    except (TypeError, ValueError):
        expected = 'a cell is its number y * width + x, a pair (x, y), or text such as "B7"'
        raise TypeError(f"{expected}, not {cell!r}") from None


@dataclass(frozen=True)
class Answer:
    """A shot's cell and its `result`: `"miss"`, `"hit"` or `"sunk"`.

    `name` and `length` are those of the ship, where the defender announces them.
    """

    x: int
    y: int
    result: str
    name: str | None = None
    length: int | None = None


class View:
    """All that a player knows at one turn. Later shots do not change it."""

    def __init__(self, native: _native.View, game: int = 0) -> None:
        self._native = native
        self.game = game
        """The number of the game, from 0."""

    @functools.cached_property
    def seen(self) -> NDArray[np.uint8]:
        """0 not shot, 1 miss, 2 hit, 3 a hit announced as sinking; with shape (height, width)."""
        return self._native.seen().reshape(-1, self._native.width())

    @property
    def open(self) -> NDArray[np.bool_]:
        """Whether each cell has yet to be shot, with shape (height, width)."""
        return np.equal(self.seen, 0)

    @property
    def shots(self) -> list[int]:
        """The cells fired at, in order, each `y * width + x`."""
        return self._native.shots()

    @property
    def turn(self) -> int:
        """The number of shots so far."""
        return len(self.shots)

    @property
    def sunk(self) -> list[int]:
        """What was announced at each sinking: the ship's number from 1, its length, or 0."""
        return self._native.sunk()

    @property
    def last(self) -> Answer | None:
        """The answer to the latest shot."""
        answer = self._native.last()
        return None if answer is None else Answer(**answer)

    @property
    def rules(self) -> dict[str, Any]:
        """The rules as in a rules file."""
        return self._native.rules()

    @property
    def announce(self) -> str:
        """How much the defender tells."""
        return self._native.announce()

    @property
    def log(self) -> list[str]:
        """The shots as lines such as `"B7 miss"`, which other functions take as `shots`."""
        return self._native.log()

    @property
    def prompt(self) -> str:
        """The rules, the game so far and the form of the answer, as text for a language model."""
        return self._native.prompt()

    def heatmap(self, *, ships: bool = False) -> Heatmap:
        """Each cell's chance of a ship, as `fleetgen.heatmap` gives it."""
        return heatmap(self.rules, shots=self.log, announce=self.announce, ships=ships)


class Game:
    """A game against a referee who knows the board.

    >>> game = Game(seed=7)
    >>> while not game.over:
    ...     answer = game.fire(game.view.heatmap().best_shot)

    It can be copied and pickled at any turn. The arguments from `seed` on are those of `Dataset`.

    Args:
        board: A board as `generate` gives it. Without one, it is board `start` of `seed`.

    Raises:
        ValueError: The settings are wrong, or the board is not legal under them.
    """

    def __init__(
        self,
        board: ArrayLike | None = None,
        *,
        seed: SupportsIndex | None = None,
        announce: str = "names",
        split: str | None = None,
        start: SupportsIndex = 0,
        **rules: "Unpack[RulesSettings]",
    ) -> None:
        settled = _native.settle(arguments.call(RulesSettings, rules, announce=announce))
        self.seed: int | None = None
        """The seed, given or drawn, unless the board was given."""
        if board is None:
            boards = Dataset(1, seed=seed, split=split, start=start, rules=settled["rules"])
            self.seed = boards.seed
            board = boards[0]
        elif seed is not None or split is not None or start:
            raise ValueError("a game has either a board, or the seed, split and start of one")
        self.rules: dict[str, Any] = settled["rules"]
        """The rules as in a rules file."""
        self.announce: str = settled["announce"]
        """How much the defender tells."""
        self.board: NDArray[np.uint8] = board_cells(
            board, (self.rules["height"], self.rules["width"])
        )
        """The true board, which the player must not see."""
        self._referee = self._new_referee()

    def fire(self, cell: Cell) -> Answer:
        """Fires at a cell: `y * width + x`, `(x, y)`, `"B7"` or a model's reply.

        A repeated shot costs a turn.

        Raises:
            ValueError: There is no such cell on the board, or the game is over.
        """
        self._referee.fire(given_cell(cell))
        answer = self.view.last
        assert answer is not None
        return answer

    @property
    def view(self) -> View:
        """What the player knows now."""
        return View(self._referee.view())

    @property
    def over(self) -> bool:
        """Whether every ship has sunk."""
        return self._referee.is_over()

    @property
    def seen(self) -> NDArray[np.uint8]:
        """The same as `view.seen`."""
        return self.view.seen

    @property
    def shots(self) -> list[int]:
        """The same as `view.shots`."""
        return self.view.shots

    @property
    def sunk(self) -> list[int]:
        """The same as `view.sunk`."""
        return self.view.sunk

    def __repr__(self) -> str:
        return f"<fleetgen.Game {'won in' if self.over else 'after'} {len(self.shots)} shots>"

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("seed", "rules", "announce", "board", "shots")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.seed = state["seed"]
        self.rules = state["rules"]
        self.announce = state["announce"]
        self.board = state["board"]
        self._referee = self._new_referee()
        for cell in state["shots"]:
            self._referee.fire(cell)

    def _new_referee(self) -> _native.Referee:
        call = arguments.call(RulesSettings, {"rules": self.rules}, announce=self.announce)
        return _native.Referee(call, self.board.tobytes())


def board_cells(board: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """A board that a caller gave, as bytes of a shape. The library checks that it is legal."""
    given = np.asarray(board)
    if given.shape not in (shape, (shape[0] * shape[1],)):
        raise ValueError(f"the board has the shape {given.shape}, and the rules need {shape}")
    if given.dtype.kind not in "biuf" or not np.isin(given, np.arange(256)).all():
        raise ValueError("a board has 0 for water, and 1 upward for the ships in fleet order")
    return given.astype(np.uint8).reshape(shape)
