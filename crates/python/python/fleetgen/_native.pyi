from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict

from ._arguments import Call

_T = TypeVar("_T")
_Path = str | PathLike[str]

VERSION: str

class _Settled(TypedDict):
    rules: str
    shots: str
    grid: str | None
    announce: str
    seed: int
    start: int

class _Written(TypedDict):
    files: list[Path]
    boards: int
    bytes: int
    seed: int

class _Noted(TypedDict, Generic[_T]):
    value: _T
    notes: list[str]

class _Sampled(TypedDict):
    cells: NDArray[np.uint8]
    indices: list[int]

class _Read(TypedDict):
    cells: NDArray[np.uint8]
    rules: str

class _Converted(TypedDict):
    files: list[Path]
    boards: int
    bytes: int

class _Verified(TypedDict):
    files: list[Path]
    boards: int

class Reader:
    def __new__(cls, paths: list[_Path], arguments: Call) -> Reader: ...
    def read(self) -> NDArray[np.uint8] | None: ...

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
def heatmaps(games: list[Call], shared: Call) -> list[str]: ...
def shard_path(path: _Path, number: int, of: int) -> Path: ...
def write(arguments: Call, is_cancelled: Callable[[], bool] | None = None) -> _Written: ...
def estimate(arguments: Call) -> _Noted[str]: ...
def sample(paths: list[_Path], arguments: Call) -> _Noted[_Sampled]: ...
def read(paths: list[_Path], start: int, end: int, arguments: Call) -> _Noted[_Read]: ...
def length(paths: list[_Path], arguments: Call) -> int: ...
def convert(paths: list[_Path], arguments: Call) -> _Noted[_Converted]: ...
def verify(paths: list[_Path], arguments: Call) -> _Noted[_Verified]: ...
def stats(paths: list[_Path], arguments: Call) -> _Noted[str]: ...
def card(folder: _Path, arguments: Call) -> _Noted[str]: ...
