import datetime
import doctest
import gzip
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from fleetgen import puzzle

ADDRESS = "https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c"
TWO_SOLUTIONS = "fleet: 1 1\n... 1\n... 0\n... 1\n1 0 1"


def lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_the_functions_mirror_the_commands(cli):
    flags = "-n 20 --size 8x6 --fleet 3,2,2,1 --difficulty hard --hidden-counts --seed 5 --start 3"
    cli(f"puzzle generate {flags} --unique --prompt -o p.jsonl")
    made = puzzle.generate(
        20,
        size=(8, 6),
        fleet=np.array([3, 2, 2, 1]),
        difficulty="hard",
        hidden_counts=True,
        seed=5,
        start=3,
        unique=True,
        prompt=True,
    )
    assert made == [json.loads(line) for line in Path("p.jsonl").read_text().splitlines()]
    assert puzzle.generate(seed=1) == lines(cli("puzzle generate --seed 1 --json"))
    assert puzzle.prompt(made[0]) == made[0]["prompt"]
    for function in [puzzle.solve, puzzle.explain]:
        expected = lines(cli(f"puzzle {function.__name__} p.jsonl --json"))
        assert function(iter(made), threads=2) == expected
        assert function(made[7]) == expected[7]
        assert function([]) == []
    expected = lines(cli("puzzle check p.jsonl --field solution --json"))
    assert puzzle.check(made, field="solution") == expected
    assert puzzle.check([]) == []


def test_puzzles_are_read_from_files_texts_and_addresses(cli):
    expected = lines(cli(f"puzzle print {ADDRESS} --json"))
    text = cli(f"puzzle print {ADDRESS} --format text").stdout
    Path("p.txt.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    for source in [ADDRESS, text, json.dumps(expected), "p.txt.gz", Path("p.txt.gz")]:
        assert puzzle.read(source) == expected
        assert puzzle.solve(source)["solutions"] == 1
    assert puzzle.read([ADDRESS, "p.txt.gz"]) == expected * 2
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        puzzle.read("absent.txt")
    with pytest.raises(ValueError, match="line 3: 'q' is not a cell"):
        puzzle.read(text.replace("~", "q"))
    with pytest.raises(ValueError, match=r"holds 2 puzzles; pass the list that read\(\)"):
        puzzle.solve(text * 2)


def test_any_solution_is_correct_and_a_missing_reply_is_not():
    assert puzzle.solve(TWO_SOLUTIONS, count=True)["solutions"] == 2
    assert "several solutions" in puzzle.explain(TWO_SOLUTIONS)["error"]
    [one] = puzzle.read(TWO_SOLUTIONS)
    one["solution"] = ["#..", "...", "..#"]
    answers = {
        True: [
            "So:\n..#\n...\n#..\n\ud83d",
            ["o..", "...", "..o"],
            np.diag([1.0, 0, 1]),
            np.diag([1, 0, 1]) > 0,
        ],
        False: ["#.#/.../...", None, float("nan"), "", np.eye(3)],
    }
    for correct, given in answers.items():
        reports = puzzle.check([one] * len(given), given)
        assert [report["correct"] for report in reports] == [correct] * len(given)
        assert reports == [puzzle.check(one, answer) for answer in given]
    assert puzzle.check({**one, "Answer": "wrong"}, one["solution"])["correct"]
    assert puzzle.check(one, "#.#/.../...")["faults"] == [
        "Row 1 has 2 ship cells, and its count is 1.",
        "Row 3 has no ship cells, and its count is 1.",
    ]


def test_only_the_key_that_holds_the_answer_is_judged():
    made = puzzle.generate(3, size=6, seed=1)
    with pytest.raises(ValueError, match=r'no key "answer".*"solution".*field='):
        puzzle.check(made)
    made[1]["answer"] = made[1]["solution"]
    assert [report["correct"] for report in puzzle.check(made)] == [False, True, False]

    replied = {**made[1], "response": "no idea"}
    with pytest.raises(ValueError, match=r'both "answer" and "response".*field='):
        puzzle.check(replied)
    assert not puzzle.check(replied, field="response")["correct"]
    assert puzzle.check(replied, field="answer")["correct"]
    assert puzzle.check(replied, replied["solution"])["correct"]
    with pytest.raises(TypeError, match="not both"):
        puzzle.check(replied, "#", field="response")


def test_puzzles_come_back_from_a_data_frame():
    made = puzzle.generate(5, size=7, hidden_counts=3, seed=2)
    frame = pd.DataFrame(made).assign(asked=datetime.date(2024, 1, 2))
    frame["rows"] = [np.array(counts, dtype=float) for counts in frame["rows"]]
    solved = puzzle.solve(frame.to_dict("records"))
    assert [report["solution"] for report in solved] == [one["solution"] for one in made]


def test_bad_arguments_say_why():
    for arguments, words in [
        ({"n": -1}, "-1"),
        ({"n": 1.5}, "1.5"),
        ({"size": 33}, "at most 32"),
        ({"difficulty": "fiendish"}, "easy, medium, hard or expert"),
        ({"hidden_counts": -1}, "hidden_counts cannot be -1"),
        ({"hidden_counts": 21}, "21 counts cannot be hidden"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
        ({"size": 3, "fleet": "2,2,2"}, "no board exists"),
        ({"n": 4, "size": 3, "fleet": [1], "difficulty": "easy", "unique": True}, "after 3"),
    ]:
        with pytest.raises(ValueError, match=words):
            puzzle.generate(**arguments)
    with pytest.raises(ValueError, match="the puzzle at index 1: this is not a puzzle"):
        puzzle.solve([ADDRESS, {"fleet": [1]}])
    with pytest.raises(ValueError, match="time_limit"):
        puzzle.solve(ADDRESS, time_limit=0)
    with pytest.raises(ValueError, match="2 puzzles and 1 answers"):
        puzzle.check([ADDRESS] * 2, ["#"])
    with pytest.raises(TypeError, match="not int"):
        puzzle.solve(7)
    endless = puzzle.solve("https://puzz.link/p?battleship/10/10///d", count=True, time_limit=0.01)
    assert endless["verdict"] == "undecided within the time limit; time_limit= raises it"


def test_ctrl_c_stops_a_run():
    script = """
from fleetgen import puzzle
try:
    print("running", flush=True)
    puzzle.solve("https://puzz.link/p?battleship/10/10///d", count=True, time_limit=None)
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "running\n"
            time.sleep(0.2)
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=60)[0] == "stopped\n"
        finally:
            run.kill()


def test_the_examples_in_the_docstring():
    assert doctest.testmod(puzzle) == (0, 4)
