"""The dicts of `fleetgen.puzzle`. Each is a line of JSON of one of the commands."""

from typing import Literal, TypedDict

Difficulty = Literal["easy", "medium", "hard", "expert"]


class _Clues(TypedDict):
    id: str
    width: int
    height: int
    fleet: list[int]
    rows: list[int | None]
    cols: list[int | None]
    hints: list[list[int | str]]


class Puzzle(_Clues, total=False):
    """A puzzle. A hidden count is None, and a hint is `[row, col, part]`, counted from 0.

    One that was generated has its `solution` as rows of `#` and `.`, and its `difficulty`. One that
    was read keeps whatever other keys it had.
    """

    solution: list[str]
    solutions: int
    difficulty: Difficulty
    prompt: str
    answer: str | list[str] | None


class Solved(TypedDict):
    """The number of `solutions`, and one of them. It is None if the time ran out."""

    id: str
    solutions: int | None
    solution: list[str] | None
    verdict: str


class Step(TypedDict):
    """A deduction. It settles `cells`, each `[row, col, "ship" or "water"]`.

    `trial` has the steps that lead from a failed assumption to its contradiction.
    """

    technique: str
    difficulty: Difficulty
    cells: list[list[int | str]]
    text: str
    trial: list["Step"]


class _Steps(TypedDict):
    id: str
    difficulty: Difficulty | None
    steps: list[Step]


class Explained(_Steps, total=False):
    """The grade and the steps of a puzzle, or an `error` if it has not exactly one solution."""

    error: str


class Checked(TypedDict):
    """Whether an answer is `correct`, and a sentence in `faults` for each rule that it breaks."""

    id: str
    correct: bool
    faults: list[str]
