"""The usual pipeline: four processes feed a queue, one writes JSON lines, and tar packs them.

Usage: pipeline.py BOARDS OUTPUT.tar.gz
"""

import json
import multiprocessing
import subprocess
import sys
from multiprocessing.queues import Queue
from pathlib import Path

from placement import random_board

PROCESSES = 4


def produce(boards: int, queue: "Queue[list[str]]") -> None:
    for _ in range(boards):
        queue.put(random_board())


def main(boards: int, archive: Path) -> None:
    queue: Queue[list[str]] = multiprocessing.Queue()
    shares = [len(range(part, boards, PROCESSES)) for part in range(PROCESSES)]
    workers = [multiprocessing.Process(target=produce, args=(n, queue)) for n in shares]
    for worker in workers:
        worker.start()
    text = archive.with_name("python-boards.json")
    with text.open("w") as lines:
        for _ in range(boards):
            json.dump(queue.get(), lines)
            lines.write("\n")
    for worker in workers:
        worker.join()
    subprocess.run(["tar", "-czf", archive, "-C", text.parent, text.name], check=True)
    text.unlink()


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
