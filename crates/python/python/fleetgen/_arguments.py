"""Python arguments as values for the library's settings, which check them for every front end."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np

from . import _native
from ._settings import Path, Paths

# The arguments whose settings have other names.
_SETTINGS = {"n": "boards", "path": "output"}
_WHOLE_NUMBERS = {"seed", "start", "shards", "level", "threads", "max_shots"}
_SWITCHES = {
    *("unique", "ordered", "resume", "force", "scan", "guess"),
    *("exact", "ships", "positions", "odds", "prompt"),
}

# The meanings of the numbers of a grid, unless a legend gives others. They are those of `seen`.
_NUMBERS = {"0": "unknown", "1": "miss", "2": "hit", "3": "sinking"}


@dataclass(frozen=True)
class Call:
    """The arguments of a call: plain values by setting, and the paths of files."""

    values: dict[str, Any]
    paths: dict[str, Path]


def call(accepted: type, keywords: Mapping[str, Any], **named: Any) -> Call:
    """Converts the arguments of a public function, and warns of any that are doubtful.

    Advice in an error names only these arguments, so those that are None belong here too.

    Args:
        accepted: The class in `_settings` that lists the keywords that the function takes.
        keywords: Those of them that were given.
        named: The function's other arguments that are settings.
    """
    known = dict.fromkeys(accepted.__annotations__)
    for name in keywords.keys() - known.keys():
        choices = ", ".join(sorted(known))
        raise TypeError(f"unexpected keyword argument {name!r}; the keywords include {choices}")
    values: dict[str, Any] = {}
    paths: dict[str, Path] = {}
    for name, value in {**known, **keywords, **named}.items():
        setting = _SETTINGS.get(name, name)
        if value is None:
            values[setting] = None
        elif _is_path(setting, value):
            paths[setting] = value
        elif setting in _SWITCHES:
            values[setting] = bool(value)
        elif setting in _WHOLE_NUMBERS:
            values[setting] = _plain(name, operator.index(value))
        elif setting in ("prior", "occupancy"):
            values[setting] = _plain(
                name, np.asarray(value) if hasattr(value, "__array__") else value
            )
        elif setting == "shots":
            values[setting] = _shot_log(value)
        else:
            values[setting] = _plain(name, value)
    if isinstance(values.get("grid"), list):
        values["legend"] = _with_numbers(values.get("legend"))
    converted = Call(values, paths)
    for note in _native.notes(converted):
        warnings.warn(note, stacklevel=3)
    return converted


def path_list(files: Paths) -> list[Path]:
    """One file or folder, or several, as a list."""
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not paths:
        raise ValueError("there are no files to read")
    return paths


def _is_path(setting: str, value: Any) -> bool:
    if setting in ("output", "record"):
        return True
    if setting in ("prior", "occupancy"):
        return isinstance(value, str | os.PathLike)
    if setting not in ("rules", "shots", "grid"):
        return False
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    if setting == "rules":
        return not value.startswith("{")
    if setting == "grid":
        return "\n" not in value
    # A shot is at least two words, so one word can only be the name of a file.
    return os.path.exists(value) or len(value.replace(",", " ").split()) == 1


def _shot_log(shots: Any) -> str:
    if isinstance(shots, str):
        return shots
    expected = 'shots is a path, a text, or lines such as ["B7 miss", "C3 hit"]'
    if isinstance(shots, bytes | Mapping) or not isinstance(shots, Iterable):
        raise TypeError(f"{expected}, not {type(shots).__name__}")
    lines = []
    for line in shots:
        if isinstance(line, tuple | list) and _is_shot(line):
            line = _shot_line(line)
        if not isinstance(line, str):
            raise TypeError(f"{expected}; one of its items is {line!r}")
        lines.append(line.rstrip("\r\n"))
    return "\n".join(lines)


def _is_shot(parts: Sequence[Any]) -> bool:
    return len(parts) >= 2 and any(isinstance(part, str | bool | np.bool_) for part in parts[1:])


def _shot_line(parts: Sequence[Any]) -> str:
    """A shot such as `("B7", "miss")`, `(1, 6, True)` or `((1, 6), "sunk", "Cruiser")` as text."""
    cell, *answer = _plain("shots", parts)
    if isinstance(cell, int):
        cell = [cell, answer.pop(0)]
    if isinstance(cell, list):
        cell = ",".join(map(str, cell))
    if isinstance(answer[0], bool):
        answer[0] = "hit" if answer[0] else "miss"
    return " ".join(str(part) for part in [cell, *answer] if part is not None)


def _with_numbers(legend: str | dict[str, str] | None) -> str | dict[str, str]:
    if isinstance(legend, str):
        return ",".join([*(f"{sign}={meaning}" for sign, meaning in _NUMBERS.items()), legend])
    return _NUMBERS | (legend or {})


def _plain(name: str, value: Any) -> Any:
    """A value of the types that JSON has."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | float) and not -(2**63) <= value < 2**64:
        # The library refuses such a number, or NaN, by its text.
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(name, item) for key, item in value.items()}
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [_plain(name, item) for item in value]
    if name == "n":
        return str(value)
    raise TypeError(f"{name} takes no {type(value).__name__}")
