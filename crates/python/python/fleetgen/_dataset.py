"""A dataset that is computed on demand."""

import functools
import json
import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arguments as arguments
from . import _native
from ._indexing import batch_slices, select
from ._settings import Boards, Count, DatasetSettings

if TYPE_CHECKING:
    from typing_extensions import Unpack


# Tables can take a second and hundreds of megabytes, so each process keeps only its latest few.
@functools.lru_cache(maxsize=4)
def _stream(
    game: tuple[str, str],
    draw: tuple[str, bool, bool],
    announce: str,
    grid: str | None,
    split: str | None,
    prior: str | None,
) -> _native.Stream:
    rules, shots = game
    placement, unique, ordered = draw
    given = {"shots": shots.split("\n")} if grid is None else {"grid": json.loads(grid)}
    settled = {"rules": rules, "announce": announce, "prior": prior, **given}
    settled_draw = {"placement": placement, "unique": unique, "ordered": ordered, "split": split}
    return _native.Stream(arguments.Call({**settled, **settled_draw}, {}))


class Dataset:
    """The boards of one seed as a read-only sequence, with no storage.

    Board `i` is board `i` of `fleetgen generate` with the same settings, as a `uint8` array of
    shape (height, width): 0 for water, and 1 upward for the ships in fleet order. It takes the
    indices of a NumPy array, except a mask of boards. It pickles as its settings, and works in
    forked and spawned processes.

    Args:
        n: The number of boards, such as `1000` or `"30B"`; or `"all"` with `unique` or `ordered`.
        seed: From 0 to 2**64 - 1. Without one, a seed is drawn and kept in `seed`.
        rules: `"classic"`, `"russian"`, `"german"`, a rules file's path, or its JSON as a dict.
        size: `10`, or `(width, height)`. This and the next two override `rules`.
        fleet: `[5, 4, 3]`, lengths by name as `{"Carrier": 5}`, numbers of ships by length as
            `{3: 2, 2: 1}`, or text such as `"Carrier:5,4"`.
        spacing: `"touch"`, `"corners"` or `"apart"`.
        shots: A shot log, as lines such as `["B7 miss", "C3 hit"]`, as one text, or as a path.
            A line may be a tuple, such as `(1, 6, "miss")` with x first, or `("C3", "sunk", 2)`.
        grid: The shots where their order is not known: a path, a text of several lines, or an
            array. Its signs are `.` not shot, `o` miss, `x` hit and `s` each cell of a sunk ship,
            or a ship's name for a hit on it. Numbers are as in `seen`: 0 not shot, 1 miss, 2 hit,
            and 3 the one hit that sank a ship.
        legend: Other signs for the grid, such as `{-1: "miss", 1: "hit"}`, or `{3: "sunk"}` where
            each cell of a sunk ship has a 3.
        announce: `"hits"` if the defender never announces a sinking. Otherwise a hit says that
            its ship is afloat.
        where, columns, origin: For a table of shots: the rows to take, such as `{"game": 3}`; which
            column is which, such as `{"cell": "target"}`; and whether its numbers start at 0 or 1.
        prior: A weight for each cell, by which boards are drawn: `"flat"`, an array, a file, or the
            result of `fit`. A weight of 0 keeps ships off a cell.
        placement: `"uniform"`, or `"sequential"`, which is biased but copes with any rules.
        unique: Never repeat a board. Disjoint ranges of one seed then share no board.
        ordered: Give the boards in rank order.
        split: Only boards of `"train"`, `"validation"` or `"test"`, which hold 90%, 5% and 5% of
            all boards. They share none, even turned or mirrored, whatever their seeds.
        start: The index of the first board in the seed's stream.
        threads: For large slices: 1 by default, or None for all cores. The boards are the same.

    Raises:
        ValueError: The settings are wrong, or no board fits them.
    """

    dtype = np.dtype(np.uint8)
    ndim = 3

    # Stored pickles may lack these attributes.
    _announce = "names"
    _grid: str | None = None
    _split: str | None = None
    _prior: str | None = None

    def __init__(self, n: Count, **settings: "Unpack[DatasetSettings]") -> None:
        threads = settings.setdefault("threads", 1)
        call = arguments.call(DatasetSettings, settings, n=n)
        settled = _native.settle(call)
        # Stored pickles have these attributes, so their names and their shapes must stay.
        self._game = (json.dumps(settled["rules"]), "\n".join(settled["shots"]))
        placement = settings.get("placement", "uniform")
        self._draw = (placement, bool(settings.get("unique")), bool(settings.get("ordered")))
        self._announce = settled["announce"]
        self._grid = None if settled["grid"] is None else json.dumps(settled["grid"])
        self._split = settings.get("split")
        self._prior = None if settled["prior"] is None else json.dumps(settled["prior"])
        self._start = settled["start"]
        self._threads = None if threads is None else operator.index(threads)
        boards = self._stream().length(call)
        self.seed: int = settled["seed"]
        """The seed, given or drawn."""
        self.rules: dict[str, Any] = settled["rules"]
        """The rules as in a rules file. Ship `k` of its fleet has the value `k + 1`."""
        self.shape: tuple[int, int, int] = (boards, self.rules["height"], self.rules["width"])
        """The boards, the height and the width."""

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<fleetgen.Dataset of shape {self.shape}, seed {self.seed}>"

    def __getitem__(self, key: Any) -> Boards:
        selection = select(key, self.shape)
        places = selection.places
        if isinstance(places, range) and places.step == 1:
            boards = self._run(places.start, len(places))
        else:
            boards = self._take(places)
        part: Boards = boards[selection.key]
        return part

    def __iter__(self) -> Iterator[Boards]:
        for batch in self.batches(1024):
            yield from batch

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Boards:
        return np.asarray(self[:], dtype=dtype)

    def batches(self, size: int, *, drop_last: bool = False) -> Iterator[Boards]:
        """The boards in order, `size` at a time. `drop_last` leaves out a last, shorter batch."""
        return (self[key] for key in batch_slices(self.shape[0], size, drop_last))

    def _run(self, first: int, boards: int) -> Boards:
        out = np.empty((boards, *self.shape[1:]), np.uint8)
        self._fill(first, out)
        return out

    def _take(self, places: range | list[int]) -> Boards:
        out = np.empty((len(places), *self.shape[1:]), np.uint8)
        for board, place in zip(out, places, strict=True):
            self._fill(place, board)
        return out

    def _fill(self, first: int, out: Boards) -> None:
        self._stream().fill(self.seed, self._start + first, out.reshape(-1), self._threads)

    def _stream(self) -> _native.Stream:
        return _stream(self._game, self._draw, self._announce, self._grid, self._split, self._prior)
