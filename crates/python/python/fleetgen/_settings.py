"""The keyword arguments that the functions share, with their types.

`Dataset` describes those that choose boards, and `open` those that read files. An argument that
is left out, or is None, has its default.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Boards = NDArray[np.uint8]
Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Count = SupportsIndex | float | str
Rules = Path | Mapping[str, Any] | None
Size = int | str | tuple[int, int] | None
Fleet = str | Sequence[int | str] | Mapping[str, int] | Mapping[int, int] | None
Shots = Path | Iterable[str | Sequence[Any]] | None
Grid = Path | NDArray[Any] | Sequence[str] | Sequence[Sequence[Any]] | None
NumberGrid = Path | ArrayLike | None


class RuleParts(TypedDict, total=False):
    """The parts of the rules, which override `rules`."""

    size: Size
    fleet: Fleet
    spacing: str | None


class RulesSettings(RuleParts, total=False):
    """The rules."""

    rules: Rules


class TableHints(TypedDict, total=False):
    """What a table of shots or of boards may leave open."""

    where: str | Sequence[str] | Mapping[str, Any] | None
    columns: str | Mapping[str, str] | None
    origin: int | None


class PriorSetting(TypedDict, total=False):
    """The weights of the cells: `"flat"`, a file, an array, or the result of `fit`."""

    prior: NumberGrid


class GameHints(RuleParts, TableHints, PriorSetting, total=False):
    """How shots are read."""

    legend: str | Mapping[str, str] | Mapping[int, str] | None
    announce: str | None


class GameSettings(GameHints, total=False):
    """The shots that boards must fit."""

    shots: Shots
    grid: Grid


class StreamSettings(RulesSettings, PriorSetting, total=False):
    """Which records of which seed."""

    seed: SupportsIndex | None
    split: str | None
    start: SupportsIndex
    threads: int | None


class DatasetSettings(StreamSettings, GameSettings, total=False):
    """The arguments of `Dataset`."""

    placement: str
    unique: bool
    ordered: bool


class PositionSettings(StreamSettings, total=False):
    """The arguments of `Positions`."""

    player: str | None
    odds: bool
    prompt: bool
    announce: str | None


class RunSettings(DatasetSettings, PositionSettings, total=False):
    """The arguments of `estimate`, and most of those of `write`."""

    positions: bool
    format: str
    container: str | None
    level: int | None
    shard: tuple[int, int] | str | None
    shards: int | None


class FileSettings(RulesSettings, TableHints, total=False):
    """How files are read."""

    water: str | int | float | None
    pairs: str | tuple[str, str] | None
    field: str | None
    threads: int | None


class StatsSettings(FileSettings, PriorSetting, total=False):
    """The arguments of `stats`."""


class FitSettings(FileSettings, total=False):
    """How `fit` reads files."""

    split: str | None


class PlaySettings(FileSettings, PriorSetting, total=False):
    """How files are read for their boards, and which of those are played."""

    guess: bool
    split: str | None
    announce: str | None


class JudgeSettings(RulesSettings, total=False):
    """How positions and their answers are read."""

    announce: str | None
    field: str | None
    threads: int | None


class EnvironmentSettings(RulesSettings, PriorSetting, total=False):
    """The arguments of the environments for Gymnasium."""

    announce: str | None
    split: str | None
    files: Paths | None


class CopySettings(PlaySettings, GameSettings, total=False):
    """How files are read for their boards, and which of those are kept."""
