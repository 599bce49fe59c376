// Each page passes the rules of axe-core, in both colour schemes and with its messages showing.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { cell, idle, shows, startBrowser, startServer } from "./harness.js";
import { SMALL } from "./puzzles.js";

const open = await startBrowser(await startServer());

async function assertAccessible(page) {
  await idle(page);
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate("axe.run()");
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    assert.deepEqual(faults.slice(0, 5), [], colorScheme);
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
  }
}

test("the Boards page is accessible", async () => {
  const page = await open("?seed=1&size=6&boards=0&container=npy");
  await shows(page, "#boards-error", "at least");
  await assertAccessible(page);
});

test("the Odds page is accessible", async () => {
  const page = await open("odds");
  await cell(page, 0, 0).press("h");
  await cell(page, 1, 0).press("s");
  await assertAccessible(page);
});

test("the Puzzle page is accessible", async () => {
  const page = await open(`puzzle#${SMALL}`);
  await cell(page, 1, 2).click();
  await page.click("#check");
  await shows(page, "#advice", "marked wrongly");
  await cell(page, 4, 4).press("p");
  await shows(page, "#menu", "E4");
  await assertAccessible(page);
});
