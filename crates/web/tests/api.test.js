import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { startServer } from "./harness.js";

const address = await startServer();

async function open(path, { body, headers } = {}) {
  const options = {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...headers },
    agent: false,
  };
  const sent = request(address + path, options).end(
    typeof body === "string" ? body : JSON.stringify(body),
  );
  return (await once(sent, "response"))[0];
}

async function ask(path, options) {
  const response = await open(path, options);
  return { status: response.statusCode, ...JSON.parse(Buffer.concat(await response.toArray())) };
}

test("foreign hosts and origins are refused", async () => {
  assert.match(address, /^http:\/\/127\.0\.0\.1:/);
  for (const headers of [
    { Host: "other.test" },
    { Host: "localhost.other.test" },
    { Origin: "http://other.test" },
    { Origin: "null" },
    { "Sec-Fetch-Site": "cross-site" },
  ]) {
    assert.equal((await ask("api/presets", { headers })).status, 403, JSON.stringify(headers));
  }
  const headers = { Host: "localhost:1", Origin: "http://localhost:1" };
  assert.equal((await ask("api/presets", { headers })).status, 200);
});

test("bad requests get a reason, and no path is read", async () => {
  const puzzle = (await ask("api/puzzle/new", { body: { size: 6 } })).puzzle;
  const upright = { x: 0, y: 0, length: 2, direction: "vertical" };
  for (const [path, body, status, words] of [
    ["board", { rules: "package.json" }, 400, /not a preset/],
    ["board", "{", 400, /JSON/],
    ["board", { fleet: "x".repeat(1_050_000) }, 413, /1 MiB/],
    ["estimate", { boards: "1B" }, 400, /at most 100,000,000/],
    ["count", { sise: 8 }, 422, /unknown field `sise`/],
    ["download?boards=1&start=5", undefined, 400, /unknown field `start`/],
    ["puzzle/play", { puzzle, move: { place: upright } }, 400, /"h" or "v"/],
    ["heatmap", { shots: ["A1 miss", "A1 hit"] }, 400, /shot 2/],
    ["puzzle/new", { size: 40 }, 400, /at most 32/],
    ["puzzle/play", { puzzle, grid: ["é"] }, 400, /6 rows/],
    ["puzzle/play", { puzzle, move: { remove: [200, 0] } }, 400, /off the board/],
    ["../Cargo.toml", undefined, 404, /no such page/],
  ]) {
    const reply = await ask(`api/${path}`, { body });
    assert.equal(reply.status, status, path);
    assert.match(reply.error, words);
  }
});

test("the rules of a reply can be sent back, and shots narrow a count", async () => {
  const { rules } = await ask("api/board", { body: { size: "3x1", fleet: "Tug:2" } });
  assert.equal((await ask("api/count", { body: { rules } })).boards, "2");
  assert.equal((await ask("api/count", { body: { rules, shots: ["A1 miss"] } })).boards, "1");
});

test("downloads are capped, leave room for puzzles, and stop when their clients leave", async () => {
  const path = "api/download?boards=100M";
  const running = [await open(path), await open(path)];
  assert.equal((await ask(path)).status, 429);
  assert.equal((await ask("api/puzzle/new", { body: {} })).status, 200);
  running.forEach((response) => response.destroy());
  let response;
  for (let tries = 0; tries < 20 && response?.statusCode !== 200; tries++) {
    response = await open("api/download?boards=3&container=jsonl");
  }
  assert.equal(Buffer.concat(await response.toArray()).length, 3 * 542);
});

test("a game may be a grid, with silent sinkings and the odds of each ship", async () => {
  const game = { size: "4", fleet: "3,2", grid: ["....", "...o", "..ox", "..ox"] };
  const refusal = await ask("api/count", { body: game });
  assert.equal(refusal.field, "grid");
  assert.match(refusal.error, /"hits" for "announce"/);

  const odds = await ask("api/heatmap", { body: { ...game, announce: "hits", ships: true } });
  assert.equal(odds.boards, "7");
  assert.equal(odds.ships[1].probability[3][3], 1);
});

test("a prior is rows of weights, and never a path", async () => {
  const rules = { size: "3x1", fleet: "1" };
  const odds = await ask("api/heatmap", { body: { ...rules, prior: [[1, 1, 0]] } });
  assert.deepEqual(odds.probability, [[0.5, 0.5, 0]]);

  const path = join(mkdtempSync(join(tmpdir(), "fleetgen-")), "prior.csv");
  writeFileSync(path, "1,1,0\n");
  for (const route of ["board", "heatmap"]) {
    assert.equal((await ask(`api/${route}`, { body: { ...rules, prior: path } })).status, 400);
  }
  rmSync(dirname(path), { recursive: true });
});

test("a wrong method gets a refusal in JSON, with the method to use", async () => {
  for (const [path, body, allowed] of [
    ["board", undefined, "POST"],
    ["puzzle/hint", undefined, "POST"],
    ["presets", {}, "GET,HEAD"],
    ["download", {}, "GET,HEAD"],
  ]) {
    const reply = await ask(`api/${path}`, { body });
    assert.equal(reply.status, 405);
    assert.equal(reply.field, null);
    assert.match(reply.error, /does not take (GET|POST)/);
    const response = (await open(`api/${path}`, { body })).resume();
    assert.equal(response.headers.allow, allowed);
  }
});

test("messages name fields, and no flags", async () => {
  for (const [path, body, words] of [
    ["download/ticket", { boards: "all" }, /"unique"/],
    ["estimate", { boards: 1, unique: true, placement: "sequential" }, /"placement"/],
    ["estimate", { boards: 1, format: "grid", container: "npy" }, /"format"/],
    ["count", { grid: ["..", ".q"], size: 2, fleet: "1" }, /"legend"/],
    ["heatmap", { exact: true, samples: 5 }, /exact/],
    ["puzzle/read", { text: " " }, /no puzzle/],
    ["puzzle/read", { text: ".. 1\n1 0" }, /fleet/],
    ["download/status", { ticket: "1" }, /no such download/],
  ]) {
    const { status, error } = await ask(`api/${path}`, { body });
    assert.equal(status, 400, JSON.stringify(body));
    assert.match(error, words);
    assert.doesNotMatch(error, /(^|\s)--?[a-z]/);
  }
});

test("options start on a cell unless they are to cover it, and kept water outlasts a ship", async () => {
  const puzzle = {
    width: 3,
    height: 1,
    fleet: [2],
    rows: [2],
    cols: [null, null, null],
    hints: [],
  };
  const starts = async (more) => {
    const { ships } = await ask("api/puzzle/options", { body: { puzzle, cell: [0, 1], ...more } });
    return ships.map((ship) => ship.x);
  };
  assert.deepEqual(await starts({}), [1]);
  assert.deepEqual(await starts({ covering: true }), [0, 1]);

  const body = { puzzle, grid: ["##."], move: { remove: [0, 0] } };
  assert.deepEqual((await ask("api/puzzle/play", { body })).grid, ["???"]);
  assert.deepEqual((await ask("api/puzzle/play", { body: { ...body, keep: ["??."] } })).grid, [
    "??.",
  ]);
  assert.equal((await ask("api/puzzle/play", { body: { ...body, keep: [] } })).field, "keep");
});
