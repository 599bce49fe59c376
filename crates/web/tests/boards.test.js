import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, cli, clipboard, shows, startBrowser, startServer } from "./harness.js";

const open = await startBrowser(await startServer());

async function enter(page, field, text) {
  await page.fill(field, text);
  await page.press(field, "Enter");
}

test("a board, its count, its command and a download agree with the command line", async () => {
  const page = await open("");
  await shows(page, "#count", "30,093,975,536");
  await page.selectOption("#preset", "russian");
  await shows(page, "#count", "1,855,545,978,831,780");
  await enter(page, "#seed", "18446744073709551615");
  await shows(page, "#dataset-command", "--seed 18446744073709551615");
  assert.equal(await page.locator("#board [data-part]").count(), 20);
  await page.selectOption("#record-format", "ships");
  await page.click("#copy-command");
  const command = await clipboard(page);
  await page.click("#copy-record");
  assert.equal(await clipboard(page), cli(...command.split(" ").slice(1)));

  await page.fill("#boards", "20k");
  await shows(page, "#dataset-command", "-n 20000");
  await shows(page, "#download", /about \d+\.\d kB/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "boards.tar.gz");
  assert.match(cli("verify", await download.path()), /20,000 legal boards \(russian\)/);
});

test("bad rules are explained beside their field, and names stay text", async () => {
  const page = await open("");
  await shows(page, "#count", "exactly");
  await enter(page, "#size", "99");
  await shows(page, "#size-error", "out of range");
  await enter(page, "#size", "5x3");
  await shows(page, "#fleet-error", "No board exists");
  await enter(page, "#fleet", "<img src=x>:3");
  await shows(page, "#legend", "<img src=x> (3)");
  assert.equal(await page.locator("main img, [aria-invalid]").count(), 0);
});

test("shots change the odds, and an impossible one is refused", async () => {
  const page = await open("odds");
  await shows(page, "#best", "E5 (21.4%)");
  await page.getByLabel("Hit").check();
  await cell(page, 0, 0).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("m");
  await shows(page, "#best", "A2 (100.0%)");
  await cell(page, 0, 1).press("m");
  await shows(page, "#page-error", "Shot 3");
  await page.selectOption("#ship", { label: "Destroyer" });
  await cell(page, 0, 1).press("s");
  await shows(page, "#shots", "A2 sunk");
  await page.reload();
  await shows(page, "#shots", "A2 sunk");
  await page.click("#undo");
  await shows(page, "#best", "A2 (100.0%)");
});

test("shots outlast a change of rules, and a correction or a new game can be undone", async () => {
  const page = await open("odds");
  await cell(page, 0, 0).click();
  await cell(page, 5, 5).click();
  await cell(page, 0, 0).press("h");
  await shows(page, "#shots", "A1 hitF6 miss");
  await enter(page, "#size", "8");
  await page.locator("#board[aria-label='Board of 8 by 8']").waitFor();
  await page.click("#clear");
  await page.click("#undo");
  await page.click("#undo");
  await shows(page, "#shots", "A1 missF6 miss");
});

test("a click on Download counts while the size is being worked out", async () => {
  const page = await open("");
  await shows(page, "#download", "about");
  const download = page.waitForEvent("download");
  await page.fill("#boards", "3M");
  await page.locator("#download").dispatchEvent("click");
  assert.match((await download).url(), /boards=3M/);
});

test("no page is wider than a phone", async () => {
  for (const path of ["", "odds", "puzzle"]) {
    const page = await open(path, { viewport: { width: 360, height: 700 } });
    await cell(page, 9, 9).waitFor();
    const overflows = (elements) =>
      elements.some((element) => element.scrollWidth > element.clientWidth);
    assert.equal(await page.locator("html, .scroll").evaluateAll(overflows), false, path);
  }
});

test("the counts of the largest puzzle show on a phone", async () => {
  const page = await open("puzzle", { viewport: { width: 360, height: 700 } });
  await cell(page, 9, 9).waitFor();
  await page.selectOption("#size", "15");
  await page.locator("#new button").click();
  await cell(page, 14, 14).waitFor();
  const { x, width } = await cell(page, 15, 0).boundingBox();
  const frame = await page.locator(".scroll").boundingBox();
  assert.ok(x + width <= frame.x + frame.width);
});
