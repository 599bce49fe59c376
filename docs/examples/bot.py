"""A bot for `fleetgen play --bot`: it searches a checkerboard, and fires round each hit."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["turn"] == 0:
        rules = message["rules"]
        cells = [(x, y) for y in range(rules["height"]) for x in range(rules["width"])]
        # The next shot is the last of this list.
        plan = sorted(cells, key=lambda cell: sum(cell) % 2)
    elif message["last"]["result"] == "hit":
        hit = message["last"]
        plan.sort(key=lambda cell: abs(cell[0] - hit["x"]) + abs(cell[1] - hit["y"]) == 1)
    x, y = plan.pop()
    print(f"{x},{y}", flush=True)
