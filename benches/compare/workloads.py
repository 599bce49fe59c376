"""What fleetgen is timed on, both against its baselines and against another commit."""

import json
import shlex
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

from timing import run


@dataclass(frozen=True)
class Job:
    """One run of `fleetgen generate`."""

    boards: int
    flags: str = ""
    output: str = "b.tar.gz"
    threads: int = 2
    cpu: str | None = None

    @property
    def line(self) -> str:
        prefix = f"FLEETGEN_CPU={self.cpu} " if self.cpu else ""
        settings = f"-n {self.boards} --seed 1 -q --force --threads {self.threads} {self.flags}"
        return f"{prefix}fleetgen generate {settings} -o {self.output}"

    def bytes_a_board(self) -> float:
        """The size of the file that the job has written."""
        return Path(self.output).stat().st_size / self.boards

    def with_zlib(self) -> "Job":
        return replace(self, boards=500_000, flags=f"{self.flags} --level 6")


def discarded(boards: int, container: str) -> Job:
    """A job that uses no disk."""
    return Job(boards, f"--container {container}", "/dev/null")


PLAIN = Job(20_000_000)
SHIPS = replace(PLAIN, flags="--format ships")
APART = replace(PLAIN, flags="--spacing apart")
ONE_THREAD = replace(PLAIN, threads=1)
NO_DISK = discarded(PLAIN.boards, "tar.gz")
NO_DISK_ONE_THREAD = replace(NO_DISK, threads=1)
BEST_CPU = replace(NO_DISK_ONE_THREAD, boards=5_000_000, cpu="best")
PORTABLE_CPU = replace(BEST_CPU, cpu="portable")

UNIQUE = replace(PLAIN, flags="--unique")
UNIQUE_NO_DISK = replace(NO_DISK_ONE_THREAD, flags="--container tar.gz --unique")
RUSSIAN = Job(2_000_000, "--rules russian")
GERMAN = Job(2_000_000, "--rules german")
SHOW_RUSSIAN = "fleetgen show --rules russian --seed 1"

TAR = Job(10_000_000)
NPY = replace(TAR, output="b.npy")
SHIPS_PARQUET = replace(TAR, flags="--format ships", output="b.parquet")
CELLS_PARQUET = Job(5_000_000, output="b.parquet")
ORDERED_PARQUET = discarded(1_000_000_000, "parquet --format ships --ordered --start 15B")
NPY_NO_DISK = discarded(PLAIN.boards, "npy")
MEMORY_CONTAINERS = ["tar.gz", "npy", "parquet --format ships"]
MEMORY_BOARDS = [10_000_000, 100_000_000]

SMALL_ARCHIVE = Job(5_000_000)
LARGE_ARCHIVE = Job(500_000_000, output="big.tar.gz")
VERIFY = f"fleetgen verify {SMALL_ARCHIVE.output} -q"
TO_NPY = f"fleetgen convert -q --threads 1 {CELLS_PARQUET.output} --container npy >/dev/null"
VERIFY_JSON = "fleetgen verify -q --threads 1 b.json"
MAKE_JSON = shlex.join([sys.executable, str(Path(__file__).with_name("nested_grids.py")), "b.json"])

HEATMAP = "fleetgen heatmap --json"
GAMES = 100_000
LABELLED = 20_000
PUZZLE_FILE = Path("generated.jsonl")
MAKE_PUZZLES = f"fleetgen puzzle generate -n 300 --difficulty expert --seed 1 -o {PUZZLE_FILE}"


def sample_many(archive: Job) -> str:
    return f"fleetgen sample {archive.output} -q --threads 2 -n 1000"


def sample_one(archive: Job) -> str:
    return f"fleetgen sample -q {archive.output}"


def count(rules: str) -> str:
    return f"fleetgen count --rules {rules}"


def play(player: str) -> str:
    return f"fleetgen play -q -n {GAMES} --seed 1 --threads 1 --json --player {player}"


def label(player: str) -> str:
    flags = f"-n {LABELLED} --seed 1 --threads 1 --odds --player {player}"
    return f"fleetgen positions -q --force {flags} -o p.parquet"


def reply(line: str) -> Any:
    return json.loads(run(line).output)


@dataclass(frozen=True)
class Writer:
    """The serial writer's seconds for each board, and the share of a file that is not data."""

    no_disk: float
    disk: float
    crc: float
    framing: float


def writer() -> Writer:
    found = reply("measure writer .")
    return Writer(
        no_disk=found["null"]["seconds"],
        disk=found["file"]["seconds"],
        crc=found["crc"],
        framing=found["file"]["framing"],
    )


@dataclass(frozen=True)
class Accuracy:
    """What `estimate` said, as a multiple of what happened."""

    size: float
    time: float


def estimate_accuracy() -> Accuracy:
    job = Job(50_000_000)
    guess = reply(f"fleetgen estimate -n {job.boards} --threads 2 -o {job.output} --json")
    took = run(job.line).seconds
    size = Path(job.output).stat().st_size
    return Accuracy(size=guess["output_bytes"] / size, time=guess["seconds"] / took)


@dataclass(frozen=True)
class Projection:
    """What `estimate` says of storing every board once, in rank order."""

    name: str
    boards: int
    bytes: int
    seconds: float


def projections() -> list[Projection]:
    found = []
    for container in ["tar.gz", "jsonl.zst", "jsonl", "parquet", "npy"]:
        for records in ["cells"] if container == "npy" else ["cells", "ships"]:
            flags = f"--ordered --threads 2 --container {container} --format {records}"
            whole = reply(f"fleetgen estimate -n all {flags} --json")
            name = f"{container}, `{records}`"
            found.append(Projection(name, whole["boards"], whole["output_bytes"], whole["seconds"]))
    return found


def array_rates() -> list[float]:
    """The boards a second of five calls of `fleetgen.generate` in one new process."""
    script = Path(__file__).with_name("array_calls.py")
    rates: list[float] = reply(shlex.join([sys.executable, str(script)]))
    return rates


@dataclass(frozen=True)
class Games:
    """The seconds of the heatmaps in 20 games, and of 100,000 boards that fit 30 shots."""

    empty_board: float
    turns: list[float]
    sampling: float


def games() -> Games:
    found = reply("measure games")
    return Games(
        empty_board=median(game[0] for game in found["turns"]),
        turns=[turn for game in found["turns"] for turn in game],
        sampling=median(found["sampling"]),
    )


@dataclass(frozen=True)
class Puzzles:
    """The seconds and solutions of each puzzle in a file, and the seconds to make a hard one."""

    seconds: list[float]
    solutions: list[int]
    generating: float


def puzzles(file: Path) -> Puzzles:
    found = reply(f"measure puzzles {shlex.quote(str(file))}")
    return Puzzles(
        seconds=[seconds for seconds, _ in found["solved"]],
        solutions=[solutions for _, solutions in found["solved"]],
        generating=median(found["generated"]),
    )
