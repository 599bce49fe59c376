"""Solitaire Battleships: make, read, solve and explain puzzles, and judge answers.

A puzzle or a report is a plain dict, the same as its line of JSON from `fleetgen puzzle`.

>>> from fleetgen import puzzle
>>> [made] = puzzle.generate(1, size=6, difficulty="hard", seed=7)
>>> puzzle.explain(made)["difficulty"]
'hard'
>>> puzzle.check(made, "I think it is:\\n" + "\\n".join(made["solution"]))["correct"]
True

`solve`, `explain` and `check` take one puzzle and give one report. Given a list of puzzles, or any
other iterable, they work in parallel and give a list.
"""

import enum
import json
import math
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypedDict, overload

import numpy as np

from . import _native
from ._arguments import call
from ._commands import Written
from ._puzzle_types import Checked, Difficulty, Explained, Puzzle, Solved, Step
from ._settings import Count, Path, Paths

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _PuzzleBatch, _PuzzlePlan

__all__ = [
    "Checked",
    "Difficulty",
    "Explained",
    "Puzzle",
    "Solved",
    "Step",
    "check",
    "explain",
    "generate",
    "prompt",
    "read",
    "solve",
    "write",
]

# One puzzle: its dict, or anything from which `read` gets exactly one.
One = Mapping[str, Any] | Path


class _Stored(enum.Enum):
    """The default answer. It cannot be None, which is what a model that failed to reply gives."""

    ANSWER = enum.auto()


class _SeriesSettings(TypedDict, total=False):
    seed: int | None
    start: Count
    threads: int | None


class _PuzzleSettings(_SeriesSettings, total=False):
    size: int | str | tuple[int, int]
    fleet: str | Iterable[int] | None
    difficulty: Difficulty | str
    hidden_counts: int | bool
    unique: bool
    prompt: bool


def generate(n: Count = 1, **settings: "Unpack[_PuzzleSettings]") -> list[Puzzle]:
    """Puzzles `start` to `start + n - 1` of a seed, each with one solution and no spare hint.

    `size` is a side, or width and height, by default 10. `difficulty` is by default "medium".
    `fleet` is the lengths of the ships, by default the usual ones for the size.
    `hidden_counts` hides that many counts, or a quarter of them if it is True.
    Without a `seed` one is drawn, and each `id` shows it. `unique` makes no two alike, even rotated
    or mirrored. `prompt` adds the text of `fleetgen.puzzle.prompt` to each.

    Raises:
        ValueError: The settings are wrong, or there are too few such puzzles.
    """
    plan, others = _plan(settings)
    lines = _native.generate_puzzles(plan, _spelled(n), call(_SeriesSettings, others))
    return [json.loads(line) for line in lines]


def write(
    path: Path,
    n: Count,
    *,
    container: str | None = None,
    shard: tuple[int, int] | str | None = None,
    shards: int | None = None,
    resume: bool = False,
    force: bool = False,
    **settings: "Unpack[_PuzzleSettings]",
) -> Written:
    """Writes the puzzles of `generate` as `.jsonl`, `.jsonl.gz`, `.jsonl.zst` or `.parquet`.

    The arguments up to `force`, and the exceptions, are those of `fleetgen.write`.
    """
    plan, others = _plan(settings)
    files = {"container": container, "shard": shard, "shards": shards}
    arguments = call(_SeriesSettings, others, path=path, n=n, resume=resume, force=force, **files)
    return Written(**_native.write_puzzles(plan, arguments))


def _plan(settings: Mapping[str, Any]) -> tuple["_PuzzlePlan", dict[str, Any]]:
    """The settings that say what the puzzles are like, and all the others."""
    others = dict(settings)
    fleet = others.pop("fleet", None)
    hidden = others.pop("hidden_counts", 0)
    plan: _PuzzlePlan = {
        "size": _spelled(others.pop("size", 10), "x"),
        "fleet": None if fleet is None else _spelled(fleet),
        "difficulty": others.pop("difficulty", "medium"),
        "hidden_counts": None if hidden is True else _natural("hidden_counts", hidden or 0),
        "unique": bool(others.pop("unique", False)),
        "prompt": bool(others.pop("prompt", False)),
    }
    return plan, others


def read(source: Paths) -> list[Puzzle]:
    """Every puzzle of a file, of a text, or of several, in any format that the commands read.

    A string is a text if it has a line break or is JSON, a puzz.link address or a game ID.
    Otherwise it is the name of a file, which may be compressed.

    Raises:
        ValueError: A puzzle is malformed, or there is none. The message names the line.
        OSError: A file cannot be read.
    """
    sources = [source] if isinstance(source, str | os.PathLike) else source
    return [json.loads(line) for one in sources for line in _lines(one)]


@overload
def solve(  # type: ignore[overload-overlap]
    puzzles: One, *, count: bool = ..., time_limit: float | None = ..., threads: int | None = ...
) -> Solved: ...
@overload
def solve(
    puzzles: Iterable[One],
    *,
    count: bool = ...,
    time_limit: float | None = ...,
    threads: int | None = ...,
) -> list[Solved]: ...
def solve(
    puzzles: One | Iterable[One],
    *,
    count: bool = False,
    time_limit: float | None = 60,
    threads: int | None = None,
) -> Any:
    """Whether a puzzle has no solution, one or several, and one of them.

    Several are given as 2, unless `count` asks for them all. After `time_limit` seconds on one
    puzzle, its `solutions` is None.

    Raises:
        ValueError: A puzzle is malformed.
    """
    batch = _batch(_dicts(puzzles), time_limit, threads=threads)
    return _reports(puzzles, _native.solve_puzzles(batch, bool(count)))


@overload
def explain(  # type: ignore[overload-overlap]
    puzzles: One, *, time_limit: float | None = ..., threads: int | None = ...
) -> Explained: ...
@overload
def explain(
    puzzles: Iterable[One], *, time_limit: float | None = ..., threads: int | None = ...
) -> list[Explained]: ...
def explain(
    puzzles: One | Iterable[One], *, time_limit: float | None = 60, threads: int | None = None
) -> Any:
    """The steps by which a person would solve a puzzle, and its grade.

    A puzzle without exactly one solution gets an `error` in place of them.

    Raises:
        ValueError: A puzzle is malformed.
    """
    batch = _batch(_dicts(puzzles), time_limit, threads=threads)
    return _reports(puzzles, _native.explain_puzzles(batch))


@overload
def check(  # type: ignore[overload-overlap]
    puzzles: One, answer: object = ..., *, field: str | None = ..., threads: int | None = ...
) -> Checked: ...
@overload
def check(
    puzzles: Iterable[One],
    answer: Iterable[object] = ...,
    *,
    field: str | None = ...,
    threads: int | None = ...,
) -> list[Checked]: ...
def check(
    puzzles: One | Iterable[One],
    answer: object = _Stored.ANSWER,
    *,
    field: str | None = None,
    threads: int | None = None,
) -> Any:
    """Judges an answer by the rules, so that any solution of the puzzle is correct.

    An answer is a text, in which the last grid counts; or rows of `#` and `.`; or an array of 0
    and 1. None is a wrong answer. For a list of puzzles, give a list with an answer for each. With
    no `answer` given, each puzzle's own key `field` is judged, which by default is "answer". A
    puzzle without that key is wrong. `field="solution"` checks the stored solutions.

    Raises:
        ValueError: A puzzle is malformed, or the puzzles and the answers differ in number. Or no
            puzzle has the key to judge, or no `field` is given and another key may hold the answer.
    """
    dicts = _dicts(puzzles)
    if answer is not _Stored.ANSWER:
        if field is not None:
            raise TypeError("give either the answers or the field that holds them, not both")
        field = "answer"
        answers = [answer] if _is_one(puzzles) else _one_each(answer, len(dicts))
        dicts = [{**one, field: given} for one, given in zip(dicts, answers, strict=True)]
    return _reports(
        puzzles, _native.check_puzzles(_batch(dicts, None, threads=threads, field=field))
    )


def prompt(puzzle: One) -> str:
    """A text that states the rules, the puzzle, and the form of answer that `check` reads."""
    return _native.prompt_puzzles(_batch([_dict(puzzle)], None, threads=1))[0]


def _spelled(value: object, between: str = ",") -> str:
    """A number, or a list of them, as it is typed on the command line."""
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable):
        return between.join(_spelled(item) for item in value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _natural(name: str, value: SupportsIndex) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**32:
        raise ValueError(f"{name} cannot be {number}")
    return number


def _lines(source: Path) -> list[str]:
    is_text = isinstance(source, str) and (
        "\n" in source or source.startswith(("{", "[", "pzprv3"))
    )
    if is_text and not os.path.exists(source):
        return _native.read_puzzles(None, str(source))
    # Here `-` is a file like any other, and not standard input.
    return _native.read_puzzles("./-" if os.fspath(source) == "-" else source, "")


def _is_one(puzzles: object) -> bool:
    return isinstance(puzzles, Mapping | str | os.PathLike)


def _dict(puzzle: object) -> Mapping[str, Any]:
    if isinstance(puzzle, Mapping):
        return puzzle
    if not isinstance(puzzle, str | os.PathLike):
        raise TypeError(f"a puzzle is a dict, a text or a path, not {type(puzzle).__name__}")
    found = read(puzzle)
    if len(found) > 1:
        raise ValueError(f"this holds {len(found)} puzzles; pass the list that read() gives for it")
    return found[0]


def _dicts(puzzles: One | Iterable[One]) -> list[Mapping[str, Any]]:
    if _is_one(puzzles) or not isinstance(puzzles, Iterable):
        return [_dict(puzzles)]
    return [_dict(one) for one in puzzles]


def _one_each(answers: object, puzzles: int) -> Sequence[object]:
    if isinstance(answers, str) or not isinstance(answers, Iterable):
        raise TypeError("for a list of puzzles, give a list with an answer for each")
    listed = list(answers)
    if len(listed) != puzzles:
        raise ValueError(f"there are {puzzles} puzzles and {len(listed)} answers")
    return listed


def _jsonable(value: Any) -> Any:
    """Converts a value to JSON types. A data frame gives arrays, and NaN for a missing value."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, str):
        # A reply that was cut short may end in half of a surrogate pair.
        return value.encode(errors="replace").decode()
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, Mapping):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    return value


def _batch(
    puzzles: list[Mapping[str, Any]], time_limit: float | None, **named: Any
) -> "_PuzzleBatch":
    return {
        # A column of the user's own may hold anything, such as a date.
        "puzzles": [json.dumps(_jsonable(one), default=str) for one in puzzles],
        "time_limit": time_limit,
        "arguments": call(_SeriesSettings, {}, **named),
    }


def _reports(puzzles: object, lines: list[str]) -> Any:
    reports = [json.loads(line) for line in lines]
    return reports[0] if _is_one(puzzles) else reports
