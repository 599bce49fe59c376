"""A client of the HTTP routes, written against the first release. It is never edited.

It starts the binary that FLEETGEN names, on loopback, and needs only the standard library.
"""

import gzip
import http.client
import io
import json
import os
import shlex
import subprocess
import tarfile
import unittest
import zlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode, urlsplit

FLEETGEN = os.environ.get("FLEETGEN", "fleetgen")

# These rules have 30 boards.
HARBOUR = {"size": "4x3", "fleet": "Tug:2,Ferry:3", "spacing": "apart"}
HARBOUR_RULES = {
    "width": 4,
    "height": 3,
    "fleet": [{"name": "Tug", "length": 2}, {"name": "Ferry", "length": 3}],
    "spacing": "apart",
}

PUZZLE_URL = "https://puzz.link/p?battleship/6/6/213031112312q6l2s6i//c"
PUZZLE = {
    "width": 6,
    "height": 6,
    "fleet": [3, 2, 2, 1, 1, 1],
    "rows": [1, 1, 2, 3, 1, 2],
    "cols": [2, 1, 3, 0, 3, 1],
    "hints": [[1, 5, "single"], [3, 0, "bottom"], [5, 2, "single"]],
}
START = ["??????", "?????#", "??????", "#?????", "??????", "??#???"]
SOLUTION = [".#....", ".....#", "#.#...", "#.#.#.", "....#.", "..#.#."]
MISTAKEN = ["???#??", *START[1:]]
OPENING = {"puzzle": PUZZLE, "url": PUZZLE_URL, "difficulty": "easy", "grid": START}
GAME = {"puzzle": PUZZLE, "grid": START}


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def known_part(found: Any, expected: Any) -> Any:
    """What was found, without the keys that a later release may have added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: known_part(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(known_part, found, expected))
    return found


class Routes(unittest.TestCase):
    maxDiff = None
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        server = subprocess.Popen(
            [FLEETGEN, "serve", "--port", "0"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert server.stdout
        cls.addClassCleanup(server.stdout.close)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        cls.address = urlsplit(server.stdout.readline().strip()).netloc
        assert cls.address.startswith("127.0.0.1:")

    def connect(self) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection(self.address, timeout=120)
        self.addCleanup(connection.close)
        return connection

    def send(
        self, path: str, body: str | None = None, headers: dict[str, str] | None = None
    ) -> Reply:
        connection = self.connect()
        method = "GET" if body is None else "POST"
        headers = {"Content-Type": "application/json", **(headers or {})}
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())

    def post(self, route: str, fields: dict[str, Any]) -> Any:
        reply = self.send(f"/api/{route}", json.dumps(fields))
        self.assertEqual(reply.status, 200, reply.body)
        self.assertEqual(reply.headers.get_content_type(), "application/json")
        return json.loads(reply.body)

    def download(self, **fields: Any) -> bytes:
        reply = self.send(f"/api/download?{urlencode(fields)}")
        self.assertEqual(reply.status, 200, reply.body)
        self.assertEqual(reply.headers.get_content_disposition(), "attachment")
        return reply.body

    def assert_has(self, found: Any, expected: Any) -> None:
        self.assertEqual(known_part(found, expected), expected)

    def assert_words(self, found: Any) -> None:
        self.assertIsInstance(found, str)
        self.assertTrue(found)

    def assert_refused(self, reply: Reply, status: int, field: str | None = None) -> None:
        """Where the release names no field, a later one may."""
        self.assertEqual(reply.status, status, reply.body)
        refusal = json.loads(reply.body)
        self.assert_words(refusal["error"])
        self.assertIn("field", refusal)
        if field is not None:
            self.assertEqual(refusal["field"], field)

    def test_pages(self) -> None:
        for path in ["/", "/odds", "/puzzle"]:
            reply = self.send(path)
            self.assertEqual(reply.status, 200)
            self.assertEqual(reply.headers.get_content_type(), "text/html")

    def test_presets(self) -> None:
        reply = self.send("/api/presets")
        self.assertEqual(reply.status, 200)
        expected = {
            "classic": {"size": "10x10", "fleet": "5,4,3,Submarine:3,2", "spacing": "touch"},
            "russian": {"size": "10x10", "fleet": "4,3,3,2,2,2,1,1,1,1", "spacing": "apart"},
            "german": {"size": "10x10", "fleet": "5,4,4,3,3,3,2,2,2,2", "spacing": "apart"},
        }
        self.assert_has(json.loads(reply.body), expected)

    def test_board(self) -> None:
        reply = self.post("board", {**HARBOUR, "seed": 7, "placement": "uniform"})
        ships = [
            {"name": "Tug", "length": 2, "x": 1, "y": 0, "direction": "v"},
            {"name": "Ferry", "length": 3, "x": 3, "y": 0, "direction": "v"},
        ]
        self.assert_has(reply, {"seed": "7", "rules": HARBOUR_RULES, "ships": ships})
        records = reply["records"]
        self.assertEqual(
            json.loads(records["cells"]), ["", "Tug", "", "Ferry"] * 2 + ["", "", "", "Ferry"]
        )
        self.assert_has(json.loads(records["ships"]), {"ships": ships})
        self.assertEqual(records["coords"], "1,0;1,1\n3,0;3,1;3,2\n")
        self.assertEqual(records["grid"], "· 2 · 3\n· 2 · 3\n· · · 3\n")
        for name in ["cells", "ships", "coords", "grid"]:
            program, *words = shlex.split(reply["commands"][name])
            self.assertEqual(program, "fleetgen")
            done = subprocess.run([FLEETGEN, *words], check=True, capture_output=True)
            self.assertEqual(done.stdout.decode().strip(), records[name].strip())

    def test_board_placement_and_labels(self) -> None:
        reply = self.post("board", {**HARBOUR, "seed": "7", "placement": "sequential"})
        self.assertEqual(reply["records"]["coords"], "0,1;0,2\n3,0;3,1;3,2\n")
        ships = self.post("board", {"fleet": "Tug:2,Tug:2,Ferry:3"})["ships"]
        self.assertEqual([ship["label"] for ship in ships], ["Tug 1", "Tug 2", "Ferry"])

    def test_seeds_come_back_exact(self) -> None:
        largest = str(2**64 - 1)
        self.assertEqual(self.post("board", {"seed": largest})["seed"], largest)
        drawn = self.post("board", {})
        self.assertEqual(self.post("board", {"seed": drawn["seed"]})["ships"], drawn["ships"])

    def test_count(self) -> None:
        self.assert_has(self.post("count", {}), {"boards": "30093975536", "estimate": None})
        self.assertEqual(self.post("count", {"rules": "russian"})["boards"], "1855545978831780")
        self.assertEqual(self.post("count", {"rules": HARBOUR_RULES})["boards"], "30")
        self.assertEqual(self.post("count", {"rules": "german", **HARBOUR})["boards"], "30")
        self.assertEqual(self.post("count", {**HARBOUR, "shots": ["A1 miss"]})["boards"], "15")

    def test_count_of_a_large_board(self) -> None:
        # The release estimates this count. A later one may be able to give it exactly.
        reply = self.post("count", {"size": 40})
        self.assertNotEqual(reply["boards"] is None, reply["estimate"] is None)
        self.assertAlmostEqual(float(reply["boards"] or reply["estimate"]) / 2.33e17, 1, delta=0.05)

    def test_heatmap(self) -> None:
        reply = self.post("heatmap", {**HARBOUR, "shots": ["A1 hit"]})
        expected = {"exact": True, "boards": "15", "best_shot": "A2", "rules": HARBOUR_RULES}
        self.assert_has(reply, expected)
        self.assert_words(reply["basis"])
        boards = [[round(15 * chance, 9) for chance in row] for row in reply["probability"]]
        self.assertEqual(boards, [[15, 6, 6, 4], [9, 0, 4, 5], [9, 4, 7, 6]])

    def test_heatmap_of_a_large_board(self) -> None:
        reply = self.post("heatmap", {"size": 40})
        self.assertAlmostEqual(sum(map(sum, reply["probability"])), 17)
        if reply["exact"]:
            self.assertGreater(int(reply["boards"]), 10**17)
        else:
            self.assertIsNone(reply["boards"])
            self.assertGreater(reply["samples"], 0)
            self.assertGreater(reply["margin"], 0)

    def test_estimate(self) -> None:
        dataset = {"rules": "classic", "seed": 7, "placement": "uniform", "boards": "1k"}
        reply = self.post("estimate", {**dataset, "format": "cells", "container": "jsonl"})
        self.assert_has(reply, {"seed": "7", "output_bytes": 542_000})
        self.assert_words(reply["output_size"])
        self.assertGreater(reply["seconds"], 0)
        words = shlex.split(
            self.post("estimate", {**HARBOUR, "boards": 30, "unique": True})["command"]
        )
        self.assertEqual(words[:2], ["fleetgen", "generate"])
        self.assertIn("--unique", words)

    def test_download_in_each_container(self) -> None:
        dataset = {"rules": "classic", "boards": 100, "seed": 7}
        text = self.download(**dataset, container="jsonl")
        self.assertEqual(zlib.crc32(text), 2702580673)
        self.assertEqual(gzip.decompress(self.download(**dataset, container="jsonl.gz")), text)
        with tarfile.open(fileobj=io.BytesIO(self.download(**dataset)), mode="r:gz") as archive:
            member = archive.extractfile("boards.jsonl")
            assert member
            self.assertEqual(member.read(), text)
        self.assertEqual(
            zlib.crc32(self.download(**dataset, container="npy")[-10_000:]), 1623407162
        )
        self.assertEqual(self.download(**dataset, container="parquet")[-4:], b"PAR1")
        self.assertEqual(self.download(**dataset, container="jsonl.zst")[:4], b"\x28\xb5\x2f\xfd")

    def test_download_with_each_setting(self) -> None:
        dataset = {**HARBOUR, "seed": 7, "container": "jsonl"}
        every = self.download(**dataset, boards=30, unique="true", format="ships")
        self.assertEqual(len(set(every.splitlines())), 30)
        first = self.download(**dataset, boards=1, placement="sequential", format="coords")
        self.assertEqual(first.split(), [b"0,1;0,2", b"3,0;3,1;3,2"])

    def test_puzzle_new(self) -> None:
        reply = self.post("puzzle/new", {"size": 6, "difficulty": "easy", "seed": 7})
        self.assert_has(reply, {**OPENING, "seed": "7"})
        self.assertEqual(reply["puzzle"]["id"], "6x6-easy-7-1")
        usual = "https://puzz.link/p?battleship/10/10/52411212111150050422h6v0j3zs6zs2m//d"
        self.assert_has(
            self.post("puzzle/new", {"seed": 7}), {"url": usual, "difficulty": "medium"}
        )

    def test_puzzle_read(self) -> None:
        typed = "...... 1\n.....o 1\n...... 2\nv..... 3\n...... 1\n..o... 2\n2 1 3 0 3 1\n"
        for text in [PUZZLE_URL, json.dumps(PUZZLE), typed]:
            self.assert_has(self.post("puzzle/read", {"text": text}), OPENING)

    def test_puzzle_play(self) -> None:
        reply = self.post("puzzle/play", GAME)
        counts = {"rows": [0, 1, 0, 1, 0, 1], "cols": [1, 0, 1, 0, 0, 1]}
        self.assert_has(reply, {"grid": START, "solved": False, **counts})
        self.assertEqual(reply["parts"][3][0], "bottom")
        self.assertIsNone(reply["parts"][0][1])
        fleet = [
            {"length": 3, "total": 1, "placed": 1},
            {"length": 2, "total": 2, "placed": 2},
            {"length": 1, "total": 3, "placed": 3},
        ]
        finished = self.post("puzzle/play", {**GAME, "grid": SOLUTION})
        self.assert_has(finished, {"solved": True, "fleet": fleet, "rows": PUZZLE["rows"]})

    def test_puzzle_moves(self) -> None:
        def after(grid: list[str], move: dict[str, Any]) -> Any:
            return self.post("puzzle/play", {**GAME, "grid": grid, "move": move})["grid"]

        placed = after(START, {"place": {"x": 4, "y": 3, "length": 3, "direction": "v"}})
        self.assertEqual([row[4] for row in placed[3:]], ["#", "#", "#"])
        removed = after(placed, {"remove": [4, 4]})
        self.assertEqual([row[4] for row in removed[3:]], ["?", "?", "?"])
        self.assertEqual(after(START, {"row": 1})[1], ".....#")
        self.assertEqual([row[3] for row in after(START, {"column": 3})], ["."] * 6)

    def test_puzzle_options(self) -> None:
        # Only a ship of the solution is certain to be a right answer.
        ships = self.post("puzzle/options", {**GAME, "cell": [3, 4]})["ships"]
        right = {"x": 4, "y": 3, "length": 3, "direction": "v"}
        self.assertIn(right, [known_part(ship, right) for ship in ships])
        self.assertEqual({(ship["y"], ship["x"]) for ship in ships}, {(3, 4)})

    def test_puzzle_hint(self) -> None:
        reply = self.post("puzzle/hint", GAME)
        cells = [
            [0, 4, "water"],
            [0, 5, "water"],
            [1, 4, "water"],
            [2, 4, "water"],
            [2, 5, "water"],
        ]
        step = {"technique": "hint-shape", "difficulty": "easy", "cells": cells, "trial": []}
        self.assert_has(reply, {"step": step, "mistakes": []})
        self.assert_words(reply["step"]["text"])
        wrong = self.post("puzzle/hint", {**GAME, "grid": MISTAKEN})
        self.assert_has(wrong, {"step": None, "mistakes": [[0, 3]]})
        finished = self.post("puzzle/hint", {**GAME, "grid": SOLUTION})
        self.assert_has(finished, {"step": None, "mistakes": []})

    def test_puzzle_check(self) -> None:
        fields = {**GAME, "grid": MISTAKEN, "history": [START, START, MISTAKEN]}
        self.assert_has(self.post("puzzle/check", fields), {"mistake_count": 1, "last_correct": 1})
        self.assert_has(self.post("puzzle/check", GAME), {"mistake_count": 0, "last_correct": None})

    def test_puzzle_solution(self) -> None:
        reply = self.post("puzzle/solution", GAME)
        self.assertEqual(reply["grid"], SOLUTION)
        self.assertEqual(reply["parts"][4], ["water"] * 4 + ["middle", "water"])
        self.assertEqual(reply["parts"][3], ["bottom", "water", "bottom", "water", "top", "water"])

    def test_a_refusal_names_its_field(self) -> None:
        def refused(route: str, field: str, value: Any, **others: Any) -> None:
            with self.subTest(route=route, field=field):
                reply = self.send(f"/api/{route}", json.dumps({**others, field: value}))
                self.assert_refused(reply, 400, field)

        for route in ["board", "count", "heatmap"]:
            for field in ["rules", "size", "spacing"]:
                refused(route, field, "nonsense")
            refused(route, "fleet", "Tug:0")
        for field in ["seed", "placement"]:
            refused("board", field, "nonsense")
        for route in ["count", "heatmap"]:
            refused(route, "shots", ["A1 miss", "A1 hit"])
        for field in ["boards", "seed", "placement", "format", "container", "unique"]:
            dataset = {"boards": "1", field: "nonsense"}
            self.assert_refused(self.send("/api/estimate", json.dumps(dataset)), 400, field)
            self.assert_refused(self.send(f"/api/download?{urlencode(dataset)}"), 400, field)
        for field in ["size", "difficulty", "seed"]:
            refused("puzzle/new", field, "nonsense")
        refused("puzzle/read", "text", "nonsense")
        for route in ["play", "options", "hint", "check", "solution"]:
            refused(f"puzzle/{route}", "puzzle", {})
            refused(f"puzzle/{route}", "grid", ["?"], puzzle=PUZZLE)
        ship = {"x": 0, "y": 0, "length": 2, "direction": "nonsense"}
        refused("puzzle/play", "move", {"place": ship}, **GAME)
        refused("puzzle/options", "cell", None, **GAME)
        refused("puzzle/check", "history", [["?"]], **GAME)

    def test_malformed_requests_are_refused(self) -> None:
        self.assert_refused(self.send("/api/board", "{"), 400)
        self.assert_refused(self.send("/api/count", '{"nonsense": 1}'), 422)
        self.assert_refused(self.send("/api/download?boards=1&nonsense=1"), 400)
        self.assert_refused(self.send("/api/nonsense"), 404)

    def test_other_sites_are_refused(self) -> None:
        self.assert_refused(self.send("/api/presets", headers={"Host": "other.test"}), 403)
        self.assert_refused(self.send("/api/presets", headers={"Origin": "http://other.test"}), 403)
        ours = {"Origin": f"http://{self.address}"}
        self.assertEqual(self.send("/api/presets", headers=ours).status, 200)

    def test_requests_up_to_the_limits_are_taken(self) -> None:
        # A later release may raise a limit, but not lower it.
        self.assertEqual(self.send("/api/board", "{}".ljust(2**20)).status, 200)
        self.assertGreater(self.post("estimate", {"boards": "100M"})["output_bytes"], 0)


if __name__ == "__main__":
    unittest.main()
