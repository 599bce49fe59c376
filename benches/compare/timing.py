"""Running commands, and printing a table of what they took."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def run(line: str) -> Run:
    """Runs a shell line in the current folder. The memory is that of its largest process."""
    command = ["time", "-o", "memory", "-f", "%M", "bash", "-e", "-o", "pipefail", "-c", line]
    # Deleting the output of the round before is no part of this one.
    for name in re.findall(r" -o ([\w.]+)$", line) if "generate" in line else []:
        Path(name).unlink(missing_ok=True)
    os.sync()
    started = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return Run(time.perf_counter() - started, int(Path("memory").read_text()) / 1000, output)


def typical(*lines: str, rounds: int = 3) -> list[Run]:
    """The median run of each line. They take turns, so that a slow spell falls on all alike."""
    runs = [[run(line) for line in lines] for _ in range(rounds)]
    return [sorted(own, key=lambda r: r.seconds)[rounds // 2] for own in zip(*runs, strict=True)]


def quick(line: str) -> float:
    """The median seconds of a command that is too quick to start through a shell."""
    command = shlex.split(line)

    def start() -> None:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    return median(seconds_of(start) for _ in range(41))


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def row(measure: str, result: str) -> None:
    print(f"| {measure} | {result} |", flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def rate(boards_a_second: float) -> str:
    if boards_a_second < 1e5:
        return f"{boards_a_second:,.0f}/s"
    return f"{figure(boards_a_second / 1e6)}M/s"


def faster(measure: str, ours: float, theirs: float) -> None:
    """A row for two times."""
    result = f"{figure(theirs / ours)}x: {duration(ours)} against {duration(theirs)}"
    row(measure, result)


def rates(measure: str, ours: float, theirs: float) -> None:
    """A row for two rates, in boards a second."""
    result = f"{figure(ours / theirs)}x: {rate(ours)} against {rate(theirs)}"
    row(measure, result)
