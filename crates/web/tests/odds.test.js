import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  cell,
  cli,
  cliWithInput,
  clipboard,
  cutOff,
  enter,
  holdBack,
  idle,
  isOnScreen,
  secondTab,
  shows,
  startBrowser,
  startServer,
} from "./harness.js";

const open = await startBrowser(await startServer());

/** The cell of a name such as B7. */
const at = (page, name) => cell(page, name.charCodeAt(0) - 65, Number(name.slice(1)) - 1);

async function shots(page) {
  await idle(page);
  return page.locator("#shots li").allTextContents();
}

async function useLog(page, log) {
  await page.fill("#log", log);
  await page.getByRole("button", { name: "Use this log" }).click();
}

async function sink(page, name, ship) {
  await page.selectOption("#ship", { label: ship });
  await at(page, name).press("s");
}

/** Checks the page's best shot and count against the command's, for a log. */
async function assertOdds(page, log, ...flags) {
  const words = ["heatmap", "--json", "--shots", "-", ...flags];
  const odds = JSON.parse(cliWithInput(log, ...words));
  await idle(page);
  assert.match(await page.textContent("#best"), new RegExp(`Best shot: ${odds.best_shot} `));
  assert.equal(
    await page.textContent("#basis"),
    `Exact, over ${odds.boards.toLocaleString("en")} boards.`,
  );
}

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

test("a chosen ship goes into one shot, and not into the next hit or the next game", async () => {
  const page = await open("odds");
  await at(page, "C1").press("h");
  await sink(page, "D1", "Destroyer");
  await at(page, "F6").press("h");
  assert.deepEqual(await shots(page), ["C1 hit", "D1 sunk Destroyer", "F6 hit"]);
  await assertOdds(page, "C1 hit\nD1 sunk Destroyer\nF6 hit");
  assert.equal(await page.inputValue("#ship"), "");

  await page.selectOption("#ship", { label: "Carrier" });
  await at(page, "F7").press("h");
  assert.equal((await shots(page)).at(-1), "F7 hit");
  await page.click("#clear");
  assert.equal(await page.inputValue("#ship"), "");
});

test("the answers on offer, and the odds, follow what the defender announces", async () => {
  const page = await open("odds");
  await page.selectOption("#announce", "all");
  await shows(page, "#ship-label", "Ship struck");
  await page.selectOption("#ship", { label: "Cruiser" });
  await at(page, "A1").press("h");
  await at(page, "J9").press("h");
  assert.deepEqual(await shots(page), ["A1 hit Cruiser", "J9 hit"]);

  await page.selectOption("#announce", "lengths");
  await idle(page);
  const lengths = ["not announced", "length 5", "length 4", "length 3", "length 2"];
  assert.deepEqual(await page.locator("#ship option").allTextContents(), lengths);

  const silent = "A1 hit\nB1 hit\nC1 miss\nA2 miss\nB2 miss";
  await useLog(page, silent);
  await shows(page, "#log-error", '"hits" for "announce"');
  await page.selectOption("#announce", "hits");
  await useLog(page, silent);
  await assertOdds(page, silent, "--announce", "hits");
  assert.equal(await page.locator("#ship:visible, #sunk-tool:visible").count(), 0);
  await page.reload();
  assert.equal(await page.inputValue("#announce"), "hits");
});

test("a sunk ship's cells are marked only where they are certain", async () => {
  const page = await open("odds");
  const sunk = async () => {
    await idle(page);
    const cells = page.locator('[data-shot="sunk"]');
    return cells.evaluateAll((all) => all.map((one) => one.title.split(" ")[0]));
  };
  await useLog(page, "E4 hit\nD5 hit\nE5 sunk Destroyer");
  assert.deepEqual(await sunk(), ["E5"]);
  // The carrier can now be sunk only through D5, which leaves E4 to the destroyer.
  await useLog(page, "E4 hit\nD5 hit\nE5 sunk Destroyer\nD1 hit\nD2 hit\nD3 hit\nD4 sunk Carrier");
  assert.deepEqual(await sunk(), ["D1", "D2", "D3", "D4", "E4", "D5", "E5"]);
  await page.click("#undo");
  assert.deepEqual(await sunk(), ["E5"]);
});

test("pending shots show at once, and outlast a reload and the tab", async () => {
  const page = await open("odds");
  await at(page, "A1").click();
  await idle(page);
  await holdBack(page, "shots");
  await at(page, "B2").click();
  await at(page, "C3").press("h");
  assert.equal(await page.locator(".pending").count(), 2);
  await shows(page, "#best", "Working out the odds");
  await page.reload();
  await shows(page, "#shots", "C3 hit");

  const later = await page.context().newPage();
  const address = page.url();
  await page.close();
  await later.goto(address);
  assert.deepEqual(await shots(later), ["A1 miss", "B2 miss", "C3 hit"]);
  assert.equal(await later.locator(".pending").count(), 0);
  await assertOdds(later, "A1 miss\nB2 miss\nC3 hit");
});

test("shots wait while the server is away, and no old odds are shown", async () => {
  const page = await open("odds");
  await shows(page, "#best", "E5");
  const reconnect = await cutOff(page);
  await at(page, "E5").click();
  await shows(page, "#page-error", "No answer");
  await shows(page, "#best", "No odds");
  assert.equal(await at(page, "A1").textContent(), "");
  await reconnect();
  await page.click("#retry");
  await assertOdds(page, "E5 miss");
});

test("a refusal is still shown after the shots behind it are accepted", async () => {
  const page = await open("odds");
  await idle(page);
  const gate = await holdBack(page, "shots");
  await at(page, "A1").press("s");
  await at(page, "B2").press("m");
  gate.release();
  assert.deepEqual(await shots(page), ["B2 miss"]);
  await shows(page, "#page-error", "A1 sunk was not recorded");
});

test("two tabs keep one game", async () => {
  const first = await open("odds");
  const second = await secondTab(first);
  await at(first, "A1").click();
  await idle(first);
  await shows(second, '#board[aria-busy="false"] [data-shot]', "·");
  await at(second, "B2").click();
  await shows(first, "#shots", "B2 miss");
  assert.deepEqual(await shots(second), ["A1 miss", "B2 miss"]);
});

test("a copied log pastes back, and so do logs as people write them", async () => {
  const page = await open("odds");
  await enter(page, "#fleet", 'The "Tug" #1:2,<b>7</b>:3');
  await idle(page);
  await at(page, "A1").press("h");
  await sink(page, "B1", 'The "Tug" #1');
  const played = await shots(page);
  assert.equal(played.length, 2);
  await page.click("#copy-shots");
  await shows(page, "#copy-shots", "Copied");
  await page.click("#clear");
  assert.deepEqual(await shots(page), []);
  await useLog(page, await clipboard(page));
  assert.deepEqual(await shots(page), played);

  for (const log of ["# ours\r\n\r\nb7: Miss!\r\nc3, hit\r\n", "result\tcell\nmiss\tB7\nhit\tC3"]) {
    await useLog(page, log);
    assert.deepEqual(await shots(page), ["B7 miss", "C3 hit"]);
    assert.equal(await page.inputValue("#log"), "B7 miss\nC3 hit\n");
  }
  await useLog(page, "\nA1 miss\nA2 mist");
  await shows(page, "#log-error", 'Line 3: "mist"');
  assert.deepEqual(await shots(page), ["B7 miss", "C3 hit"]);
  assert.equal(await page.inputValue("#log"), "\nA1 miss\nA2 mist");
});

test("any one shot can be removed, and the later ones stay", async () => {
  const page = await open("odds");
  await useLog(page, "A1 miss\nB2 miss\nC3 miss\nE5 hit\nE6 sunk\nJ1 miss");
  await page.getByRole("button", { name: "Remove the shot at A1" }).click();
  await at(page, "B2").press("Delete");
  await page.getByLabel("Erase").check();
  await at(page, "C3").click();
  assert.deepEqual(await shots(page), ["E5 hit", "E6 sunk", "J1 miss"]);
  await assertOdds(page, "E5 hit\nE6 sunk\nJ1 miss");
  await at(page, "E5").click();
  await shows(page, "#page-error", "A later shot rests on E5");
  await page.click("#undo");
  assert.deepEqual(await shots(page), ["C3 miss", "E5 hit", "E6 sunk", "J1 miss"]);
});

test("rules that do not fit the game offer a new one, in sight on a phone", async () => {
  const page = await open("odds", PHONE);
  await useLog(page, "A1 hit\nB2 hit\nJ10 miss");
  await idle(page);
  await page.selectOption("#preset", "russian");
  await shows(page, "#offer", "do not fit");
  await idle(page);
  assert.ok(await isOnScreen(page, "#offer"));
  await page.getByRole("button", { name: "Keep the game" }).click();
  assert.equal(await page.inputValue("#preset"), "classic");

  await enter(page, "#size", "8");
  await page.getByRole("button", { name: "Start a new game" }).click();
  await page.locator("#board[aria-label='Board of 8 by 8']").waitFor();
  assert.deepEqual(await shots(page), []);
  await page.click("#undo");
  assert.equal((await shots(page)).length, 3);
  assert.equal(await page.inputValue("#size"), "10x10");

  await page.click("#clear");
  await enter(page, "#size", "5x3");
  await shows(page, "#fleet-error", "No board exists");
});

test("a whole game is kept to its end, with every true answer accepted", async () => {
  const board = cli("generate", "--size", "6", "--seed", "20", "-n", "1", "--format", "cells");
  /** The name of the ship on each cell that has not been shot at, or an empty text. */
  const unshot = JSON.parse(board);
  const page = await open("odds");
  await enter(page, "#size", "6");
  await idle(page);
  while (unshot.some(Boolean)) {
    const [name, column, row] = (await page.textContent("#best")).match(/([A-F])([1-6])/);
    const place = 6 * (row - 1) + "ABCDEF".indexOf(column);
    const ship = unshot[place];
    unshot[place] = "";
    if (ship && !unshot.includes(ship)) await sink(page, name, ship);
    else await at(page, name).press(ship ? "h" : "m");
    assert.match((await shots(page)).at(-1), new RegExp(`^${name} `));
  }
  await page.reload();
  await shows(page, "#best", "Every ship is sunk");
  assert.equal(await page.locator('[data-shot="sunk"]').count(), 17);
});
