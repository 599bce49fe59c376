"""The games behind the environments of `fleetgen.gym`, and the boards that they are dealt."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _files, _native
from ._dataset import Dataset
from ._game import board_cells
from ._settings import Boards, EnvironmentSettings, RulesSettings

if TYPE_CHECKING:
    from ._native import _Observed

# A game is truncated at this many shots for each cell, as in `play`.
_SHOTS_PER_CELL = 50

# The most boards that are made or read ahead.
_MOST_AHEAD = 4096


class Dealer:
    """The boards of a seed in order, or those of some files round and round."""

    def __init__(self, settings: EnvironmentSettings) -> None:
        others: Any = {name: value for name, value in settings.items() if name != "files"}
        files = settings.get("files")
        self._boards = Dataset(2**62, **others) if files is None else _files.open(files, **others)
        if len(self._boards) == 0:
            raise ValueError("the files hold no boards to play on")
        self.rules = self._boards.rules
        self.shape = self._boards.shape[1:]
        self._ahead: Boards = self._boards[:0]
        self._next = 0
        self._dealt = 0

    def seed(self, seed: int | None, random: np.random.Generator) -> None:
        """Begins again. A seed chooses the stream of boards, or the first board of the files."""
        self._ahead = self._ahead[:0]
        self._dealt = 0
        if isinstance(self._boards, Dataset):
            # Gymnasium's own seeds have 128 bits. Its generator has been seeded with this one.
            if seed is None or seed >= 2**64:
                seed = int(random.integers(2**53))
            self._boards.seed = seed
            self._next = 0
        else:
            self._next = (seed or 0) % len(self._boards)

    def deal(self, count: int) -> Boards:
        """The next boards."""
        while len(self._ahead) < count:
            wanted = max(count - len(self._ahead), min(self._dealt, _MOST_AHEAD))
            more = self._boards[self._next : self._next + wanted]
            self._next = (self._next + len(more)) % len(self._boards)
            self._ahead = np.concatenate([self._ahead, more])
        boards = self._ahead[:count]
        self._ahead = self._ahead[count:]
        self._dealt += count
        return boards


class Arena:
    """Some games that each take a shot at every step. It can be pickled at any turn."""

    def __init__(self, games: int, most_steps: int | None, settings: EnvironmentSettings) -> None:
        self._dealer = Dealer(settings)
        self.shape = (games, *self._dealer.shape)
        self._most_steps = most_steps
        self._most_shots = _SHOTS_PER_CELL * self.shape[1] * self.shape[2]
        self._call = arguments.call(
            RulesSettings,
            {"rules": self._dealer.rules},
            announce=settings.get("announce"),
            max_shots=min(self._most_shots, most_steps or self._most_shots),
        )
        self._native = _native.Arena(self._call, games)
        self.has_begun = False
        self._observe()

    def reset(self, seed: int | None, random: np.random.Generator, options: Any) -> None:
        """Begins every game again, on the option `board` or else on the next boards."""
        for name in set(options or {}) - {"board"}:
            raise ValueError(f'the only option of reset is "board", not {name!r}')
        if seed is not None or not self.has_begun:
            self._dealer.seed(seed, random)
        games = self.shape[0]
        given = (options or {}).get("board")
        if given is None:
            boards = self._dealer.deal(games)
        else:
            each = given if np.shape(given) == self.shape else [given] * games
            boards = np.array([board_cells(board, self.shape[1:]) for board in each])
        self._native.restart(list(range(games)), boards.tobytes())
        self.has_begun = True
        self._observe()

    def step(self, cells: NDArray[np.int64]) -> None:
        """Fires in each game. A game that had ended begins again instead, on the next board."""
        self._native.step(cells)
        if self._ended:
            self._native.restart(self._ended, self._dealer.deal(len(self._ended)).tobytes())
        self._observe()

    @property
    def has_ended(self) -> bool:
        """Whether any game has ended."""
        return bool(self._ended)

    def _observe(self) -> None:
        self.observed: _Observed = self._native.observe()
        turns = self.observed["turns"]
        is_over = self.observed["is_over"]
        self.truncated = (turns >= self._most_shots) & ~is_over
        # Gymnasium's time limit also truncates a game that is won by its last step.
        if self._most_steps is not None:
            self.truncated |= turns >= self._most_steps
        self._ended: list[int] = (self.truncated | is_over).nonzero()[0].tolist()

    def current_seen(self) -> NDArray[np.uint8]:
        """A new array of what each game shows, which no caller can have changed."""
        return self._native.observe()["seen"].reshape(self.shape)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": self._native.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        cells, shots = state["_native"]
        self._native = _native.Arena(self._call, self.shape[0])
        if self.has_begun:
            self._native.restart(list(range(self.shape[0])), cells)
            self._native.replay(shots)
