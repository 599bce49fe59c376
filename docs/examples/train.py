"""Trains a small model on positions of the train split, and scores it on the test split."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import fleetgen

REACH = 3
OFF_BOARD = 4
UNITS = 400
RIDGE = 1e5


def features(seen: NDArray[np.uint8]) -> NDArray[np.float32]:
    """For each cell of some positions, what is known of the cells in its row and its column."""
    padding = [(0, 0), (REACH, REACH), (REACH, REACH)]
    padded = np.pad(seen, padding, constant_values=OFF_BOARD)
    windows = sliding_window_view(padded, (2 * REACH + 1, 2 * REACH + 1), axis=(1, 2))
    cross = np.concatenate([windows[..., REACH, :], windows[..., :, REACH]], axis=-1)
    one_hot: NDArray[np.float32] = np.eye(OFF_BOARD + 1, dtype=np.float32)[cross]
    return one_hot.reshape(seen.size, -1)


# The model is one layer of random rectified features, and a ridge regression on top of it.
random = np.random.default_rng(0)
projection = random.normal(size=(2 * (2 * REACH + 1) * (OFF_BOARD + 1), UNITS)).astype(np.float32)


def hidden(seen: NDArray[np.uint8]) -> NDArray[np.float32]:
    sums: NDArray[np.float32] = features(seen) @ projection
    return sums.clip(min=0)


products = RIDGE * np.eye(UNITS)
targets = np.zeros(UNITS)
for batch in fleetgen.Positions(4000, odds=True, split="train", seed=1).batches(500):
    is_open = batch["seen"].ravel() == 0
    inputs = hidden(batch["seen"])[is_open].astype(np.float64)
    products += inputs.T @ inputs
    targets += inputs.T @ batch["odds"].ravel()[is_open]
weights = np.linalg.solve(products, targets)


def model(view: fleetgen.View) -> int:
    chances = hidden(view.seen[np.newaxis]) @ weights
    return int(np.where(view.open.ravel(), chances, -np.inf).argmax())


scores = fleetgen.play(300, ["hunt", model, "odds"], split="test", seed=2)
for score in scores.players:
    print(f"{score.name:6} {score.mean:.1f} ± {score.error:.1f} shots")
