"""Players, scored on the same boards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _arguments as arguments
from . import _native
from ._game import Cell, View, given_cell
from ._settings import Count, Path, Paths, PlaySettings

if TYPE_CHECKING:
    from typing_extensions import Unpack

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
    partial: bool = False


def play(
    n: Count | None = None,
    player: Player | Iterable[Player] | None = None,
    *,
    bot: str | Iterable[str] | None = None,
    timeout: float | None = None,
    seed: SupportsIndex | None = None,
    files: Paths | None = None,
    record: Path | None = None,
    force: bool = False,
    **settings: "Unpack[PlaySettings]",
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
        files: Datasets to play on, as `--from` does. Without `n`, every board is played. They
            are read as `open` reads them.
        record: A `.jsonl` file that keeps every game, even if the run fails. `force` replaces one.
        threads: For the built-in players. They never change the scores.

    Raises:
        ValueError: The settings are wrong, or a player gave no cell of the board.

    An exception that ends the run after some games has their partial `Scores` in its attribute
    `scores`. That includes `KeyboardInterrupt`, and whatever a function raises.
    """
    own = {"n": n, "timeout": timeout, "seed": seed, "record": record, "force": force}
    call = arguments.call(PlaySettings, settings, player=None, **own)
    players = [_entrant(one) for one in _listed(player)]
    players += [{"bot": command} for command in _listed(bot)]
    paths = [] if files is None else arguments.path_list(files)
    played = _native.play(players, paths, call)
    report = played["scores"]
    report["players"] = [Score(**score) for score in report["players"]]
    report["differences"] = [Difference(**difference) for difference in report["differences"]]
    scores = Scores(**report, svg=played["svg"])
    if played["failure"] is not None:
        vars(played["failure"])["scores"] = scores
        raise played["failure"]
    return scores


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
