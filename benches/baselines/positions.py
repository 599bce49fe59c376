"""Positions of a hunt-and-target player as a plain Python loop makes them, into Parquet.

Usage: positions.py COUNT FILE
"""

import random
import sys
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

SIDE = 10
AREA = SIDE * SIDE
LENGTHS = [5, 4, 3, 3, 2]


def places(length: int) -> list[range]:
    starts = [(line, along) for line in range(SIDE) for along in range(SIDE - length + 1)]
    across = [range(y * SIDE + x, y * SIDE + x + length) for y, x in starts]
    down = [range(y * SIDE + x, (y + length) * SIDE + x, SIDE) for x, y in starts]
    return across + down


def neighbours(cell: int) -> list[int]:
    y, x = divmod(cell, SIDE)
    beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [y * SIDE + x for x, y in beside if 0 <= x < SIDE and 0 <= y < SIDE]


PLACES = [places(length) for length in LENGTHS]
NEIGHBOURS = [neighbours(cell) for cell in range(AREA)]


def uniform_board() -> list[int]:
    while True:
        ships = [random.choice(own) for own in PLACES]
        if len(set().union(*ships)) == sum(LENGTHS):
            board = [0] * AREA
            for number, ship in enumerate(ships, 1):
                for cell in ship:
                    board[cell] = number
            return board


def position() -> dict[str, Any] | None:
    """A uniform turn of a game on a uniform board, unless the game has ended by then."""
    board = uniform_board()
    left = [0, *LENGTHS]
    seen = [0] * AREA
    shots: list[int] = []
    sunk: list[int] = []
    open_hits: list[int] = []
    pool = list(range(AREA))
    for _ in range(random.randrange(AREA)):
        targets = [cell for hit in open_hits for cell in NEIGHBOURS[hit] if not seen[cell]]
        cell = random.choice(targets) if targets else pool.pop(random.randrange(len(pool)))
        while seen[cell]:
            cell = pool.pop(random.randrange(len(pool)))
        shots.append(cell)
        ship = board[cell]
        seen[cell] = 2 if ship else 1
        if ship:
            open_hits.append(cell)
            left[ship] -= 1
            if not left[ship]:
                seen[cell] = 3
                sunk.append(ship)
                # This peeks at the board, which spares it the work of telling the hits apart.
                open_hits = [hit for hit in open_hits if board[hit] != ship]
                if len(sunk) == len(LENGTHS):
                    return None
    return {"shots": shots, "seen": seen, "sunk": sunk, "board": board}


def main() -> None:
    rows: list[dict[str, Any]] = []
    while len(rows) < int(sys.argv[1]):
        if found := position():
            rows.append({"index": len(rows), **found})
    pq.write_table(pa.Table.from_pylist(rows), sys.argv[2], compression="zstd")


if __name__ == "__main__":
    main()
