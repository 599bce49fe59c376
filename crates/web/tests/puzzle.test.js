import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  cell,
  cli,
  clipboard,
  hasFocus,
  idle,
  shows,
  startBrowser,
  startServer,
} from "./harness.js";

const open = await startBrowser(await startServer());

/** Opens a seeded puzzle by its link. */
async function play(seed, options) {
  const generate = ["puzzle", "generate", "--size", "7", "--seed", `${seed}`];
  const { solution, hints } = JSON.parse(cli(...generate, "--json"));
  const url = cli(...generate, "--format", "url").trim();
  const page = await open(`puzzle#${url.split("?")[1]}`, options);
  await idle(page);
  const cells = solution.flatMap((row, y) => [...row].map((sign, x) => ({ x, y, sign })));
  const hidden = cells.filter(({ x, y }) => !hints.some((hint) => hint[0] === y && hint[1] === x));
  const [ships, water] = ["#", "."].map((sign) => hidden.filter((cell) => cell.sign === sign));
  return { page, url, solution, hints, ships, water };
}

async function marks(page) {
  await idle(page);
  return page.locator("#board [data-part]:not(.given)").count();
}

async function solveBy(gesture, options) {
  const { page, ships } = await play(1, options);
  for (const { x, y } of ships) await cell(page, x, y)[gesture]();
  await shows(page, "#success", "Solved");
  assert.equal(await page.locator("#fleet .met").count(), 3);
}

test("a puzzle is solved by clicks", () => solveBy("click"));

test("a puzzle is solved by taps", CHROMIUM_ONLY, () =>
  solveBy("tap", { hasTouch: true, isMobile: true }),
);

test("a puzzle is solved by keyboard", async () => {
  const { page, ships } = await play(2);
  while (!(await cell(page, 0, 0).evaluate((first) => first === document.activeElement))) {
    await page.keyboard.press("Tab");
  }
  let at = { x: 0, y: 0 };
  for (const ship of ships) {
    const times = (count, key) => Array(Math.max(0, count)).fill(key);
    const keys = [
      times(ship.y - at.y, "ArrowDown"),
      times(ship.x - at.x, "ArrowRight"),
      times(at.x - ship.x, "ArrowLeft"),
    ];
    for (const key of [...keys.flat(), "s"]) await page.keyboard.press(key);
    at = ship;
  }
  await shows(page, "#success", "Solved");
});

test(
  "whole ships are picked from a menu, and removed by a double click",
  CHROMIUM_ONLY,
  async () => {
    const { page, solution, hints } = await play(3);
    const y = solution.findIndex((row) => row.includes("##"));
    const { index: x, 0: run } = solution[y].match(/##+/);
    await page.getByLabel("Whole ship").check();
    await cell(page, x, y).click();
    await page
      .getByRole("menuitem", {
        name: `${"ABCDEFG"[x]}${y + 1}–${"ABCDEFG"[x + run.length - 1]}${y + 1}`,
      })
      .click();
    const placed = await marks(page);
    assert.equal(await cell(page, x, y).getAttribute("data-part"), "left");
    for (const tool of ["Whole ship", "Ship"]) {
      await page.getByLabel(tool, { exact: true }).check();
      await cell(page, x + 1, y).dblclick();
      await idle(page);
      assert.equal(
        await page.locator('#board [data-part]:not(.given, [data-part="water"])').count(),
        0,
      );
      assert.equal(await page.locator(".given[data-part]").count(), hints.length);
      await page.click("#undo");
      assert.equal(await marks(page), placed);
    }
  },
);

test("hints lead to the solution, and progress survives a reload", async () => {
  const { page } = await play(4);
  for (let step = 0; !(await page.textContent("#success")); step++) {
    await page.click("#hint");
    await shows(page, "#advice", /, so |\. So /);
    const settled = await page.locator(".noticed").count();
    assert.ok(settled > 0);
    await page.getByRole("button", { name: "Mark these cells" }).click();
    const before = await marks(page);
    if (step === 1) await page.reload();
    assert.equal(await marks(page), before);
  }
});

test("a check finds a mistake and returns to before it", async () => {
  const { page, ships, water } = await play(5);
  for (const { x, y } of [ships[0], water[0], ships[1]]) await cell(page, x, y).click();
  await page.click("#check");
  await shows(page, "#advice", "One cell is marked wrongly");
  await page.getByRole("button", { name: "Return to before" }).click();
  assert.equal(await marks(page), 1);
  assert.ok(await hasFocus(page.locator("#hint")));
  await page.click("#check");
  await shows(page, "#advice", "correct so far");
  await page.click("#redo");
  assert.equal(await marks(page), 2);
});

test("dragging, counts, the switch, the peek and restart", async () => {
  const { page, hints } = await play(6);
  const [row, other] = [0, 1, 2, 3, 4, 5, 6].filter((y) => !hints.some((hint) => hint[0] === y));
  await page.getByLabel("Water", { exact: true }).check();
  await cell(page, 0, row).dragTo(cell(page, 6, row));
  assert.equal(await marks(page), 7);
  await cell(page, 7, other).click();
  assert.equal(await marks(page), 14);
  await page.click("#restart");
  assert.equal(await marks(page), 0);
  await page.check("#shade");
  await page.locator(".shaded").first().waitFor();
  await page.click("#peek");
  await shows(page, "#peek", "2 s");
  await page.locator("#board:not(.peeking)").waitFor();
  assert.equal(await marks(page), 0);
});

test("a new puzzle is shared by its link, and a puzz.link address opens", async () => {
  const { page, url } = await play(7);
  await page.selectOption("#size", "12");
  await page.selectOption("#difficulty", "hard");
  await page.getByRole("button", { name: "New puzzle" }).click();
  await shows(page, "h1", "12×12, hard");
  await page.click("#share");
  await shows(page, "#share", "Copied");
  await shows(await open(`puzzle${new URL(await clipboard(page)).hash}`), "h1", "12×12, hard");
  await page.fill("#text", "https://puzz.link/p?battleship/6/6/rzv//c");
  await page.press("#text", "Enter");
  await shows(page, "#text-error", "several solutions");
  await page.fill("#text", url);
  await page.press("#text", "Enter");
  await shows(page, "h1", "7×7, medium");
});
