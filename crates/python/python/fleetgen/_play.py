"""Players, scored on the same boards."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from . import _arguments as arguments
from . import _native
from ._arguments import Count, Fleet, Label, Pairs, Path, Paths, Rules, Size
from ._game import Cell, View, given_cell

Player = str | Callable[[View], Cell]


@dataclass(frozen=True)
class Score:
    """A player's `mean` shots to win, and its standard `error`, which one game does not have.

    `histogram[k]` is the number of games that were won in exactly `k` shots.
    """

    name: str
    mean: float
    error: float | None
    histogram: list[int] = field(repr=False)


@dataclass(frozen=True)
class Difference:
    """How many more shots `player` took than the earlier `against`, board by board."""

    player: str
    against: str
    mean: float
    error: float | None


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


def play(
    n: Count | None = None,
    player: Player | Iterable[Player] | None = None,
    *,
    bot: str | Iterable[str] | None = None,
    timeout: float | None = None,
    seed: SupportsIndex | None = None,
    rules: Rules = None,
    size: Size = None,
    fleet: Fleet = None,
    spacing: str | None = None,
    announce: str = "names",
    split: str | None = None,
    files: Paths | None = None,
    water: Label = None,
    pairs: Pairs = None,
    field: str | None = None,
    guess: bool = False,
    record: Path | None = None,
    force: bool = False,
    threads: int | None = None,
) -> Scores:
    """Has each player play `n` games, on the boards that `generate` gives for these arguments.

    Args:
        player: One player or several; `"odds"` if there is no other. A player is `"random"`,
            `"hunt"`, `"parity"`, `"density"`, `"odds"`, `"best"`, or a function from a `View` to a
            cell: `y * width + x`, `(x, y)` or `"B7"`. A function is called on this thread, game
            after game, and whatever it raises ends the run.
        bot: One or more shell commands that play as `fleetgen play --bot` has them. Their scores
            come after those of the players.
        timeout: The seconds that a bot has for each answer; 10 by default.
        files: Datasets to play on, as `--from` does. Without `n`, every board is played. `water`,
            `pairs`, `field` and `guess` are as for `open`.
        record: A `.jsonl` file that keeps every game. `force` replaces one that is there.
        threads: For the built-in players. They never change the scores.

    Raises:
        ValueError: The settings are wrong, or a player gave no cell of the board.
    """
    call = arguments.call({**locals(), "player": None})
    players = [_entrant(one) for one in _listed(player)]
    players += [{"bot": command} for command in _listed(bot)]
    paths = [] if files is None else arguments.path_list(files)
    played = arguments.warned(_native.play(players, paths, call))
    scores = json.loads(played["scores"])
    scores["players"] = [Score(**score) for score in scores["players"]]
    scores["differences"] = [Difference(**difference) for difference in scores["differences"]]
    return Scores(**scores, svg=played["svg"])


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if isinstance(given, str) or callable(given) else list(given)


def _entrant(player: Player) -> dict[str, Any]:
    if isinstance(player, str):
        return {"player": player}
    if not callable(player):
        raise TypeError(f"a player is a name or a function, not {type(player).__name__}")

    def choose(view: _native.View, game: int) -> int | str:
        return given_cell(player(View(view, game)))

    return {"name": getattr(player, "__name__", type(player).__name__), "function": choose}
