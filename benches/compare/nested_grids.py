"""The exact odds of some positions, by whichever way the package has.

Usage: `label_calls.py logs` prints the positions as shot logs. `label_calls.py time` prints the
positions a second, and reads those logs if the package cannot make positions.
"""

import json
import sys
import time

import fleetgen

POSITIONS = 1000


def logs() -> list[list[str]]:
    found = []
    for position in fleetgen.Positions(POSITIONS, seed=1):
        game = fleetgen.Game(position["board"])
        for cell in position["shots"][position["shots"] >= 0]:
            game.fire(cell)
        found.append(game.view.log)
    return found


def rate(games: list[list[str]]) -> float:
    started = time.perf_counter()
    if hasattr(fleetgen, "positions"):
        fleetgen.positions(len(games), odds=True, seed=1, threads=1)
    else:
        for shots in games:
            fleetgen.heatmap(shots=shots)
    return len(games) / (time.perf_counter() - started)


if __name__ == "__main__":
    print(json.dumps(logs() if sys.argv[1] == "logs" else rate(json.load(sys.stdin))))
