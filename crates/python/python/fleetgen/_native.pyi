from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Rules = tuple[str | None, str | None, str | None, str | None]
_Game = tuple[str, str]
_Draw = tuple[str, bool, bool]
_Path = str | PathLike[str]

VERSION: str

class Stream:
    def __new__(cls, game: _Game, draw: _Draw) -> Stream: ...
    def length(self, start: int, boards: int | None) -> int: ...
    def fill(
        self, seed: int, start: int, cells: NDArray[np.uint8], threads: int | None
    ) -> None: ...

def settle(rules: _Rules, text: str, file: _Path | None) -> _Game: ...
def draw_seed() -> int: ...
def parse_amount(text: str) -> int | None: ...
def count(game: _Game) -> int: ...
def heatmap(game: _Game) -> str: ...
def shard_path(path: _Path, number: int, of: int) -> Path: ...
def write(
    game: _Game, draw: _Draw, seed: int | None, start: int, boards: int | None, file: dict[str, Any]
) -> tuple[list[Path], int, int, int]: ...
def sample(
    paths: list[_Path],
    boards: int | None,
    seed: int,
    rules: _Rules,
    scan: bool,
    threads: int | None,
) -> tuple[NDArray[np.uint8], int, int, list[str]]: ...
