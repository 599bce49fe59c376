"""The measures that two builds are compared on, by part."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from statistics import mean, median

import workloads
from server import answer_times
from timing import duration, figure, quick, rate, run
from workloads import SMALL_ARCHIVE, Job


class Unit(Enum):
    RATE = auto()
    SECONDS = auto()
    MEGABYTES = auto()
    BYTES = auto()
    SHARE = auto()
    FACTOR = auto()

    def show(self, value: float) -> str:
        match self:
            case Unit.RATE:
                return rate(value)
            case Unit.SECONDS:
                return duration(value)
            case Unit.MEGABYTES:
                return f"{figure(value)} MB"
            case Unit.BYTES:
                return f"{value:.2f} bytes"
            case Unit.SHARE:
                return f"{value:.3%}"
            case Unit.FACTOR:
                return f"{value:.3f}x"

    def gain(self, ours: float, theirs: float) -> float:
        """How many times better ours is. Only a rate is better for being larger."""
        return ours / theirs if self is Unit.RATE else theirs / ours


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: Unit


class Tool(Enum):
    """What a build may hold, by its path in the build's folder."""

    BINARY = "bin/fleetgen"
    MEASURE = "bin/measure"
    PACKAGE = "python/fleetgen"


@dataclass(frozen=True)
class Probe:
    """Work that gives some figures. It runs on the build that the environment selects."""

    name: str
    take: Callable[[], list[Figure]]
    needs: Tool = Tool.BINARY
    prepare: str | None = None
    """A shell line that makes the input, once for each build."""
    once: bool = False
    """Whether the work is so long that it gets a single round."""


def command(name: str, line: str, prepare: str | None = None) -> Probe:
    def take() -> list[Figure]:
        done = run(line)
        return [
            Figure("time", done.seconds, Unit.SECONDS),
            Figure("memory", done.megabytes, Unit.MEGABYTES),
        ]

    return Probe(name, take, prepare=prepare)


def writing(name: str, job: Job) -> Probe:
    def take() -> list[Figure]:
        done = run(job.line)
        figures = [
            Figure("rate", job.boards / done.seconds, Unit.RATE),
            Figure("memory", done.megabytes, Unit.MEGABYTES),
        ]
        if Path(job.output).is_file():
            figures.append(Figure("a board", job.bytes_a_board(), Unit.BYTES))
        return figures

    return Probe(name, take)


def piping(name: str, job: Job) -> Probe:
    def take() -> list[Figure]:
        done = run(f"{replace(job, output='-').line} | wc -c")
        return [
            Figure("rate", job.boards / done.seconds, Unit.RATE),
            Figure("a board", int(done.output) / job.boards, Unit.BYTES),
        ]

    return Probe(name, take)


def one_board(name: str, archive: Job) -> Probe:
    line = workloads.sample_one(archive)

    def take() -> list[Figure]:
        return [
            Figure("time", quick(line), Unit.SECONDS),
            Figure("memory", run(line).megabytes, Unit.MEGABYTES),
        ]

    return Probe(name, take, prepare=archive.line)


def writer() -> list[Figure]:
    found = workloads.writer()
    return [
        Figure("disk aside", 1 / found.no_disk, Unit.RATE),
        Figure("with this disk", 1 / found.disk, Unit.RATE),
        Figure("with the CRC", 1 / (found.no_disk + found.crc), Unit.RATE),
        Figure("index and framing", found.framing, Unit.SHARE),
    ]


def estimate() -> list[Figure]:
    accuracy = workloads.estimate_accuracy()
    return [
        Figure("size off by", max(accuracy.size, 1 / accuracy.size), Unit.FACTOR),
        Figure("time off by", max(accuracy.time, 1 / accuracy.time), Unit.FACTOR),
    ]


def projections() -> list[Figure]:
    figures = []
    for whole in workloads.projections():
        figures.append(Figure(f"{whole.name}, rate", whole.boards / whole.seconds, Unit.RATE))
        figures.append(Figure(f"{whole.name}, a board", whole.bytes / whole.boards, Unit.BYTES))
    return figures


def array_calls() -> list[Figure]:
    rates = workloads.array_rates()
    return [Figure("median", median(rates), Unit.RATE), Figure("first call", rates[0], Unit.RATE)]


def games() -> list[Figure]:
    found = workloads.games()
    return [
        Figure("empty board", found.empty_board, Unit.SECONDS),
        Figure("median heatmap", median(found.turns), Unit.SECONDS),
        Figure("mean heatmap", mean(found.turns), Unit.SECONDS),
        Figure("worst heatmap", max(found.turns), Unit.SECONDS),
        Figure("100,000 boards after 30 shots", found.sampling, Unit.SECONDS),
    ]


def likeliest_cell() -> list[Figure]:
    return [Figure("games", workloads.GAMES / run(workloads.play("odds")).seconds, Unit.RATE)]


def labels(player: str) -> Probe:
    def take() -> list[Figure]:
        seconds = run(workloads.label(player)).seconds
        return [Figure("positions", workloads.LABELLED / seconds, Unit.RATE)]

    return Probe(f"`positions --odds` with `{player}`", take)


def solving(file: Path, prepare: str | None = None) -> Probe:
    def take() -> list[Figure]:
        found = workloads.puzzles(file)
        return [
            Figure("solve all", sum(found.seconds), Unit.SECONDS),
            Figure("solve the worst", max(found.seconds), Unit.SECONDS),
            Figure("generate a hard 10x10", found.generating, Unit.SECONDS),
        ]

    return Probe(f"Puzzles, `{file.stem}`", take, Tool.MEASURE, prepare)


def server() -> list[Figure]:
    times = answer_times()
    return [
        Figure("median", median(times), Unit.SECONDS),
        Figure("worst", max(times), Unit.SECONDS),
    ]


def headline() -> list[Probe]:
    jobs = {
        "tar.gz": workloads.PLAIN,
        "`--format ships`": workloads.SHIPS,
        "`--spacing apart`": workloads.APART,
    }
    return [
        *(writing(name, job) for name, job in jobs.items()),
        *(writing(f"{name} at `--level 6`", job.with_zlib()) for name, job in jobs.items()),
        writing("One thread", workloads.ONE_THREAD),
        writing("No disk", workloads.NO_DISK),
        writing("One thread, no disk", workloads.NO_DISK_ONE_THREAD),
        writing("One thread, no disk, best instructions", workloads.BEST_CPU),
        writing("One thread, no disk, portable", workloads.PORTABLE_CPU),
        Probe("The serial writer", writer, Tool.MEASURE),
        Probe("`estimate` for 50M", estimate),
    ]


def reading() -> list[Probe]:
    sample = workloads.sample_many(SMALL_ARCHIVE)
    stats = f"fleetgen stats {SMALL_ARCHIVE.output} -q --threads 2"
    return [
        command("1,000 boards of 5M", sample, SMALL_ARCHIVE.line),
        command("1,000 boards of 5M with `--scan`", f"{sample} --scan", SMALL_ARCHIVE.line),
        command("1,000 boards of 10M", workloads.sample_many(workloads.TAR), workloads.TAR.line),
        one_board("One board of 5M", SMALL_ARCHIVE),
        command("`verify` of 5M", workloads.VERIFY, SMALL_ARCHIVE.line),
        command("`stats` of 5M", stats, SMALL_ARCHIVE.line),
        command("`cells` Parquet to `.npy`", workloads.TO_NPY, workloads.CELLS_PARQUET.line),
        command("`verify` of nested grids in JSON", workloads.VERIFY_JSON, workloads.MAKE_JSON),
    ]


def arrays() -> list[Probe]:
    probes = [
        Probe("`fleetgen.generate` on one thread", array_calls, Tool.PACKAGE),
        writing("`.npy`", workloads.NPY),
        writing("`ships` Parquet", workloads.SHIPS_PARQUET),
        writing("`.npy`, no disk", workloads.NPY_NO_DISK),
    ]
    for container in workloads.MEMORY_CONTAINERS:
        for boards in workloads.MEMORY_BOARDS:
            name = f"{boards / 1e6:.0f}M as `{container}`, no disk"
            probe = writing(name, workloads.discarded(boards, container))
            probes.append(replace(probe, once=True))
    return [*probes, Probe("Every board once, projected", projections, once=True)]


def containers() -> list[Probe]:
    # The size of ordered boards varies along the ranks, so they are taken from three places.
    ordered = {
        start: Job(3_000_000, f"--container tar.gz --ordered --start {start}")
        for start in ["0", "15B", "30B"]
    }
    return [
        *(piping(f"`--ordered` from {start}, into a pipe", job) for start, job in ordered.items()),
        piping("`.jsonl` into a pipe", Job(3_000_000, "--container jsonl")),
        writing("`cells` Parquet", workloads.CELLS_PARQUET),
        writing("`--ordered` `ships` Parquet, no disk", workloads.ORDERED_PARQUET),
        writing("`--unique`, one thread, no disk", workloads.UNIQUE_NO_DISK),
        writing("`.jsonl.zst`", Job(2_000_000, output="b.jsonl.zst")),
    ]


def crowded() -> list[Probe]:
    jobs = [workloads.UNIQUE, workloads.RUSSIAN, workloads.GERMAN]
    return [
        *(writing(f"`{job.flags}`", job) for job in jobs),
        command("`show --rules russian`", workloads.SHOW_RUSSIAN),
    ]


def parts(puzzle_files: list[Path]) -> dict[str, list[Probe]]:
    presets = ["classic", "russian", "german"]
    generated = solving(workloads.PUZZLE_FILE, workloads.MAKE_PUZZLES)
    return {
        "headline": headline(),
        "reading": reading(),
        "arrays": arrays(),
        "containers": containers(),
        "crowded": crowded(),
        "counting": [command(f"`count` for `{name}`", workloads.count(name)) for name in presets],
        "odds": [
            command("The empty-board heatmap", workloads.HEATMAP),
            Probe("20 games", games, Tool.MEASURE, once=True),
        ],
        "playing": [
            Probe("Firing at the likeliest cell", likeliest_cell, once=True),
            labels("hunt"),
            labels("density"),
        ],
        "puzzles": [solving(file) for file in puzzle_files] or [generated],
        "server": [Probe("Puzzles and hints during a download", server)],
        "large": [one_board("One board of 500M", workloads.LARGE_ARCHIVE)],
    }
