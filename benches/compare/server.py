"""The server's answers while it is busy with a download."""

import json
import subprocess
import threading
import time
import urllib.request
from typing import Any


def answer_times() -> list[float]:
    """The seconds of each request in five expert puzzles that are solved by hints."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = ["fleetgen", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        address = process.stdout.readline().strip()
        if not address:
            raise subprocess.CalledProcessError(process.wait(), command)
        finished = threading.Event()
        times = []

        def download() -> None:
            with direct.open(f"{address}api/download?boards=100M") as stream:
                while not finished.is_set():
                    assert stream.read(1 << 20)

        def post(route: str, body: dict[str, Any]) -> Any:
            headers = {"Content-Type": "application/json"}
            started = time.perf_counter()
            request = urllib.request.Request(
                f"{address}api/puzzle/{route}", json.dumps(body).encode(), headers
            )
            reply = json.load(direct.open(request))
            times.append(time.perf_counter() - started)
            return reply

        reader = threading.Thread(target=download)
        reader.start()
        try:
            time.sleep(1)
            for seed in range(5):
                game = post("new", {"difficulty": "expert", "seed": seed})
                grid = [list(line) for line in game["grid"]]
                while True:
                    rows = ["".join(line) for line in grid]
                    step = post("hint", {"puzzle": game["puzzle"], "grid": rows})["step"]
                    if not step:
                        break
                    for y, x, mark in step["cells"]:
                        grid[y][x] = "#" if mark == "ship" else "."
            assert reader.is_alive()
        finally:
            finished.set()
            reader.join()
            process.kill()
    return times
