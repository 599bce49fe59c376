"""The rate and the size of random boards in each container, as a table and as a chart."""

import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from timing import figure, rate, row

CHART = Path(__file__).resolve().parents[2] / "docs" / "containers.svg"

# Each run takes about half a second.
RUNS = [
    ("parquet", "ships", 20_000_000),
    ("npy", "cells", 20_000_000),
    ("jsonl", "ships", 10_000_000),
    ("tar.gz", "ships", 10_000_000),
    ("jsonl", "cells", 5_000_000),
    ("tar.gz", "cells", 5_000_000),
    ("parquet", "cells", 2_000_000),
    ("jsonl.zst", "ships", 1_000_000),
    ("jsonl.zst", "cells", 500_000),
]
SIZED_BOARDS = 500_000

LABEL_WIDTH = 150
PANEL_WIDTH = 290
LONGEST_BAR = 215
ROW_HEIGHT = 24


@dataclass(frozen=True)
class Measured:
    name: str
    boards_a_second: float
    bytes_a_board: float


def processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(container: str, records: str, boards: int) -> Measured:
    flags = f"-q --seed 1 --threads 1 --container {container} --format {records}"
    command = ["fleetgen", "generate", *flags.split(), "-n"]
    seconds = median(processor_seconds([*command, str(boards)]) for _ in range(3))
    size = len(subprocess.check_output([*command, str(SIZED_BOARDS)]))
    return Measured(f"{container}, {records}", boards / seconds, size / SIZED_BOARDS)


def text(x: float, line: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{ROW_HEIGHT * line + 20}"{style}>{words}</text>'


def panel(left: int, title: str, colour: str, values: list[float]) -> list[str]:
    shapes = [text(left, 0, title, ' font-weight="bold"')]
    for line, value in enumerate(values, 1):
        width = max(1, LONGEST_BAR * value / max(values))
        box = f'x="{left}" y="{ROW_HEIGHT * line + 7}" width="{width:.0f}" height="16"'
        shapes.append(f'<rect {box} fill="{colour}"/>')
        shapes.append(text(left + width + 6, line, figure(value)))
    return shapes


def chart(results: list[Measured]) -> str:
    size = f'width="{LABEL_WIDTH + 2 * PANEL_WIDTH}" height="{ROW_HEIGHT * (len(results) + 1) + 8}"'
    millions = [result.boards_a_second / 1e6 for result in results]
    sizes = [result.bytes_a_board for result in results]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="white"/>',
        *(text(10, line, result.name) for line, result in enumerate(results, 1)),
        *panel(LABEL_WIDTH, "Million boards a second, one thread", "#2b6cb0", millions),
        *panel(LABEL_WIDTH + PANEL_WIDTH, "Bytes a board", "#c05621", sizes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def containers() -> None:
    results = sorted((measure(*run) for run in RUNS), key=lambda result: -result.boards_a_second)
    for result in results:
        row(result.name, f"{rate(result.boards_a_second)}, {figure(result.bytes_a_board)} bytes")
    CHART.write_text(chart(results))
