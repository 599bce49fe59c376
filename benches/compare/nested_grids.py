"""Writes boards as one JSON document of nested grids. Usage: `nested_grids.py FILE`"""

import json
import sys
from pathlib import Path

import fleetgen

BOARDS = 300_000

if __name__ == "__main__":
    boards = fleetgen.generate(BOARDS, seed=1).tolist()
    Path(sys.argv[1]).write_text(json.dumps([{"board": board} for board in boards]))
