"""Measures fleetgen and its baselines in one run, for docs/performance.md."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import containers
import converting
import datasets
import games
import playing
import puzzle_files


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "headline": datasets.headline,
        "containers": containers.containers,
        "complete": datasets.complete,
        "reading": datasets.reading,
        "converting": converting.converting,
        "arrays": datasets.arrays,
        "crowded": datasets.crowded,
        "counting": games.counting,
        "odds": games.odds,
        "playing": playing.playing,
        "puzzles": lambda: games.puzzles(files),
        "puzzle-files": puzzle_files.puzzle_files,
        "server": games.server,
    }
    epilog = "With --against COMMIT, it times the checkout in turns with that commit instead."
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, epilog=epilog)
    parser.add_argument(
        "what", nargs="*", help=f"parts to run ({', '.join(parts)}), and puzzle files"
    )
    words = parser.parse_args().what
    files = [Path(word).resolve() for word in words if word not in parts]
    for file in files:
        if not file.is_file():
            parser.error(f"{file.name} is neither a part nor a puzzle file")
    print("| Measure | Result |\n|---|---|")
    for name in [word for word in words if word in parts] or parts:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            parts[name]()


if __name__ == "__main__":
    main()
