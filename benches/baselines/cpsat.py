"""Solitaire Battleships in OR-Tools CP-SAT: a Boolean for each place of each length.

Usage: cpsat.py PUZZLES.jsonl
It prints a line for each puzzle, with the solutions (up to 2) and the seconds spent solving.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]


def shape(cells: list[Cell], cell: Cell) -> str:
    if len(cells) == 1:
        return "single"
    across = cells[0][0] == cells[1][0]
    ends = {cells[0]: "left" if across else "top", cells[-1]: "right" if across else "bottom"}
    return ends.get(cell, "middle")


def build(puzzle: dict[str, Any]) -> cp_model.CpModel:
    model = cp_model.CpModel()
    height, width = puzzle["height"], puzzle["width"]
    hints = {(row, column): part for row, column, part in puzzle["hints"]}
    covering: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    # Two ships touch exactly when they reach into the same 2x2 block.
    blocks: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    for length, ships in Counter(puzzle["fleet"]).items():
        places = []
        for down, across in [(0, 1), (1, 0)][: min(length, 2)]:
            for row in range(height - down * (length - 1)):
                for column in range(width - across * (length - 1)):
                    cells = [(row + k * down, column + k * across) for k in range(length)]
                    if any(hints.get(c, "ship") not in ("ship", shape(cells, c)) for c in cells):
                        continue
                    places.append(model.new_bool_var(""))
                    for cell in cells:
                        covering[cell].append(places[-1])
                    for block in {(r + i, c + j) for r, c in cells for i in (0, 1) for j in (0, 1)}:
                        blocks[block].append(places[-1])
        model.add(sum(places) == ships)
    for rivals in blocks.values():
        model.add_at_most_one(rivals)
    ship = {(r, c): model.new_bool_var("") for r in range(height) for c in range(width)}
    for cell, is_ship in ship.items():
        model.add_exactly_one([*covering[cell], ~is_ship])
        if cell in hints:
            model.add(is_ship == int(hints[cell] != "water"))
    for axis, counts in enumerate((puzzle["rows"], puzzle["cols"])):
        for line, count in enumerate(counts):
            if count is not None:
                model.add(sum(ship[cell] for cell in ship if cell[axis] == line) == count)
    return model


class UpToTwo(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1
        if self.solutions == 2:
            self.stop_search()


def solve(model: cp_model.CpModel) -> dict[str, float]:
    solver, found = cp_model.CpSolver(), UpToTwo()
    settings = solver.parameters
    settings.num_workers = 1
    settings.enumerate_all_solutions = True
    settings.cp_model_presolve = False
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    solver.solve(model, found)
    return {"solutions": found.solutions, "seconds": solver.wall_time}


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text().splitlines():
        print(json.dumps(solve(build(json.loads(line)))))
