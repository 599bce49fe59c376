"""Players, scored on the same boards."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._batched import Batched, best_open
from ._game import Cell, View, given_cell
from ._settings import Count, Path, Paths, PlaySettings

if TYPE_CHECKING:
    from typing_extensions import Unpack

Player = str | Batched | Callable[[View], Cell | NDArray[Any]]


@dataclass(frozen=True)
class Score:
    """A player's `mean` shots to win, and its standard `error`, which one game does not have.

    `histogram[k]` is the number of games that were won in exactly `k` shots, and `shots[i]` is the
    shots of the `i`th game. Each of its `forfeits` counts as a shot at every cell.
    """

    name: str
    mean: float
    error: float | None
    histogram: list[int] = field(repr=False)
    forfeits: int
    shots: NDArray[np.int64] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Difference:
    """How many more shots `player` took than the earlier `against`, board by board.

    `wins` is the chance that `player` sinks a fleet first, on boards of their own, with the first
    move drawn by lot.
    """

    player: str
    against: str
    mean: float
    error: float | None
    wins: float


@dataclass(frozen=True)
class Scores:
    """What `play` found. The fields are the keys of `fleetgen play --json`, and its picture."""

    games: int
    seed: int
    rules: dict[str, Any] = field(repr=False)
    announce: str
    split: str | None
    players: list[Score]
    differences: list[Difference]
    svg: str = field(repr=False)
    partial: bool = False


def play(
    n: Count | None = None,
    player: Player | Iterable[Player] | Mapping[str, Player] | None = None,
    *,
    bot: str | Iterable[str] | Mapping[str, str] | None = None,
    timeout: float | None = None,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    max_shots: SupportsIndex | None = None,
    on_error: str = "stop",
    files: Paths | None = None,
    record: Path | None = None,
    force: bool = False,
    **settings: "Unpack[PlaySettings]",
) -> Scores:
    """Has each player play `n` games, on the boards that `generate` gives for these arguments.

    Args:
        player: One player, several, or a dict of them by name; `"odds"` if there is no other. A
            player is `"random"`, `"hunt"`, `"parity"`, `"density"`, `"odds"`, `"best"`,
            `"informed"`, a `Batched`, or a function of a `View`. The function returns
            `y * width + x`, `(x, y)`, a reply such as `"I fire at B7."`, or a score for each cell.
            It is called on this thread.
        bot: One or more shell commands that play as `fleetgen play --bot` has them. Their scores
            come after those of the players. A dict names them.
        timeout: The seconds that a bot has for each answer; 10 by default.
        start: The number of the first game. With the same seed, each game is played as before.
        max_shots: A game fails if it is not won in this many shots; 50 for each cell by default.
        on_error: When a player fails in a game, or its function raises, `"stop"` ends the run.
            `"forfeit"` scores that game as a shot at every cell, and goes on.
        files: Datasets to play on, as `--from` does. Without `n`, every board is played. They
            are read as `open` reads them.
        record: A `.jsonl` file that keeps every game, even if the run fails. `force` replaces one.
        threads: For the built-in players. They never change the scores.

    Raises:
        ValueError: The settings are wrong, or a player gave no cell of the board.

    An exception that ends the run after some games has their partial `Scores` in its attribute
    `scores`. That includes `KeyboardInterrupt`, and whatever a function raises.
    """
    games = {"n": n, "seed": seed, "start": start, "record": record, "force": force}
    limits = {"timeout": timeout, "max_shots": max_shots, "on_error": on_error}
    call = arguments.call(PlaySettings, settings, player=None, **games, **limits)
    players = [_entrant(name, one) for name, one in _named(player)]
    players += [{"name": name, "player": {"bot": command}} for name, command in _named(bot)]
    paths = [] if files is None else arguments.path_list(files)
    played = _native.play(players, paths, call)
    report = played["scores"]
    report["players"] = [
        Score(**score, shots=shots)
        for score, shots in zip(report["players"], played["shots"], strict=True)
    ]
    report["differences"] = [Difference(**difference) for difference in report["differences"]]
    scores = Scores(**report, svg=played["svg"])
    if played["failure"] is not None:
        vars(played["failure"])["scores"] = scores
        raise played["failure"]
    return scores


def _named(given: Any) -> list[tuple[str | None, Any]]:
    """One player or several, each with the name that it was given."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        return [(str(name), one) for name, one in given.items()]
    is_one = isinstance(given, str | Batched) or callable(given)
    return [(None, one) for one in ([given] if is_one else given)]


def _entrant(name: str | None, player: Player) -> dict[str, Any]:
    if isinstance(player, str):
        return {"name": name, "player": player}
    if isinstance(player, Batched):
        guest = {"function": player._choose, "batch": player.size}
        return {"name": name or _name_of(player.function), "player": guest}
    if not callable(player):
        raise TypeError(f"a player is a name or a function, not {type(player).__name__}")

    def choose(native: _native.View, game: int) -> int | str:
        move = player(View(native, game))
        # A cell is one number or two, so any more are scores.
        if getattr(move, "ndim", 0) > 0 and np.size(scores := np.asarray(move)) > 2:
            seen = native.seen()
            if scores.size == seen.size:
                return int(best_open(scores.reshape(1, -1), seen[None])[0])
        return given_cell(move)

    return {"name": name or _name_of(player), "player": {"function": choose, "batch": None}}


def _name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", type(function).__name__)
