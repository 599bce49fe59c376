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
    for rules, baseline, least in [
        ("classic", "count", 5),
        ("russian", "russian", 1),
        ("german", "german", 1),
    ]:
        ours, theirs = typical(workloads.count(rules), f"baseline {baseline}")
        assert ours.output == theirs.output
        other = "nested loops" if rules == "classic" else "a row-by-row program"
        faster(
            f"`count` for `{rules}` ({ours.megabytes:.0f} MB), against {other}",
            ours.seconds,
            theirs.seconds,
            least,
        )


def odds() -> None:
    ours, theirs = typical(workloads.HEATMAP, "baseline heatmap")
    exact = json.loads(ours.output)
    assert [
        round(p * exact["boards"]) for line in exact["probability"] for p in line
    ] == json.loads(theirs.output)
    faster("The empty-board heatmap, against nested loops", ours.seconds, theirs.seconds, 4)
    games = workloads.games()
    name = "The mean heatmap of 20 games, against that loop on the empty board"
    faster(name, mean(games.turns), theirs.seconds, 1000)
    usual = median(games.turns) / games.empty_board
    worst = max(games.turns) / games.empty_board
    result = f"median {usual:.2g}, worst {worst:.2f}"
    row(
        "Heatmaps through 20 games, as shares of that",
        result,
        "0.1 and 2",
        usual < 0.1 and worst <= 2,
    )
    name = "100,000 boards after 30 shots, against rejection (projected)"
    faster(name, games.sampling.ours, games.sampling.rejection, 100)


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
        unique = all(solved["solutions"] == 1 for solved in theirs)
        faster(
            f"Solve the {len(mine)} of `{file.stem}`, against CP-SAT",
            sum(mine),
            sum(others),
            20 if unique else 1,
        )
        worst = f"The worst of `{file.stem}`, against CP-SAT's worst"
        faster(worst, max(mine), max(others), 1)
        if number == 0:
            faster(
                "Generate a hard 10x10, against CP-SAT's median solve",
                ours.generating,
                median(others),
                3,
            )


def server() -> None:
    times = answer_times()
    result = (
        f"median {duration(median(times))}, worst {duration(max(times))}, of {figure(len(times))}"
    )
    row("Expert 10x10 puzzles and hints, during a download", result, "100 ms", max(times) <= 0.1)
