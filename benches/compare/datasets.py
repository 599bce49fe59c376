"""Writing and reading datasets. Every file goes to the disk, and is synced, within the time."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from placement import random_board
from timing import duration, faster, figure, quick, rate, rates, row, run, typical

import fleetgen

BASELINES = Path(__file__).resolve().parent.parent / "baselines"


def generate(boards: float, flags: str = "", output: str = "b.tar.gz") -> str:
    threads = "" if "--threads" in flags else "--threads 2"
    return f"fleetgen generate -n {boards:.0f} --seed 1 -q --force {threads} {flags} -o {output}"


def speeds(*jobs: tuple[float, str]) -> list[float]:
    """Boards a second for each number of boards with its flags, and then its output."""
    lines = [generate(boards, *flags.split(" -o ")) for boards, flags in jobs]
    return [job[0] / done.seconds for job, done in zip(jobs, typical(*lines), strict=True)]


def headline() -> None:
    lines = generate(20e6), f"python {BASELINES}/pipeline.py 100000 p.tar.gz"
    ours, python = typical(*lines, rounds=5)
    rates("tar.gz, against the Python pipeline", 20e6 / ours.seconds, 1e5 / python.seconds, 600)
    size, theirs = os.path.getsize("b.tar.gz") / 20e6, os.path.getsize("p.tar.gz") / 1e5
    row("Bytes a board", f"{size:.2f}, against {theirs:.2f} by `tar -czf`", "21", size <= 21)
    for flags, least in [("", 25), ("--format ships", 10), ("--spacing apart", 10)]:
        direct, level = speeds((20e6, flags), (5e5, f"{flags} --level 6"))
        rates(f"{f'`{flags}`' if flags else 'tar.gz'}, against `--level 6`", direct, level, least)
    two, one = speeds((20e6, ""), (20e6, "--threads 1"))
    rates("Two threads against one", two, one, 1.8)
    nowhere = "--container tar.gz -o /dev/null"
    two, one = speeds((20e6, nowhere), (20e6, f"--threads 1 {nowhere}"))
    rates("The same with no disk", two, one, 1.8)
    line = generate(5e6, "--threads 1 --container tar.gz", "/dev/null")
    paths = typical(*(f"FLEETGEN_CPU={cpu} {line}" for cpu in ("best", "portable")))
    row("One thread, no disk: AVX2, portable", ", ".join(rate(5e6 / r.seconds) for r in paths))

    board, writer = paths[0].seconds / 5e6, json.loads(run("measure writer .").output)
    null, file = writer["null"]["seconds"], writer["file"]["seconds"]
    result = f"{null / board:.2%} of the work, so it could feed {figure(board / null)} cores"
    row("The serial writer, disk aside", result, "32 cores", board / null >= 32)
    row(
        "The serial writer, with this disk",
        f"{figure(19.4e-6 / file)} MB/s, or {board / file:.1f} cores",
    )
    size, cost = writer["file"]["framing"], (null + writer["crc"]) / board
    result = f"{size:.3%} of the size, {cost:.1%} of the time"
    row("Index and journal", result, "1% and 3%", size < 0.01 and cost < 0.03)

    guess = json.loads(run("fleetgen estimate -n 50M --threads 2 -o b.tar.gz --json").output)
    took = run(generate(50e6)).seconds
    size, late = (
        guess["output_bytes"] / os.path.getsize("b.tar.gz") - 1,
        guess["seconds"] / took - 1,
    )
    result = f"size {size:+.2%}, time {late:+.0%}"
    row("`estimate` for 50M", result, "2% and 25%", abs(size) < 0.02 and abs(late) < 0.25)


def reading() -> None:
    run(generate(5e6))
    shuffled = run("tar -xzOf b.tar.gz | shuf -n 1000").seconds
    sample = "fleetgen sample b.tar.gz -q --threads 2 -n 1000"
    indexed, scanned, verified = typical(sample, f"{sample} --scan", "fleetgen verify b.tar.gz -q")
    faster("1,000 boards of 5M, against `tar -xzOf` into `shuf`", indexed.seconds, shuffled, 5)
    faster("The same with `--scan`", scanned.seconds, shuffled, 5)
    one = quick("fleetgen", "sample", "-q", "b.tar.gz")
    faster(
        "One board of 5M, against the same",
        one,
        run("tar -xzOf b.tar.gz | shuf -n 1").seconds,
        1000,
    )
    faster(
        "`verify`, against `tar -xzOf`",
        verified.seconds,
        run("tar -xzOf b.tar.gz >/dev/null").seconds,
        1,
    )
    run(generate(500e6, output="big.tar.gz"))
    small, big = (quick("fleetgen", "sample", "-q", name) for name in ("b.tar.gz", "big.tar.gz"))
    less, more = typical("fleetgen sample -q b.tar.gz", "fleetgen sample -q big.tar.gz")
    memory = more.megabytes / less.megabytes
    result = f"{big / small:.2f}x the time, {memory:.2f}x the memory"
    row("One board of 500M, against one of 5M", result, "at most 2x", max(big / small, memory) <= 2)


def arrays() -> None:
    def seconds(work: Callable[[], object]) -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    calls = [5e6 / seconds(lambda: fleetgen.generate(5e6, seed=1, threads=1)) for _ in range(5)]
    loop = median(1e5 / seconds(lambda: [random_board() for _ in range(100_000)]) for _ in range(5))
    rates("`fleetgen.generate` on one thread, against a Python loop", median(calls), loop, 200)
    row("The first of those five calls", f"{figure(calls[0] / loop)}x: {rate(calls[0])}")
    tar, npy, table = speeds((10e6, ""), (10e6, " -o b.npy"), (10e6, "--format ships -o b.parquet"))
    rates("`.npy`, against tar.gz", npy, tar, 1)
    rates("`ships` Parquet, against tar.gz", table, tar, 1)
    kinds = ["tar.gz", "npy", "parquet --format ships"]
    tar, npy = speeds(*((20e6, f"--container {kind} -o /dev/null") for kind in kinds[:2]))
    rates("`.npy`, against tar.gz, with no disk", npy, tar, 1)
    for kind in kinds:
        less, more = (
            run(generate(n, f"--container {kind}", "/dev/null")).megabytes for n in (1e7, 1e8)
        )
        row(
            f"Memory for `{kind}` at 10M and 100M",
            f"{less:.0f} and {more:.0f} MB",
            "64 MB",
            more < 64,
        )
    for kind in ["tar.gz", "jsonl.zst", "jsonl", "parquet", "npy"]:
        for records in ["cells"] if kind == "npy" else ["cells", "ships"]:
            flags = f"--unique --threads 2 --container {kind} --format {records}"
            whole = json.loads(run(f"fleetgen estimate -n all {flags} --json").output)
            size, hours = whole["output_bytes"], whole["seconds"] / 3600
            each = size / whole["boards"]
            result = f"{each:.1f} bytes a board, {figure(size / 1e9)} GB, {hours:.1f} hours"
            row(f"Every board once, projected: {kind}, `{records}`", result)


def crowded() -> None:
    cases = [
        (20e6, "--unique", 1 / 4),
        (2e6, "--rules russian", 1 / 50),
        (2e6, "--rules german", 1 / 50),
    ]
    for boards, flags, least in cases:
        ours, plain = typical(generate(boards, flags), generate(20e6))
        measure = f"{boards / 1e6:.0f}M with `{flags}` ({ours.megabytes:.0f} MB), against plain"
        rates(measure, boards / ours.seconds, 20e6 / plain.seconds, least)
    row("`show --rules russian`", duration(run("fleetgen show --rules russian --seed 1").seconds))
