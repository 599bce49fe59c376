"""Battleship boards by the billion: exactly uniform datasets and exact odds.

>>> import fleetgen
>>> fleetgen.generate(1000, seed=7).shape
(1000, 10, 10)
>>> fleetgen.count("classic")
30093975536

Long calls release the GIL and answer Ctrl-C. `fleetgen.dask` spreads work over a cluster, and
`fleetgen.gym` has environments for Gymnasium. `fleetgen.puzzle` has solitaire puzzles.
"""

from . import puzzle
from ._batched import Batched, Views
from ._commands import Forecast, Written, count, estimate, generate, write
from ._dataset import Dataset
from ._files import Files
from ._files import open as open
from ._fit import Fit, fit
from ._game import Answer, Game, View
from ._judge import Judgement, judge
from ._native import VERSION
from ._odds import Heatmap, heatmap, heatmaps
from ._play import Difference, Score, Scores, play
from ._position_files import PositionFiles, open_positions
from ._positions import Positions, positions
from ._reading import Converted, Verified, card, convert, sample, stats, verify
from ._stats import Repeats, Stats, Touching

__version__: str = VERSION

# `open` is left out, so that `from fleetgen import *` does not hide Python's own.
__all__ = [
    "Answer",
    "Batched",
    "Converted",
    "Dataset",
    "Difference",
    "Files",
    "Fit",
    "Forecast",
    "Game",
    "Heatmap",
    "Judgement",
    "PositionFiles",
    "Positions",
    "Repeats",
    "Score",
    "Scores",
    "Stats",
    "Touching",
    "Verified",
    "View",
    "Views",
    "Written",
    "card",
    "convert",
    "count",
    "estimate",
    "fit",
    "generate",
    "heatmap",
    "heatmaps",
    "judge",
    "open_positions",
    "play",
    "positions",
    "puzzle",
    "sample",
    "stats",
    "verify",
    "write",
]
