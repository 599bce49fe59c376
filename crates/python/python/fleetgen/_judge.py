"""A model's answers to positions, judged by the exact odds."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arguments as arguments
from . import _native
from ._positions import Positions
from ._settings import JudgeSettings, Paths

if TYPE_CHECKING:
    from typing_extensions import Unpack

Position = Mapping[str, Any]
GivenPositions = Position | Iterable[Position]

_KEYS = ("index", "shots", "seen", "sunk", "board", "odds", "prompt", "rules", "announce")


@dataclass(frozen=True)
class Judgement:
    """The grade of one answer. The fields are the keys of `fleetgen judge --json`.

    `cell` is a name such as `"B7"`, or None if the answer chose no cell of the board. The move is
    `legal` if that cell had not been shot. `chance` is its exact chance of a hit, and 0 for an
    illegal move. `best_shot` has the greatest chance, `best_chance`.
    """

    index: int
    cell: str | None
    legal: bool
    hit: bool
    chance: float
    best_chance: float
    best_shot: str | None


def judge(
    positions: GivenPositions | Paths,
    answers: Iterable[Any] | None = None,
    **settings: "Unpack[JudgeSettings]",
) -> list[Judgement]:
    """Judges the answer to each position. A missing or unreadable answer is illegal.

    Args:
        positions: Dicts with the keys of `fleetgen positions`, a batch from `positions`, a
            `Positions`, or files.
        answers: The model's reply to each position, or a cell's number. Without these, each
            position has its answer under the key `answer`, or the one that `field` names.
        rules, size, fleet, spacing, announce: Needed only if neither a prompt nor a manifest
            states them, and they are not the defaults.

    Raises:
        ValueError: A position does not fit the rules, or none has an answer.
    """
    call = arguments.call(JudgeSettings, settings)
    given: Any = [positions] if isinstance(positions, str | os.PathLike) else positions
    if isinstance(given, list | tuple) and given and isinstance(given[0], str | os.PathLike):
        if answers is not None:
            raise ValueError("files hold their own answers; give answers only with dicts")
        return [Judgement(**one) for one in _native.judge_files(list(given), call)]
    field = settings.get("field") or "answer"
    rows = plain_positions(given, field)
    if answers is not None:
        replies = [answers] if isinstance(answers, str) else list(answers)
        if len(replies) != len(rows):
            raise ValueError(f"there are {len(replies)} answers for {len(rows)} positions")
        for row, reply in zip(rows, replies, strict=True):
            row[field] = _plain(reply)
    return [Judgement(**one) for one in _native.judge(rows, call)]


def plain_positions(positions: GivenPositions, field: str | None = None) -> list[dict[str, Any]]:
    """One position, several, or a batch of columns, as dicts of the types that JSON has.

    A key that is not read keeps its name, for messages, and loses its value.
    """
    if isinstance(positions, Positions):
        terms = {"rules": positions.rules, "announce": positions.announce}
        positions = [position | terms for position in positions]
    elif isinstance(positions, Mapping):
        # A batch has a list of shots for each position, where one position has a list of numbers.
        shots = positions.get("shots", [])
        if (len(shots) > 0 and np.ndim(shots[0]) > 0) or getattr(shots, "ndim", 1) > 1:
            columns = {key: column for key, column in positions.items() if key in (*_KEYS, field)}
            positions = [
                dict.fromkeys(positions) | dict(zip(columns, row, strict=True))
                for row in zip(*columns.values(), strict=True)
            ]
        else:
            positions = [positions]
    return [
        {str(key): _plain(value) if key in (*_KEYS, field) else None for key, value in one.items()}
        for one in positions
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value
