"""Prints the boards a second of five calls of `fleetgen.generate`, as JSON.

It is a program of its own so that PYTHONPATH can choose which build of the package is timed.
"""

import json

from timing import seconds_of

import fleetgen

BOARDS = 5_000_000

if __name__ == "__main__":
    calls = [seconds_of(lambda: fleetgen.generate(BOARDS, seed=1, threads=1)) for _ in range(5)]
    print(json.dumps([BOARDS / seconds for seconds in calls]))
