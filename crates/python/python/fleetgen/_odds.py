"""The odds of one game, and of many."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._judge import GivenPositions, plain_positions
from ._positions import Positions
from ._settings import Count, GameHints, GameSettings, Grid, Rules, Shots

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Heatmap:
    """The chance of a ship on each cell, with shape (height, width).

    If `exact`, it is over all the `boards` that fit. Otherwise it is from `samples` uniform boards,
    and each cell is within `margin` at 95% confidence.

    A cell that was hit has the chance 1, so choose among those where `open` is true. The likeliest
    of them is `best_shot`, such as `"E5"`, and `best_xy`, such as `(4, 4)`. Both are None once
    every ship is sunk. If it was asked for, `ships` has the chance of each ship in fleet order,
    with shape (ships, height, width).
    """

    probability: NDArray[np.float64]
    exact: bool
    best_shot: str | None
    boards: int | None = None
    samples: int | None = None
    margin: float | None = None
    best_xy: tuple[int, int] | None = None
    open: NDArray[np.bool_] | None = None
    ships: NDArray[np.float64] | None = None

    @property
    def best_index(self) -> int | None:
        """The best shot as `y * width + x`, which is how most environments number their actions."""
        if self.best_xy is None:
            return None
        x, y = self.best_xy
        return y * len(self.probability[0]) + x


def _with_arrays(odds: dict[str, Any]) -> Heatmap:
    odds["probability"] = np.array(odds["probability"])
    odds["open"] = np.array(odds["open"])
    odds["best_xy"] = odds["best_xy"] and tuple(odds["best_xy"])
    if "ships" in odds:
        odds["ships"] = np.array([ship["probability"] for ship in odds["ships"]])
    return Heatmap(**odds)


def heatmap(
    rules: Rules = None,
    *,
    ships: bool = False,
    samples: Count | None = None,
    exact: bool = False,
    **settings: "Unpack[GameSettings]",
) -> Heatmap:
    """Each cell's chance of holding a ship. The arguments of the game are those of `Dataset`.

    `ships` asks for the odds of each ship too. Past the budget for counting, the odds come from a
    sample, unless `exact` forbids that. `samples` asks for a sample of that size in any case.

    Raises:
        ValueError: The rules or shots are wrong, or no board fits them.
    """
    call = arguments.call(
        GameSettings, settings, rules=rules, ships=ships, samples=samples, exact=exact
    )
    return _with_arrays(_native.heatmap(call))


def heatmaps(
    games: Iterable[Shots | Grid] | GivenPositions,
    rules: Rules = None,
    *,
    ships: bool = False,
    samples: Count | None = None,
    exact: bool = False,
    threads: int | None = None,
    **settings: "Unpack[GameHints]",
) -> list[Heatmap]:
    """The `heatmap` of each of many games, worked out in parallel.

    A game that is a NumPy array is a grid, and any other is a log of shots. So an array of shape
    (games, height, width) will do for all of them.

    The games may also be positions: a batch from `positions`, a `Positions`, or dicts. Their odds
    then come from their `shots` and the answers to those. A position's `seen` alone lacks the order
    of the shots and the ships that sank, so it gives other odds.

    Raises:
        ValueError: Some game is wrong. The message gives its number, from 0.
    """
    shared = {"rules": rules, "ships": ships, "samples": samples, "exact": exact}
    listed: Any = games if isinstance(games, Mapping | Positions) else list(games)
    if not isinstance(listed, list) or (listed and isinstance(listed[0], Mapping)):
        call = arguments.call(GameHints, settings, **shared, threads=threads)
        all_odds = _native.position_heatmaps(plain_positions(listed), call)
        return [_with_arrays(odds) for odds in all_odds]
    calls = []
    for game in listed:
        given = "grid" if isinstance(game, np.ndarray) else "shots"
        calls.append(arguments.call(GameHints, settings, **shared, **{given: game}))
    all_odds = _native.heatmaps(calls, arguments.call(GameHints, settings, threads=threads))
    return [_with_arrays(odds) for odds in all_odds]
