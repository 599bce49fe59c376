"""The memory for long files of puzzles, and the size of a booklet."""

from pathlib import Path

from timing import row, run

GENERATE = "fleetgen puzzle generate -q --seed 1 --difficulty easy"


def puzzle_files() -> None:
    made = run(f"{GENERATE} -n 200k -o long.jsonl")
    size = Path("long.jsonl").stat().st_size / 1e6
    name = f"Memory to generate 200,000 puzzles ({size:.0f} MB)"
    row(name, f"{made.megabytes:.0f} MB")

    run("gzip --force -1 long.jsonl")
    solved = run("fleetgen puzzle solve -q --json long.jsonl.gz | grep -c 'one solution'")
    assert int(solved.output) == 200_000
    name = "Memory to solve them from gzip"
    row(name, f"{solved.megabytes:.0f} MB")

    printed = run(f"{GENERATE} -n 10k -o booklet.pdf")
    size = Path("booklet.pdf").stat().st_size / 1e6
    result = f"{size:.1f} MB, made in {printed.megabytes:.0f} MB"
    row("A booklet of 10,000 puzzles", result)
