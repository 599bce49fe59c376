"""Counting, odds, puzzles and the server."""

import json
import shlex
from pathlib import Path
from statistics import mean, median

import workloads
from datasets import BASELINES
from server import answer_times
from timing import duration, faster, figure, row, run, typical


def counting() -> None:
    baselines = {"classic": "count", "russian": "russian", "german": "german"}
    for rules, baseline in baselines.items():
        ours, theirs = typical(workloads.count(rules), f"baseline {baseline}")
        assert ours.output == theirs.output
        other = "nested loops" if rules == "classic" else "a row-by-row program"
        name = f"`count` for `{rules}` ({ours.megabytes:.0f} MB), against {other}"
        faster(name, ours.seconds, theirs.seconds)


def odds() -> None:
    ours, theirs = typical(workloads.HEATMAP, "baseline heatmap")
    exact = json.loads(ours.output)
    assert [
        round(p * exact["boards"]) for line in exact["probability"] for p in line
    ] == json.loads(theirs.output)
    faster("The empty-board heatmap, against nested loops", ours.seconds, theirs.seconds)
    games = workloads.games()
    row("The mean heatmap of 20 games", duration(mean(games.turns)))
    usual = median(games.turns) / games.empty_board
    worst = max(games.turns) / games.empty_board
    result = f"median {usual:.2g}, worst {worst:.2f}"
    row("The time of a heatmap in those games, as a multiple of the empty board's", result)
    row("100,000 boards that fit 30 shots", duration(games.sampling))


def puzzles(files: list[Path]) -> None:
    if not files:
        run(workloads.MAKE_PUZZLES)
    for number, file in enumerate(files or [workloads.PUZZLE_FILE]):
        ours = workloads.puzzles(file)
        lines = run(f"python {BASELINES}/cpsat.py {shlex.quote(str(file))}").output.splitlines()
        theirs = [json.loads(line) for line in lines]
        assert ours.solutions == [solved["solutions"] for solved in theirs]
        mine = ours.seconds
        others = [solved["seconds"] for solved in theirs]
        faster(f"Solve the {len(mine)} of `{file.stem}`, against CP-SAT", sum(mine), sum(others))
        faster(f"The worst of `{file.stem}`, against CP-SAT's worst", max(mine), max(others))
        if number == 0:
            row("Generate a hard 10x10", duration(ours.generating))


def server() -> None:
    times = answer_times()
    result = (
        f"median {duration(median(times))}, worst {duration(max(times))}, of {figure(len(times))}"
    )
    row("Expert 10x10 puzzles and hints, during a download", result)
