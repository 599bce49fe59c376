"""A client of the routes and fields that the second release adds. It is never edited.

It starts the binary that FLEETGEN names, on loopback, and needs only the standard library.
"""

import http.client
import json
import os
import subprocess
import unittest
from typing import Any
from urllib.parse import urlencode, urlsplit

FLEETGEN = os.environ.get("FLEETGEN", "fleetgen")

# These rules have 12,798 boards.
SMALL = {"size": "5", "fleet": "3,2,2"}
SMALL_FLAGS = ["--size", "5", "--fleet", "3,2,2"]

PUZZLE_URL = "https://puzz.link/p?battleship/6/6/213031112312q6l2s6i//c"


class Routes(unittest.TestCase):
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        command = [FLEETGEN, "serve", "--port", "0"]
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        assert server.stdout
        cls.addClassCleanup(server.stdout.close)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        cls.address = urlsplit(server.stdout.readline().strip()).netloc
        assert cls.address.startswith("127.0.0.1:")

    def send(self, route: str, body: str | None = None, status: int = 200) -> bytes:
        connection = http.client.HTTPConnection(self.address, timeout=120)
        self.addCleanup(connection.close)
        method = "GET" if body is None else "POST"
        connection.request(method, f"/api/{route}", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
        self.assertEqual(response.status, status, content)
        return content

    def post(self, route: str, **fields: Any) -> Any:
        return json.loads(self.send(route, json.dumps(fields)))

    def test_a_download_of_a_split_has_a_status(self) -> None:
        dataset = {**SMALL, "seed": "7", "split": "test", "boards": "20", "container": "jsonl"}
        flags = [*SMALL_FLAGS, "--seed", "7", "--split", "test", "-n", "20", "-q"]
        expected = subprocess.check_output([FLEETGEN, "generate", *flags])
        ticket = self.post("download/ticket", **dataset)["ticket"]
        self.assertEqual(self.post("download/status", ticket=ticket)["stage"], "issued")
        self.assertEqual(
            self.send(f"download?{urlencode({**dataset, 'ticket': ticket})}"), expected
        )
        self.assertIn(self.post("download/status", ticket=ticket)["stage"], ["sending", "sent"])
        self.assertEqual(self.post("estimate", **dataset)["output_bytes"], len(expected))
        board = self.post("board", **SMALL, seed="7", split="test")
        self.assertEqual(board["records"]["cells"].encode(), expected.splitlines(True)[0])

    def test_grids_and_announcements(self) -> None:
        grid = ["?????"] * 5
        fields = {**SMALL, "grid": grid, "legend": "?=unknown", "announce": "hits"}
        self.assertEqual(self.post("count", **fields)["boards"], "12798")
        self.assertEqual(len(self.post("heatmap", **fields, ships=True, exact=True)["ships"]), 3)
        self.assertFalse(self.post("heatmap", **SMALL, samples=1000)["exact"])

    def test_shots(self) -> None:
        checked = self.post("shots", **SMALL, shots=["a1 HIT", "1,0 sunk 2"], announce="lengths")
        self.assertEqual(checked["shots"], ["A1 hit", "B1 sunk 2"])
        self.assertEqual(checked["sunk"], ["A1", "B1"])

    def test_ships_that_cover_a_cell(self) -> None:
        start = self.post("puzzle/read", text=PUZZLE_URL)
        game = {"puzzle": start["puzzle"], "grid": start["grid"]}
        ships = self.post("puzzle/options", **game, cell=[4, 4], covering=True)["ships"]
        found = [(ship["x"], ship["y"], ship["length"], ship["direction"]) for ship in ships]
        self.assertIn((4, 3, 2, "v"), found)

    def test_a_wrong_method(self) -> None:
        self.assertTrue(json.loads(self.send("count", status=405))["error"])


if __name__ == "__main__":
    unittest.main()
