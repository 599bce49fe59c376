"""Converts a tar.gz of `cells` lines to `ships` Parquet with a plain loop.

Usage: convert.py ARCHIVE OUTPUT
"""

import json
import sys
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq

FLEET = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"]
WIDTH = 10


def main(archive: str, output: str) -> None:
    ships: list[dict[str, list[int]]] = [{"x": [], "y": [], "direction": []} for _ in FLEET]
    with tarfile.open(archive, "r|gz") as tar:
        for member in tar:
            for line in tar.extractfile(member) or []:
                cells = json.loads(line)
                for name, ship in zip(FLEET, ships, strict=True):
                    first = cells.index(name)
                    ship["x"].append(first % WIDTH)
                    ship["y"].append(first // WIDTH)
                    ship["direction"].append(int(cells[first + 1] != name))
    columns = {
        f"ship{number}_{field}": pa.array(values, pa.uint8())
        for number, ship in enumerate(ships, 1)
        for field, values in ship.items()
    }
    pq.write_table(pa.table(columns), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
