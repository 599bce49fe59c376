"""Counting, odds, puzzles and the server."""

import json
import shlex
import subprocess
import threading
import time
import urllib.request
from pathlib import Path
from statistics import median
from typing import Any

from datasets import BASELINES
from timing import duration, faster, figure, row, run, typical


def counting() -> None:
    for rules, baseline, least in [
        ("classic", "count", 5),
        ("russian", "russian", 1),
        ("german", "german", 1),
    ]:
        ours, theirs = typical(f"fleetgen count --rules {rules}", f"baseline {baseline}")
        assert ours.output == theirs.output
        other = "nested loops" if rules == "classic" else "a row-by-row program"
        faster(
            f"`count` for `{rules}` ({ours.megabytes:.0f} MB), against {other}",
            ours.seconds,
            theirs.seconds,
            least,
        )


def odds() -> None:
    ours, theirs = typical("fleetgen heatmap --json", "baseline heatmap")
    exact = json.loads(ours.output)
    assert [
        round(p * exact["boards"]) for line in exact["probability"] for p in line
    ] == json.loads(theirs.output)
    faster("The empty-board heatmap, against nested loops", ours.seconds, theirs.seconds, 4)
    games = json.loads(run("measure games").output)
    empty, turns = (
        median(game[0] for game in games["turns"]),
        [t for game in games["turns"] for t in game],
    )
    usual, worst = median(turns) / empty, max(turns) / empty
    result = f"median {usual:.2g}, worst {worst:.2f}"
    row(
        "Heatmaps through 20 games, as shares of that",
        result,
        "0.1 and 2",
        usual < 0.1 and worst <= 2,
    )
    sampled, rejected = sorted(games["sampling"], key=lambda pair: pair[1] / pair[0])[
        len(games["sampling"]) // 2
    ]
    faster("100,000 boards after 30 shots, against rejection (projected)", sampled, rejected, 100)


def puzzles(files: list[Path]) -> None:
    if not files:
        run("fleetgen puzzle generate -n 300 --difficulty expert --seed 1 -o generated.jsonl")
    for number, file in enumerate(files or [Path("generated.jsonl")]):
        ours = json.loads(run(f"measure puzzles {shlex.quote(str(file))}").output)
        lines = run(f"python {BASELINES}/cpsat.py {shlex.quote(str(file))}").output.splitlines()
        theirs = [json.loads(line) for line in lines]
        assert [found for _, found in ours["solved"]] == [solved["solutions"] for solved in theirs]
        mine, others = (
            [seconds for seconds, _ in ours["solved"]],
            [solved["seconds"] for solved in theirs],
        )
        unique = all(solved["solutions"] == 1 for solved in theirs)
        faster(
            f"Solve the {len(mine)} of `{file.stem}`, against CP-SAT",
            sum(mine),
            sum(others),
            20 if unique else 1,
        )
        faster("The worst of them, against CP-SAT's worst", max(mine), max(others), 1)
        if number == 0:
            faster(
                "Generate a hard 10x10, against CP-SAT's median solve",
                median(ours["generated"]),
                median(others),
                3,
            )


def server() -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = ["fleetgen", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        address, finished, times = process.stdout.readline().strip(), threading.Event(), []

        def download() -> None:
            with direct.open(f"{address}api/download?boards=100M") as stream:
                while not finished.is_set():
                    assert stream.read(1 << 20)

        def post(route: str, body: dict[str, Any]) -> Any:
            headers, started = {"Content-Type": "application/json"}, time.perf_counter()
            request = urllib.request.Request(
                f"{address}api/puzzle/{route}", json.dumps(body).encode(), headers
            )
            reply = json.load(direct.open(request))
            times.append(time.perf_counter() - started)
            return reply

        reader = threading.Thread(target=download)
        reader.start()
        try:
            time.sleep(1)
            for seed in range(5):
                game = post("new", {"difficulty": "expert", "seed": seed})
                grid = [list(line) for line in game["grid"]]
                while True:
                    rows = ["".join(line) for line in grid]
                    step = post("hint", {"puzzle": game["puzzle"], "grid": rows})["step"]
                    if not step:
                        break
                    for y, x, mark in step["cells"]:
                        grid[y][x] = "#" if mark == "ship" else "."
            assert reader.is_alive()
        finally:
            finished.set()
            reader.join()
            process.kill()
    result = (
        f"median {duration(median(times))}, worst {duration(max(times))}, of {figure(len(times))}"
    )
    row("Expert 10x10 puzzles and hints, during a download", result, "100 ms", max(times) <= 0.1)
