// What the browser keeps: across tabs, across puzzles, and from each release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  cell,
  cli,
  holdBack,
  idle,
  secondTab,
  shows,
  startBrowser,
  startServer,
  stopClock,
} from "./harness.js";
import { OPEN_END, SMALL, SMALL_START, grid } from "./puzzles.js";

const open = await startBrowser(await startServer());

const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

/** What the pages of each release left in a browser, by storage and key. */
const RELEASE_1 = fixture("release-1-storage.json");
const RELEASE_2 = fixture("release-2-storage.json");

async function openAfter(release, path) {
  const page = await open("site.css", { prepare: stopClock });
  await page.evaluate((storages) => {
    for (const [name, values] of Object.entries(storages)) {
      for (const [key, value] of Object.entries(values))
        window[name].setItem(key, JSON.stringify(value));
    }
  }, release);
  await page.goto(new URL(path, page.url()).href);
  return page;
}

test("puzzles saved by the first release open whole", async () => {
  const [latest, earlier] = RELEASE_1.localStorage["fleetgen-puzzles-1"];
  const page = await openAfter(RELEASE_1, "puzzle");
  assert.deepEqual(await grid(page), latest.history[latest.at]);
  await page.getByRole("link", { name: "6×6" }).click();
  await shows(page, "h1", "6×6");
  await page.reload();
  assert.deepEqual(await grid(page), earlier.history[earlier.at]);
  assert.equal(await page.textContent("#timer"), `0:0${earlier.seconds}`);
  assert.equal(await page.textContent("#peek"), "Peek (2 s)");

  await page.click("#redo");
  for (const expected of earlier.history.slice(1).toReversed()) {
    assert.deepEqual(await grid(page), expected);
    await page.click("#undo");
  }
  assert.deepEqual(await grid(page), SMALL_START);
  assert.equal(await page.textContent("#timer"), `0:0${earlier.seconds + earlier.restart.seconds}`);
});

test("a game of odds saved by the first release opens whole", async () => {
  const page = await openAfter(RELEASE_1, "odds");
  await idle(page);
  await page.reload();
  await shows(page, "#best", "Best shot");
  assert.equal(await page.inputValue("#preset"), "russian");
  assert.equal(await page.textContent("#shots"), "E5 missA1 hitB1 sunk Destroyer");
  for (const expected of ["E5 missA1 hit", "E5 miss", ""]) {
    await page.click("#undo");
    assert.equal(await page.textContent("#shots"), expected);
  }
  assert.ok(await page.isDisabled("#undo"));
});

test("games saved by the second release open whole", async () => {
  const puzzle = await openAfter(RELEASE_2, "puzzle");
  await idle(puzzle);
  assert.deepEqual((await grid(puzzle)).slice(0, 3), ["?#????", "?????#", "#?????"]);
  assert.equal(await puzzle.textContent("#timer"), "0:05");
  await puzzle.click("#undo");
  await puzzle.click("#undo");
  assert.deepEqual(await grid(puzzle), SMALL_START);

  const odds = await openAfter(RELEASE_2, "odds");
  await shows(odds, "#best", "Best shot");
  assert.equal(await odds.inputValue("#preset"), "russian");
  assert.equal(await odds.textContent("#shots"), "E5 missA1 miss");
  await odds.click("#undo");
  assert.equal(await odds.textContent("#shots"), "E5 miss");
});

test("shots that the second release had not yet checked are kept", async () => {
  const release = structuredClone(RELEASE_2);
  const pending = [{ fire: "B2 hit" }, { erase: "E5" }, { fire: "A1 hit" }];
  release.localStorage["fleetgen-odds-2"].pending = pending;
  const page = await openAfter(release, "odds");
  await shows(page, "#shots", "A1 hitB2 hit");
  await page.click("#undo");
  await page.reload();
  await shows(page, "#best", "Best shot");
  assert.equal(await page.textContent("#shots"), "A1 missB2 hit");
});

test("two tabs play one puzzle, with one clock", async () => {
  const first = await open(`puzzle#${SMALL}`, { prepare: stopClock });
  await idle(first);
  const second = await secondTab(first);
  await idle(second);
  await cell(first, 1, 0).click();
  await second.locator('[data-x="1"][data-y="0"][data-part]').waitFor();
  await cell(second, 0, 2).click();
  await first.locator('[data-x="0"][data-y="2"][data-part]').waitFor();
  await Promise.all([idle(first), idle(second)]);
  await first.clock.runFor(1000);
  await second.close();
  await first.reload();
  assert.deepEqual((await grid(first)).slice(0, 3), ["?#????", "?????#", "#?????"]);
  assert.equal(await first.textContent("#timer"), "0:01");
});

test("a game with moves outlasts any number of others, and untouched ones make room", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await cell(page, 1, 0).click();
  const played = await grid(page);
  const urls = cli(
    "puzzle",
    "generate",
    "--size",
    "7",
    "--seed",
    "1",
    "-n",
    "9",
    "--format",
    "url",
  );
  for (const url of urls.trim().split("\n")) {
    await page.fill("#text", url);
    await page.press("#text", "Enter");
    await page.locator(`#games [aria-current="true"][href="#${url.split("?")[1]}"]`).waitFor();
  }
  assert.equal(await page.locator("#games li").count(), 9);
  await page
    .locator("#games li", { hasText: /4 of 10 ship cells in \d:\d\d/ })
    .getByRole("link")
    .click();
  await shows(page, "h1", "6×6");
  assert.deepEqual(await grid(page), played);

  await page.getByRole("button", { name: "New puzzle" }).click();
  await shows(page, "h1", "10×10");
  await page.goBack();
  await shows(page, "h1", "6×6");
});

test("nine unfinished games are all kept, and deleting one asks first", async () => {
  const urls = cli(..."puzzle generate --size 6 --seed 1 -n 9 --format url".split(" "));
  const page = await open(`puzzle#${SMALL}`);
  await idle(page);
  for (const code of urls.match(/battleship\S+/g)) {
    await page.evaluate((hash) => (location.hash = hash), code);
    await page.locator(`#games [aria-current="true"][href="#${code}"]`).waitFor();
    await page.locator(".cell:not(.given)").first().click();
    await idle(page);
  }
  const games = page.locator("#games li");
  assert.equal(await games.count(), 9);
  for (const [answer, left] of [
    ["dismiss", 9],
    ["accept", 8],
  ]) {
    page.once("dialog", (dialog) => dialog[answer]());
    await games.last().getByRole("button", { name: "Delete" }).click();
    assert.equal(await games.count(), left);
  }
  const onBoard = page.url();
  page.once("dialog", (dialog) => dialog.accept());
  await games.first().getByRole("button", { name: "Delete" }).click();
  await page.reload();
  await idle(page);
  assert.equal(await games.count(), 7);
  assert.notEqual(page.url(), onBoard);
});

test("a double click makes one game, and its size outlasts a reload", CHROMIUM_ONLY, async () => {
  const page = await open(`puzzle#${SMALL}`);
  await idle(page);
  let requests = 0;
  page.on("request", (request) => (requests += Number(request.url().endsWith("puzzle/new"))));
  await page.selectOption("#size", "7");
  await page.getByRole("button", { name: "New puzzle" }).dblclick();
  await shows(page, "h1", "7×7");
  await page.reload();
  await idle(page);
  assert.equal(requests, 1);
  assert.equal(await page.locator("#games li").count(), 2);
  assert.equal(await page.inputValue("#size"), "7");
});

test("a late puzzle does not replace the one that was chosen after it", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await idle(page);
  const gate = await holdBack(page, "puzzle/new");
  await page.getByRole("button", { name: "New puzzle" }).click();
  await shows(page, "#new-status", "Preparing");
  const late = await gate.reached;
  const cancelled = page.waitForEvent("requestfailed", (request) => request === late);
  await page.evaluate((code) => (location.hash = code), OPEN_END);
  await cancelled;
  await shows(page, "h1", "10×10");
  assert.ok(page.url().endsWith(OPEN_END));
});

test("a link that does not open says why, and leaves the latest game", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await idle(page);
  await page.evaluate(() => (location.hash = "battleship/6/6/rzv//c"));
  await shows(page, "#page-error", /link does not open.*several solutions/);
  assert.deepEqual(await grid(page), SMALL_START);
});

test("the no-ship switch outlasts a reload", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await page.check("#shade");
  await page.reload();
  await idle(page);
  assert.ok((await page.locator(".shaded").count()) > 0);
});

test("without storage the games still play, and say that they are not kept", async () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
  for (const path of ["odds", `puzzle#${SMALL}`]) {
    const page = await open(path, { prepare });
    await cell(page, 1, 0).click();
    await idle(page);
    assert.match(await cell(page, 1, 0).getAttribute("aria-label"), /^B1 (miss|ship)/);
    assert.ok(await page.isVisible("#unsaved"));
  }
});
