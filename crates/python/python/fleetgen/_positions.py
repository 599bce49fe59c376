"""Positions to train on, computed on demand."""

import functools
import json
import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._indexing import batch_slices, select
from ._settings import Count, PositionSettings

if TYPE_CHECKING:
    from typing_extensions import Unpack

Columns = dict[str, NDArray[Any]]


# A stream may hold large tables, so each process keeps only its latest few.
@functools.lru_cache(maxsize=4)
def _stream(settings: str) -> _native.PositionStream:
    return _native.PositionStream(arguments.Call(json.loads(settings), {}))


class Positions:
    """The positions of one seed as a read-only sequence, with no storage.

    Position `i` is record `i` of `fleetgen positions` with the same settings. An index gives a
    dict of arrays, and a slice or a list of indices gives the same with one more axis in front:

    | Key | Type and shape | Value |
    |---|---|---|
    | `index` | `uint64` | The record's number |
    | `shots` | `int16` (cells,) | The cells fired at, each `y * width + x`, and then -1 |
    | `seen` | `uint8` (height, width) | 0 not shot, 1 miss, 2 hit, 3 a hit announced as sinking |
    | `sunk` | `int16` (ships,) | What was announced at each sinking, and then -1 |
    | `board` | `uint8` (height, width) | The true board |
    | `odds` | `float32` (height, width) | With `odds`: each cell's exact chance of a ship |
    | `prompt` | `object`, a `str` | With `prompt`: the position as a question |

    It pickles as its settings. It takes `seed`, `split`, `start`, `threads`, `announce` and the
    rules as `Dataset` does.

    Args:
        player: Who fires: `"random"`, `"hunt"`, `"parity"`, `"density"`, `"odds"` or `"best"`.
            The default is `"hunt"`.
        odds: Whether each position has its exact odds.
        prompt: Whether each position has a prompt for a language model. `judge` grades replies.

    Raises:
        ValueError: The settings are wrong, or exact odds are past the budget.
    """

    # A stored pickle may lack this attribute.
    _prompt = False

    def __init__(self, n: Count, **settings: "Unpack[PositionSettings]") -> None:
        threads = settings.setdefault("threads", 1)
        call = arguments.call(PositionSettings, settings, n=n)
        settled = _native.settle(call)
        # Stored pickles have these attributes, so their names and their shapes must stay.
        game = {
            "rules": settled["rules"],
            "announce": settled["announce"],
            "prior": settled["prior"],
        }
        kind = {name: call.values[name] for name in ("split", "player", "odds", "prompt")}
        self._settings = json.dumps(game | kind)
        self._odds = bool(settings.get("odds"))
        self._prompt = bool(settings.get("prompt"))
        self._start = settled["start"]
        self._threads = None if threads is None else operator.index(threads)
        self._length = _stream(self._settings).length(call)
        self.seed: int = settled["seed"]
        """The seed, given or drawn."""
        self.rules: dict[str, Any] = settled["rules"]
        """The rules as in a rules file."""

    @property
    def announce(self) -> str:
        """How much the defender tells."""
        return str(json.loads(self._settings)["announce"])

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<fleetgen.Positions of length {self._length}, seed {self.seed}>"

    def __getitem__(self, key: Any) -> Columns:
        if isinstance(key, str):
            raise TypeError(f"choose the positions first, as in positions[:1000][{key!r}]")
        selection = select(key, (self._length,))
        places = selection.places
        columns = self._empty(len(places))
        if isinstance(places, range) and places.step == 1:
            self._fill(places.start, columns)
        else:
            for row, place in enumerate(places):
                self._fill(place, {name: out[row : row + 1] for name, out in columns.items()})
        if not self._odds:
            del columns["odds"]
        return {name: column[selection.key] for name, column in columns.items()}

    def __iter__(self) -> Iterator[Columns]:
        for batch in self.batches(256):
            for row in range(len(batch["index"])):
                yield {name: column[row] for name, column in batch.items()}

    def batches(self, size: int, *, drop_last: bool = False) -> Iterator[Columns]:
        """The positions in order, `size` at a time. `drop_last` drops a last, shorter batch."""
        return (self[key] for key in batch_slices(self._length, size, drop_last))

    def _empty(self, rows: int) -> Columns:
        height = self.rules["height"]
        width = self.rules["width"]
        columns: Columns = {
            "index": np.empty(rows, np.uint64),
            "shots": np.empty((rows, height * width), np.int16),
            "seen": np.empty((rows, height, width), np.uint8),
            "sunk": np.empty((rows, len(self.rules["fleet"])), np.int16),
            "board": np.empty((rows, height, width), np.uint8),
            "odds": np.empty((rows, height, width if self._odds else 0), np.float32),
        }
        if self._prompt:
            columns["prompt"] = np.empty(rows, object)
        return columns

    def _fill(self, first: int, columns: Columns) -> None:
        start = self._start + first
        columns["index"][:] = np.arange(len(columns["index"]), dtype=np.uint64) + np.uint64(start)
        flat = {name: column.reshape(-1) for name, column in columns.items()}
        prompts = _stream(self._settings).fill(self.seed, start, flat, self._threads)
        if self._prompt:
            columns["prompt"][:] = prompts


def positions(n: Count, **settings: "Unpack[PositionSettings]") -> Columns:
    """A dict of arrays with a row for each of `n` positions.

    The keys and the arguments are those of `Positions`, which also keeps a drawn seed.
    """
    settings.setdefault("threads", None)
    return Positions(n, **settings)[:]
