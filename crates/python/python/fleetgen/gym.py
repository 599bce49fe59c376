"""Battleship for Gymnasium. This needs the extra `fleetgen[gym]`.

Importing it registers `fleetgen/Battleship-v0`, for both `gymnasium.make` and `gymnasium.make_vec`.
"""

import operator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._arena import Arena
from ._settings import EnvironmentSettings

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError('fleetgen.gym needs Gymnasium: pip install "fleetgen[gym]"') from error

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["ID", "BattleshipEnv", "BattleshipVectorEnv"]

ID = "fleetgen/Battleship-v0"

Seen = NDArray[np.uint8]
Info = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

# How a cell is shown if it is not shot, a miss, a hit, or a hit announced as sinking.
_SIGNS = np.array([".", "o", "x", "#"])
_COLOURS = np.array([[46, 94, 150], [222, 225, 230], [240, 140, 0], [172, 28, 44]], np.uint8)

# The side of a cell in pixels. Encoders of video want a multiple of 16.
_CELL_PIXELS = 32


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_METADATA["render_modes"]):
        raise ValueError(f'render_mode is "ansi", "rgb_array" or None, not {render_mode!r}')
    return render_mode


def _begun(arena: Arena) -> Arena:
    if not arena.has_begun:
        raise gymnasium.error.ResetNeeded("call reset first")
    return arena


def _picture(seen: Seen, render_mode: str) -> str | NDArray[np.uint8]:
    if render_mode == "ansi":
        return "".join(" ".join(row) + "\n" for row in _SIGNS[seen])
    pixels = _COLOURS[seen].repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
    pixels[::_CELL_PIXELS] = 255
    pixels[:, ::_CELL_PIXELS] = 255
    return pixels


def _seen(arena: Arena) -> Seen:
    return arena.observed["seen"].reshape(arena.shape)


def _info(arena: Arena) -> Info:
    """The values of `info`, with a row for each game."""
    games = arena.shape[0]
    mask = np.equal(arena.observed["seen"], 0).view(np.int8)
    return {
        "action_mask": mask.reshape(games, -1),
        "sunk": arena.observed["sunk"].reshape(games, -1),
    }


def _masks(arena: Arena) -> NDArray[np.bool_]:
    return np.equal(_begun(arena).current_seen(), 0).reshape(arena.shape[0], -1)


class BattleshipEnv(gymnasium.Env[Seen, np.int64]):
    """One game at a time. It can be copied and pickled at any turn.

    It observes `seen`, acts by the cell's number `y * width + x`, and rewards -1 a shot. In `info`,
    `action_mask` is 1 for each cell not yet shot, and `sunk` is as in `fleetgen.Positions`. A
    repeated shot costs a turn, and a game is truncated at 50 shots for each cell.

    After `reset(seed=s)`, episode `i` is on board `i` of the seed `s`.
    `reset(options={"board": board})` plays one episode on a given board.

    Args:
        rules, size, fleet, spacing, announce, split: As for `fleetgen.Dataset`.
        files: Datasets to take the boards from. They are played in order, round and round, and
            `reset(seed=s)` starts at board `s`.
    """

    metadata = _METADATA

    def __init__(
        self, *, render_mode: str | None = None, **settings: "Unpack[EnvironmentSettings]"
    ) -> None:
        self._arena = Arena(1, None, settings)
        _, height, width = self._arena.shape
        self.observation_space = spaces.Box(0, 3, (height, width), np.uint8)
        self.action_space = spaces.Discrete(height * width)
        self.render_mode = _checked(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        super().reset(seed=seed)
        self._arena.reset(seed, self.np_random, options)
        return _seen(self._arena)[0], self._info()

    def step(self, action: np.int64) -> tuple[Seen, float, bool, bool, Info]:
        arena = _begun(self._arena)
        if arena.has_ended:
            raise gymnasium.error.ResetNeeded("the game has ended; call reset")
        arena.step(np.array([operator.index(action)], np.int64))
        terminated = bool(arena.observed["is_over"][0])
        return _seen(arena)[0], -1.0, terminated, bool(arena.truncated[0]), self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each cell has yet to be shot. MaskablePPO of sb3-contrib calls this."""
        return _masks(self._arena).ravel()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return _picture(_begun(self._arena).current_seen()[0], self.render_mode)

    def _info(self) -> Info:
        return {key: rows[0] for key, rows in _info(self._arena).items()}


class BattleshipVectorEnv(VectorEnv[Seen, NDArray[np.int64], NDArray[Any]]):
    """Many games of `BattleshipEnv`, stepped in one native call.

    The step after a game ends begins a new one: its action is ignored, and its reward is 0. After
    `reset(seed=s)`, the games take the boards of the seed `s` in the order in which they begin. The
    option `board` is one board for all the games, or one for each.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **settings: "Unpack[EnvironmentSettings]",
    ) -> None:
        if num_envs < 1 or (max_episode_steps is not None and max_episode_steps < 1):
            raise ValueError("num_envs and max_episode_steps are at least 1")
        self._arena = Arena(num_envs, max_episode_steps, settings)
        _, height, width = self._arena.shape
        self.num_envs = num_envs
        self.single_observation_space = spaces.Box(0, 3, (height, width), np.uint8)
        self.single_action_space = spaces.Discrete(height * width)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = _checked(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        super().reset(seed=seed)
        self._arena.reset(seed, self.np_random, options)
        return _seen(self._arena), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Seen, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        arena = _begun(self._arena)
        arena.step(np.asarray(actions).astype(np.int64, casting="same_kind", copy=False).ravel())
        rewards = np.where(arena.observed["turns"] > 0, -1.0, 0.0)
        return _seen(arena), rewards, arena.observed["is_over"], arena.truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each cell has yet to be shot, with a row for each game."""
        return _masks(self._arena)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        games = _begun(self._arena).current_seen()
        return tuple(_picture(seen, self.render_mode) for seen in games)

    def _info(self) -> Info:
        info = _info(self._arena)
        # Gymnasium pairs each key with one that says which games have it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


gymnasium.register(
    ID,
    entry_point="fleetgen.gym:BattleshipEnv",
    vector_entry_point="fleetgen.gym:BattleshipVectorEnv",
)
