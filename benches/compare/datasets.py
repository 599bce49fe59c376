"""Writing and reading datasets. Every file goes to the disk, and is synced, within the time."""

import os
from pathlib import Path
from statistics import median

import workloads
from placement import random_board
from timing import duration, faster, figure, quick, rate, rates, row, run, seconds_of, typical
from workloads import LARGE_ARCHIVE, PLAIN, SMALL_ARCHIVE, Job

BASELINES = Path(__file__).resolve().parent.parent / "baselines"


def speeds(*jobs: Job) -> list[float]:
    """The boards a second of each job."""
    runs = typical(*(job.line for job in jobs))
    return [job.boards / done.seconds for job, done in zip(jobs, runs, strict=True)]


def headline() -> None:
    ours, python = typical(PLAIN.line, f"python {BASELINES}/pipeline.py 100000 p.tar.gz", rounds=5)
    speed = PLAIN.boards / ours.seconds
    rates("tar.gz, against the Python pipeline", speed, 1e5 / python.seconds)
    size = PLAIN.bytes_a_board()
    theirs = os.path.getsize("p.tar.gz") / 1e5
    row("Bytes a board", f"{size:.2f}, against {theirs:.2f} by `tar -czf`")
    for job in [PLAIN, workloads.SHIPS, workloads.APART]:
        direct, level = speeds(job, job.with_zlib())
        name = f"`{job.flags}`" if job.flags else "tar.gz"
        rates(f"{name}, against `--level 6`", direct, level)
    two, one = speeds(PLAIN, workloads.ONE_THREAD)
    rates("Two threads against one", two, one)
    two, one = speeds(workloads.NO_DISK, workloads.NO_DISK_ONE_THREAD)
    rates("The same with no disk", two, one)
    best, portable = speeds(workloads.BEST_CPU, workloads.PORTABLE_CPU)
    row("One thread, no disk: best instructions, portable", f"{rate(best)}, {rate(portable)}")

    writer = workloads.writer()
    share = writer.no_disk * best
    result = f"{share:.2%} of the work, so it could feed {figure(1 / share)} cores"
    row("The serial writer, disk aside", result)
    result = f"{figure(19.4e-6 / writer.disk)} MB/s, or {1 / (writer.disk * best):.1f} cores"
    row("The serial writer, with this disk", result)
    cost = (writer.no_disk + writer.crc) * best
    result = f"{writer.framing:.3%} of the size, {cost:.1%} of the time"
    row("Index and journal", result)

    for shards in workloads.reply("measure shards"):
        name = f"Shards at once: {shards['files']}, each limited to 5 MB/s"
        row(name, f"{figure(shards['rate'] / 1e6)} MB/s")

    accuracy = workloads.estimate_accuracy()
    result = f"size {accuracy.size - 1:+.2%}, time {accuracy.time - 1:+.0%}"
    row("`estimate` for 50M", result)


def complete() -> None:
    made = run("fleetgen generate -q -n all --ordered --format ships -o all.parquet")
    size = os.path.getsize("all.parquet") / 1e9
    row("Every board", f"{size:.2f} GB in {duration(made.seconds)}, with {made.megabytes:.0f} MB")
    row("One board of them", duration(quick("fleetgen sample -q all.parquet")))
    row("`verify` of them", duration(run("fleetgen verify -q all.parquet").seconds))


def reading() -> None:
    run(SMALL_ARCHIVE.line)
    unpack = f"tar -xzOf {SMALL_ARCHIVE.output}"
    shuffled = run(f"{unpack} | shuf -n 1000").seconds
    sample = workloads.sample_many(SMALL_ARCHIVE)
    indexed, scanned, verified = typical(sample, f"{sample} --scan", workloads.VERIFY)
    faster("1,000 boards of 5M, against `tar -xzOf` into `shuf`", indexed.seconds, shuffled)
    faster("The same with `--scan`", scanned.seconds, shuffled)
    from_small = workloads.sample_one(SMALL_ARCHIVE)
    one = quick(from_small)
    faster("One board of 5M, against the same", one, run(f"{unpack} | shuf -n 1").seconds)
    row("`verify`", rate(SMALL_ARCHIVE.boards / verified.seconds))

    run(LARGE_ARCHIVE.line)
    from_large = workloads.sample_one(LARGE_ARCHIVE)
    time = quick(from_large) / quick(from_small)
    less, more = typical(from_small, from_large)
    memory = more.megabytes / less.megabytes
    result = f"{time:.2f}x the time, {memory:.2f}x the memory"
    row("One board of 500M, against one of 5M", result)


def arrays() -> None:
    calls = workloads.array_rates()
    loops = [seconds_of(lambda: [random_board() for _ in range(100_000)]) for _ in range(5)]
    loop = 1e5 / median(loops)
    rates("`fleetgen.generate` on one thread, against a Python loop", median(calls), loop)
    for container in workloads.MEMORY_CONTAINERS:
        jobs = [workloads.discarded(boards, container) for boards in workloads.MEMORY_BOARDS]
        less, more = (run(job.line).megabytes for job in jobs)
        result = f"{less:.0f} and {more:.0f} MB"
        row(f"Memory for `{container}` at 10M and 100M", result)
    for whole in workloads.projections():
        size = f"{figure(whole.bytes / whole.boards)} bytes a board, {figure(whole.bytes / 1e9)} GB"
        row(
            f"Every board once, projected: {whole.name}",
            f"{size}, {whole.seconds / 60:.0f} minutes",
        )


def crowded() -> None:
    for job in [workloads.UNIQUE, workloads.RUSSIAN, workloads.GERMAN]:
        [ours] = typical(job.line)
        name = f"{job.boards / 1e6:.0f}M with `{job.flags}` ({ours.megabytes:.0f} MB)"
        row(name, rate(job.boards / ours.seconds))
    row("`show --rules russian`", duration(run(workloads.SHOW_RUSSIAN).seconds))
