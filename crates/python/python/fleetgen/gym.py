"""Battleship for Gymnasium. This needs the extra `fleetgen[gym]`.

Importing it registers `fleetgen/Battleship-v0`, for both `gymnasium.make` and `gymnasium.make_vec`.
"""

import operator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._dataset import Dataset
from ._settings import Fleet, Rules, Size

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError('fleetgen.gym needs Gymnasium: pip install "fleetgen[gym]"') from error

if TYPE_CHECKING:
    from ._native import _Observed

__all__ = ["ID", "BattleshipEnv", "BattleshipVectorEnv"]

ID = "fleetgen/Battleship-v0"

Seen = NDArray[np.uint8]
Info = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 4}
_SIGNS = np.array([".", "o", "x", "#"])


class _Games:
    """Some games, each begun on the next board of a seed's stream."""

    def __init__(self, boards: Dataset, games: int, most_shots: int | None) -> None:
        self._boards = boards
        self._games = games
        self._most_shots = most_shots
        self._arena: _native.Arena | None = None
        self.observation_space = spaces.Box(0, 3, boards.shape[1:], np.uint8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(boards[0].size)

    def reset(self, seed: int | None, random: np.random.Generator) -> None:
        if seed is None and self._arena is not None:
            self._arena.restart()
            return
        if seed is None:
            seed = int(random.integers(2**53))
        self._arena = _native.Arena(self._boards._stream(), seed, self._games, self._most_shots)

    @property
    def arena(self) -> _native.Arena:
        if self._arena is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._arena

    def seen(self, observed: "_Observed") -> Seen:
        return observed["seen"].reshape(self._games, *self._boards.shape[1:])

    def mask(self, observed: "_Observed") -> NDArray[np.int8]:
        is_open = np.equal(observed["seen"], 0)
        return is_open.view(np.int8).reshape(self._games, -1)

    def pictures(self) -> list[str]:
        signs = _SIGNS[self.seen(self.arena.observe())]
        return ["".join(" ".join(row) + "\n" for row in game) for game in signs]


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r}')
    return render_mode


class BattleshipEnv(gymnasium.Env[Seen, np.int64]):
    """One game at a time. The arguments are those of `fleetgen.Dataset`.

    It observes `seen`, acts by the cell's number `y * width + x`, and rewards -1 a shot. The
    `action_mask` in `info` is 1 for each cell not yet shot. A repeated shot costs a turn, and a
    game is truncated at 50 shots for each cell. After `reset(seed=s)`, episode `i` is on board `i`
    of the seed `s`. `copy.deepcopy` copies it at any turn.
    """

    metadata = _METADATA

    def __init__(
        self,
        *,
        rules: Rules = None,
        size: Size = None,
        fleet: Fleet = None,
        spacing: str | None = None,
        announce: str = "names",
        split: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        boards = Dataset(
            1, rules=rules, size=size, fleet=fleet, spacing=spacing, announce=announce, split=split
        )
        self._games = _Games(boards, 1, None)
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.render_mode = _checked(render_mode)
        self._has_ended = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        super().reset(seed=seed)
        self._games.reset(seed, self.np_random)
        self._has_ended = False
        observed = self._games.arena.observe()
        return self._games.seen(observed)[0], self._info(observed)

    def step(self, action: np.int64) -> tuple[Seen, float, bool, bool, Info]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the game has ended; call reset")
        self._games.arena.step(np.array([operator.index(action)], np.int64))
        observed = self._games.arena.observe()
        terminated = bool(observed["is_over"][0])
        truncated = bool(observed["is_cut_off"][0])
        self._has_ended = terminated or truncated
        return self._games.seen(observed)[0], -1.0, terminated, truncated, self._info(observed)

    def render(self) -> Any:
        return self._games.pictures()[0] if self.render_mode else None

    def _info(self, observed: "_Observed") -> Info:
        return {"action_mask": self._games.mask(observed)[0]}


class BattleshipVectorEnv(VectorEnv[Seen, NDArray[np.int64], NDArray[Any]]):
    """Many games of `BattleshipEnv`, stepped in one native call.

    The step after a game ends begins a new one: its action is ignored, and its reward is 0. After
    `reset(seed=s)`, the games take the boards of the seed `s` in the order in which they begin.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules = None,
        size: Size = None,
        fleet: Fleet = None,
        spacing: str | None = None,
        announce: str = "names",
        split: str | None = None,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1 or (max_episode_steps is not None and max_episode_steps < 1):
            raise ValueError("num_envs and max_episode_steps are at least 1")
        boards = Dataset(
            1, rules=rules, size=size, fleet=fleet, spacing=spacing, announce=announce, split=split
        )
        self._games = _Games(boards, num_envs, max_episode_steps)
        self.num_envs = num_envs
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = _checked(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        if options and "reset_mask" in options:
            raise ValueError("the games reset themselves, so there is no reset_mask")
        super().reset(seed=seed)
        self._games.reset(seed, self.np_random)
        observed = self._games.arena.observe()
        return self._games.seen(observed), self._info(observed)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Seen, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        cells = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        self._games.arena.step(cells.ravel())
        observed = self._games.arena.observe()
        rewards = np.where(observed["turns"] > 0, -1.0, 0.0)
        seen = self._games.seen(observed)
        return seen, rewards, observed["is_over"], observed["is_cut_off"], self._info(observed)

    def render(self) -> Any:
        return tuple(self._games.pictures()) if self.render_mode else None

    def _info(self, observed: "_Observed") -> Info:
        # Gymnasium pairs each key with one that says which games have it.
        has_mask = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self._games.mask(observed), "_action_mask": has_mask}


gymnasium.register(
    ID,
    entry_point="fleetgen.gym:BattleshipEnv",
    vector_entry_point="fleetgen.gym:BattleshipVectorEnv",
)
