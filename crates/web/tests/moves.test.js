// Moves on a puzzle: whole ships, removal, gestures, and puzzles that are typed in.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  PHONE,
  cell,
  cli,
  cutOff,
  hasFocus,
  idle,
  isOnScreen,
  shows,
  startBrowser,
  startOwnServer,
  startServer,
  stopClock,
} from "./harness.js";
import { OPEN_END, SMALL, SMALL_SHIPS, SMALL_START, grid } from "./puzzles.js";

const open = await startBrowser(await startServer());

async function centre(page, x, y) {
  const box = await cell(page, x, y).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A function that sends real touches, each with the fingers that are down. */
async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) => {
    const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

test("whole ships cover the chosen square, and respect the given parts", async () => {
  const page = await open(`puzzle#${OPEN_END}`);
  await page.getByLabel("Whole ship").check();
  await cell(page, 9, 4).click();
  await shows(page, "#menu", "No ship that is left fits on J5");
  await page.keyboard.press("Escape");
  await cell(page, 8, 3).click();
  await shows(page, "#menu", "H4–I4 across");
  const offered = await page.getByRole("menuitem").allTextContents();
  assert.deepEqual(offered, ["H4–I4 across"]);
  await page.keyboard.press("Escape");
  await cell(page, 0, 9).click();
  await shows(page, "#menu", "A7–A10 down");
  await page.keyboard.press("Escape");

  // A submarine that is marked at J5 all the same counts once. The end at H4 is not another.
  await cell(page, 9, 4).press("s");
  for (const [x, y] of [
    [9, 3],
    [9, 5],
    [8, 4],
  ])
    await cell(page, x, y).press("w");
  await idle(page);
  assert.equal(await page.locator("#fleet li").last().textContent(), "2 of 4 left");
});

test("a puzzle with hidden counts, solved by its ship cells, has no ship left", async () => {
  const code = "battleship/6/6/g12h2g30g3gk0r3w//c";
  const { solution } = JSON.parse(cli("puzzle", "solve", `https://puzz.link/p?${code}`, "--json"));
  const page = await open(`puzzle#${code}`);
  await idle(page);
  for (const [y, row] of solution.entries()) {
    for (const { index: x } of row.matchAll("#")) await cell(page, x, y).click();
  }
  await shows(page, "#success", "Solved");
  const left = await page.locator("#fleet li").allTextContents();
  assert.deepEqual(left, ["0 of 1 left", "0 of 2 left", "0 of 3 left"]);
});

test(
  "a removed ship takes the water that it brought, and leaves the player's",
  CHROMIUM_ONLY,
  async () => {
    const page = await open(`puzzle#${SMALL}`);
    await idle(page);
    await cell(page, 3, 6).click();
    await cell(page, 5, 4).press("w");
    await cell(page, 5, 0).press("w");
    await cell(page, 6, 2).click();
    const own = await grid(page);
    assert.deepEqual(own, ["???.?.", "???.?#", "......", "#??.??", "???.?.", "??#.??"]);
    await cell(page, 5, 1).dblclick();
    assert.deepEqual(await grid(page), own);

    await cell(page, 4, 4).press("p");
    await page.getByRole("menuitem", { name: "E4–E6" }).click();
    const placed = await grid(page);
    assert.deepEqual(placed.slice(2), ["......", "#??.#.", "???.#.", "??#.#."]);
    await page.reload();
    await cell(page, 4, 4).dblclick();
    assert.deepEqual(await grid(page), own);
    await page.click("#undo");
    assert.deepEqual(await grid(page), placed);
    await cell(page, 4, 5).press("Delete");
    assert.deepEqual(await grid(page), own);
  },
);

test("a double click is whatever the system takes for one", CHROMIUM_ONLY, async () => {
  const page = await open(`puzzle#${SMALL}`);
  await cell(page, 4, 3).click();
  await cell(page, 4, 4).click();
  await idle(page);
  const session = await page.context().newCDPSession(page);
  const point = await centre(page, 4, 4);
  for (const clickCount of [1, 2]) {
    // The two clicks are stamped 0.9 seconds apart.
    const click = { ...point, button: "left", clickCount, timestamp: 1e9 + 0.9 * clickCount };
    await session.send("Input.dispatchMouseEvent", { type: "mousePressed", ...click });
    await session.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...click });
  }
  assert.deepEqual(await grid(page), SMALL_START);
});

test("a swipe scrolls, and only a held finger paints", CHROMIUM_ONLY, async () => {
  const page = await open(`puzzle#${SMALL}`, { ...PHONE, prepare: stopClock });
  await idle(page);
  const touch = await touchScreen(page);
  const row = await Promise.all([0, 1, 2, 3].map((x) => centre(page, x, 4)));
  await touch("touchStart", row[0]);
  await page.clock.runFor(600);
  await touch("touchMove", row[2]);
  await page.locator('[data-x="2"][data-y="4"][data-part]').waitFor();
  await touch("touchEnd");
  assert.equal((await grid(page))[4], "###???");
  await page.click("#undo");

  // A swipe to the right would be the browser's gesture for Back.
  await touch("touchStart", row[3]);
  await touch("touchMove", row[0]);
  await touch("touchEnd");
  assert.deepEqual(await grid(page), SMALL_START);

  await touch("touchStart", await centre(page, 1, 4));
  const column = await Promise.all([3, 2, 1, 0].map((y) => centre(page, 1, y)));
  for (const finger of column) await touch("touchMove", finger);
  await touch("touchEnd");
  assert.ok((await page.evaluate(() => scrollY)) > 0);
  assert.deepEqual(await grid(page), SMALL_START);
});

test("a pinch zooms and paints nothing, however slow it is", CHROMIUM_ONLY, async () => {
  const page = await open(`puzzle#${SMALL}`, { ...PHONE, prepare: stopClock });
  await idle(page);
  const touch = await touchScreen(page);
  const row = await Promise.all([0, 1, 2, 3, 4, 5].map((x) => centre(page, x, 2)));
  await touch("touchStart", row[2]);
  await page.clock.runFor(600);
  await touch("touchStart", row[2], row[3]);
  await touch("touchMove", row[1], row[4]);
  await touch("touchMove", row[0], row[5]);
  await touch("touchEnd");
  assert.deepEqual(await grid(page), SMALL_START);
  assert.ok((await page.evaluate(() => visualViewport.scale)) > 1);
});

test("with the server away, the board still shows the saved game", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await cell(page, 1, 0).click();
  await cell(page, 0, 2).click();
  await idle(page);
  const reconnect = await cutOff(page);
  await page.click("#undo");
  await cell(page, 5, 5).press("w");
  const shown = await grid(page);
  assert.deepEqual(shown, ["?#????", ...SMALL_START.slice(1, 5), "??#??."]);
  await shows(page, "#page-error", "No answer");
  assert.equal(await page.locator("#fleet.stale").count(), 1);
  await reconnect();
  await page.reload();
  assert.deepEqual(await grid(page), shown);
});

test("a board that is finished while the server is away is won, at the time of its last move", async () => {
  const server = await startOwnServer();
  const page = await open(`${server.address}puzzle#${SMALL}`, { prepare: stopClock });
  await idle(page);
  await server.stop();
  await page.clock.runFor(4000);
  for (const [x, y] of SMALL_SHIPS) await cell(page, x, y).click();
  await idle(page);
  await shows(page, "#page-error", "No answer");
  await page.clock.runFor(30_000);
  await server.restart();
  for (let ticks = 0; ticks < 1000 && !(await page.textContent("#success")); ticks++) {
    await page.clock.runFor(1000);
  }
  assert.match(await page.textContent("#success"), /Solved in 0:04/);
  assert.equal(await page.textContent("#page-error"), "");
});

test("a peek is scrolled to, keeps the focus, and takes no marks", async () => {
  const viewport = { width: 360, height: 500 };
  const page = await open(`puzzle#${SMALL}`, { viewport, prepare: stopClock });
  await idle(page);
  await page.locator("#peek").evaluate((button) => button.scrollIntoView());
  await page.press("#peek", "Enter");
  await page.locator(".peeking").waitFor();
  assert.ok(await isOnScreen(page, "#board"));
  assert.ok(await hasFocus(page.locator("#peek")));
  await cell(page, 0, 0).click();
  await cell(page, 0, 4).dragTo(cell(page, 3, 4));
  await page.clock.runFor(1000);
  assert.deepEqual(await grid(page), SMALL_START);
});

test("Delete on a count clears the water of its line, and adds none", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await cell(page, 6, 0).press("Delete");
  assert.deepEqual(await grid(page), SMALL_START);
  await cell(page, 1, 0).click();
  await cell(page, 6, 0).click();
  await cell(page, 6, 0).press("Delete");
  assert.equal((await grid(page))[0], "?#????");
});

test("ships that touch or bend are shown, with a message", async () => {
  const page = await open(`puzzle#${SMALL}`);
  for (const x of [0, 1]) await cell(page, x, 2).click();
  await shows(page, "#fault", "must not touch");
  const shown = page.locator(".touching");
  const names = await shown.evaluateAll((cells) => cells.map((one) => one.ariaLabel.slice(0, 2)));
  assert.deepEqual(names, ["B3", "A4"]);
  await page.click("#undo");
  await idle(page);
  assert.equal(await shown.count(), 0);
  assert.equal(await page.textContent("#fault"), "");
});

test("Whole ship offers to remove a placed ship, and all its water goes with it", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await page.getByLabel("Whole ship").check();
  // The water of this ship also borders the given parts at A4 and C6.
  await cell(page, 2, 3).click();
  await page.getByRole("menuitem", { name: "C3–C4" }).click();
  assert.equal((await grid(page))[3], "#.#.??");
  await cell(page, 2, 3).click();
  await page.getByRole("menuitem", { name: "Remove this ship" }).click();
  assert.deepEqual(await grid(page), SMALL_START);
  assert.ok(await hasFocus(cell(page, 2, 3)));
});

test("the clock comes back with Undo, and a solved board holds still", async () => {
  const page = await open(`puzzle#${SMALL}`, { prepare: stopClock });
  const after = async (button, seconds) => {
    await page.click(button);
    await idle(page);
    await page.clock.runFor(1000 * seconds);
    return page.textContent("#timer");
  };
  await idle(page);
  await page.clock.runFor(7000);
  assert.equal(await after("#restart", 0), "0:00");
  assert.equal(await after("#undo", 3), "0:10");
  await cell(page, 1, 0).click();
  assert.equal(await after("#restart", 0), "0:00");
  assert.equal(await after("#restart", 2), "0:02");
  assert.equal(await after("#undo", 0), "0:12");
  assert.equal(await after("#redo", 0), "0:02");
  assert.equal(await after("#undo", 0), "0:12");

  for (const [x, y] of SMALL_SHIPS.slice(1)) await cell(page, x, y).click();
  await shows(page, "#success", "Solved in 0:12");
  const solved = await grid(page);
  await cell(page, 0, 0).click();
  await cell(page, 4, 4).dblclick();
  await cell(page, 0, 1).dragTo(cell(page, 3, 1));
  assert.deepEqual(await grid(page), solved);
  await page.clock.runFor(5000);
  await page.reload();
  await idle(page);
  await page.clock.runFor(5000);
  assert.equal(await page.textContent("#timer"), "0:12");
  assert.equal(await after("#restart", 4), "0:04");
  await page.click("#undo");
  await shows(page, "#success", "Solved in 0:12");
});

test("the box takes a puzzle typed from a book, and the other formats", async () => {
  const page = await open(`puzzle#${OPEN_END}`);
  await idle(page);
  await shows(page, "#signs", "~ water");
  const submit = () => page.getByRole("button", { name: "Open", exact: true }).click();
  await page.focus("#text");
  await page.keyboard.type(
    "id: hazy\n...... 1\n.....o 1\n...... 2\nv..... 3\n...... 1\n..o... 2\n2 1 3 0 3 1",
  );
  await submit();
  await shows(page, "h1", "6×6");
  assert.deepEqual(await grid(page), SMALL_START);

  const json = cli("puzzle", "print", `https://puzz.link/p?${OPEN_END}`, "--format", "jsonl");
  await page.fill("#text", JSON.stringify(JSON.parse(json), null, 2));
  await page.press("#text", "Control+Enter");
  await shows(page, "h1", "10×10");
  await page.fill("#text", json + json);
  await submit();
  await shows(page, "#text-error", "2 puzzles");
  await page.fill("#text", await page.getAttribute("#text", "placeholder"));
  await submit();
  await shows(page, "h1", "3×3");
});
