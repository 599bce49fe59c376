"""Trains a small player on a file of positions with odds, and scores it on the test split.

Usage: python train.py positions.parquet

The model is a table with a value for each pattern of cells on a line. A cell's score is the sum of
the values of the patterns around it, in its row and its column. Short patterns are common, so they
give a fair score where a long pattern was never seen in training.
"""

import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import fleetgen

REACHES = [1, 2, 3]  # The cells that a pattern has on each side of its centre.
LENGTHS = np.array([0, 5, 4, 3, 3, 2, 0])  # By the number in `sunk`, which is padded with -1.
MISS = 1
HIT = 2
SINKING = 3
OFF_BOARD = 4
SIGNS = OFF_BOARD + 1
PATTERNS = len(REACHES) * SIGNS ** (2 * max(REACHES) + 1)
ROUNDS = 30
SHRINKAGE = 20  # This keeps the values of rare patterns small.


def without_sunk_ships(seen: NDArray[np.uint8], sunk: NDArray[np.int16]) -> NDArray[np.uint8]:
    """`seen` with the cells of sunk ships as misses, in the games where those cells are clear."""
    is_in_line = np.zeros(seen.shape, bool)
    for grids, out in [(seen, is_in_line), (seen.swapaxes(1, 2), is_in_line.swapaxes(1, 2))]:
        is_reached = grids == SINKING
        for _ in range(LENGTHS.max() - 1):
            is_reached[..., 1:] |= is_reached[..., :-1] & (grids[..., 1:] == HIT)
            is_reached[..., :-1] |= is_reached[..., 1:] & (grids[..., :-1] == HIT)
        out |= is_reached
    sunk_cells = LENGTHS[sunk].sum(axis=1)[:, None, None]
    # The sunk ships are either all the hits, or the hits in line with a sinking shot.
    for guess in [seen >= HIT, is_in_line]:
        is_right = guess.sum(axis=(1, 2), keepdims=True) == sunk_cells
        seen = np.where(guess & is_right, MISS, seen)
    return seen


def patterns(seen: NDArray[np.uint8], sunk: NDArray[np.int16]) -> NDArray[np.int32]:
    """The numbers of the six patterns around each cell, with shape (6, games, height, width)."""
    seen = without_sunk_ships(seen, sunk)
    numbers = []
    for table, reach in enumerate(REACHES):
        place_values = SIGNS ** np.arange(2 * reach + 1, dtype=np.int32)
        for axis in [1, 2]:
            padding = [(reach, reach) if other == axis else (0, 0) for other in range(3)]
            padded = np.pad(seen, padding, constant_values=OFF_BOARD)
            windows = sliding_window_view(padded, len(place_values), axis=axis)
            numbers.append((windows @ place_values) * len(REACHES) + table)
    return np.stack(numbers)


def train(path: str) -> NDArray[np.float64]:
    """Fits the table to the exact odds of the open cells, by least squares."""
    positions = fleetgen.open_positions(path)[:]
    is_open = positions["seen"] == 0
    inputs = patterns(positions["seen"], positions["sunk"])[:, is_open]
    targets = positions["odds"][is_open]
    counts = np.bincount(inputs.ravel(), minlength=PATTERNS)
    table = np.zeros(PATTERNS)
    for _ in range(ROUNDS):
        errors = targets - table[inputs].sum(axis=0)
        sums = np.bincount(inputs.ravel(), np.tile(errors, len(inputs)), PATTERNS)
        table += (sums - SHRINKAGE * table) / (len(inputs) * counts + SHRINKAGE)
    return table


table = train(sys.argv[1])
model = fleetgen.Batched(lambda games: table[patterns(games.seen, games.sunk)].sum(axis=0))
for prior in [None, "flat"]:
    players = {"model": model, "parity": "parity"}
    scores = fleetgen.play(10_000, players, split="test", prior=prior, seed=2)
    for score in scores.players:
        print(f"{prior or 'uniform':8} {score.name:7} {score.mean:.1f} ± {score.error:.1f} shots")
