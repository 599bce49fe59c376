from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from ._arguments import Call

_Path = str | PathLike[str]

VERSION: str

class _Settled(TypedDict):
    rules: str
    shots: str
    seed: int
    start: int

class _Written(TypedDict):
    files: list[Path]
    boards: int
    bytes: int
    seed: int

class _Sampled(TypedDict):
    cells: NDArray[np.uint8]
    height: int
    width: int
    notes: list[str]

class Stream:
    def __new__(cls, arguments: Call) -> Stream: ...
    def length(self, arguments: Call) -> int: ...
    def fill(
        self, seed: int, start: int, cells: NDArray[np.uint8], threads: int | None
    ) -> None: ...

def settle(arguments: Call) -> _Settled: ...
def notes(arguments: Call) -> list[str]: ...
def count(arguments: Call) -> int: ...
def heatmap(arguments: Call) -> str: ...
def shard_path(path: _Path, number: int, of: int) -> Path: ...
def write(arguments: Call, is_cancelled: Callable[[], bool] | None = None) -> _Written: ...
def sample(paths: list[_Path], arguments: Call) -> _Sampled: ...
