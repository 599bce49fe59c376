"""Battleship boards by the billion: exactly uniform datasets and exact odds.

>>> import fleetgen
>>> fleetgen.generate(1000, seed=7).shape
(1000, 10, 10)
>>> fleetgen.count("classic")
30093975536

Long calls release the GIL and answer Ctrl-C. `fleetgen.dask` spreads work over a cluster.
"""

from ._commands import Heatmap, Written, count, generate, heatmap, sample, write
from ._dataset import Dataset
from ._native import VERSION

__version__: str = VERSION
__all__ = ["Dataset", "Heatmap", "Written", "count", "generate", "heatmap", "sample", "write"]
