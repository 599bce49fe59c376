"""The usual way to make a board in Python: place each ship at random until it fits."""

import random

SIDE = 10
FLEET = {"Carrier": 5, "Battleship": 4, "Cruiser": 3, "Submarine": 3, "Destroyer": 2}


def random_board() -> list[str]:
    """The name on each cell in reading order, with "" for water. The result is biased."""
    cells = [""] * (SIDE * SIDE)
    for name, length in FLEET.items():
        while True:
            first = random.randrange(SIDE * SIDE)
            step = random.choice((1, SIDE))
            along = first % SIDE if step == 1 else first // SIDE
            if along + length > SIDE:
                continue
            spots = range(first, first + length * step, step)
            if not any(cells[spot] for spot in spots):
                break
        for spot in spots:
            cells[spot] = name
    return cells
