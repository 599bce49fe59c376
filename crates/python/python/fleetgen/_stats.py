"""The result of `stats`. Its fields are the keys of `fleetgen stats --json`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Repeats:
    """The boards that are the same as an earlier one. Unless `exact`, `observed` is an estimate."""

    observed: int
    expected: float | None
    exact: bool


@dataclass(frozen=True)
class Touching:
    """The share of the boards on which some two ships meet at a side."""

    observed: float
    expected: float | None


@dataclass(frozen=True, eq=False)
class Stats:
    """A dataset beside uniform boards.

    `occupancy` and `expected` are each cell's share of boards with a ship, with shape (height,
    width). `orientation` and `positions` have a dictionary for each kind of ship. `uniform` is the
    verdict, and `furthest` names the measure that strays most. Everything expected is None for
    rules that can be neither counted nor sampled uniformly.
    """

    boards: int
    rules: dict[str, Any]
    prior: bool
    occupancy: NDArray[np.float64]
    expected: NDArray[np.float64] | None
    expected_exact: bool
    orientation: list[dict[str, Any]]
    positions: list[dict[str, Any]]
    repeats: Repeats
    touching: Touching | None
    uniform_p_value: float | None
    uniform: bool | None
    furthest: str | None

    @classmethod
    def from_json(cls, report: dict[str, Any]) -> "Stats":
        """Reads what `fleetgen stats --json` prints."""
        typed: dict[str, Any] = {
            "occupancy": np.array(report["occupancy"]),
            "expected": None if report["expected"] is None else np.array(report["expected"]),
            "repeats": Repeats(**report["repeats"]),
            "touching": None if report["touching"] is None else Touching(**report["touching"]),
        }
        return cls(**(report | typed))
