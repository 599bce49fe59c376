"""Python values as the text that the command line would get, so that both check them alike."""

import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native

Boards = NDArray[np.uint8]
Path = str | os.PathLike[str]
Count = SupportsIndex | float | str
Rules = Path | Mapping[str, Any] | None
Size = int | str | tuple[int, int] | None
Fleet = str | Sequence[int | str] | Mapping[str, int] | None
Shots = Path | Iterable[str] | None


def amount(n: Count) -> int | None:
    """A number of boards, or None for all of them."""
    return _native.parse_amount(str(int(n)) if isinstance(n, float) and n.is_integer() else str(n))


def whole(name: str, value: SupportsIndex, bits: int = 64) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**bits:
        raise ValueError(f"{name} is a whole number from 0 to {2**bits - 1}, not {number}")
    return number


def optional(name: str, value: SupportsIndex | None, bits: int = 32) -> int | None:
    return None if value is None else whole(name, value, bits)


def seed_or_drawn(seed: SupportsIndex | None) -> int:
    return _native.draw_seed() if seed is None else whole("seed", seed)


def rules_flags(
    rules: Rules, size: Size, fleet: Fleet, spacing: str | None
) -> tuple[str | None, str | None, str | None, str | None]:
    base = None
    if rules is not None:
        base = json.dumps(dict(rules)) if isinstance(rules, Mapping) else os.fspath(rules)
    sides = "x".join(map(str, size)) if isinstance(size, tuple | list) else size
    if isinstance(fleet, Mapping):
        fleet = [f"{name}:{length}" for name, length in fleet.items()]
    if fleet is not None and not isinstance(fleet, str):
        ships = [str(ship) for ship in fleet]
        if any("," in ship for ship in ships):
            raise ValueError('a name with a comma needs rules={"fleet": {name: length}}')
        fleet = ",".join(ships)
    return base, None if sides is None else str(sides), fleet, spacing


def game(
    rules: Rules, size: Size, fleet: Fleet, spacing: str | None, shots: Shots
) -> tuple[str, str]:
    """Checked rules and shots, in a form that needs no files."""
    flags = rules_flags(rules, size, fleet, spacing)
    if isinstance(shots, os.PathLike):
        return _native.settle(flags, "", shots)
    if isinstance(shots, str):
        # A shot is at least two words, so one word can only be the name of a file.
        is_file = os.path.exists(shots) or len(shots.replace(",", " ").split()) == 1
        return _native.settle(flags, "", shots) if is_file else _native.settle(flags, shots, None)
    return _native.settle(flags, "\n".join(line.rstrip("\r\n") for line in shots or ()), None)
