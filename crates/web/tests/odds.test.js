import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  cell,
  cli,
  cliWithInput,
  clipboard,
  enter,
  hasFocus,
  holdBack,
  idle,
  isOnScreen,
  secondTab,
  shows,
  startBrowser,
  startOwnServer,
  startServer,
} from "./harness.js";

const open = await startBrowser(await startServer());

const NARROW = { viewport: { width: 360, height: 700 } };

/** The cell of a name such as B7. */
const at = (page, name) => cell(page, name.charCodeAt(0) - 65, Number(name.slice(1)) - 1);

async function shots(page) {
  await idle(page);
  return page.locator("#shots li").allTextContents();
}

async function useLog(page, log) {
  await page.fill("#log", log);
  await page.getByRole("button", { name: "Show the odds" }).click();
}

async function sink(page, name, ship) {
  await at(page, name).press("s");
  await page.selectOption("#ship", { label: ship });
}

/** Checks that the page shows a message, and no odds. */
async function assertNoOdds(page, place, words) {
  await shows(page, place, words);
  assert.equal(await page.textContent("#best"), "No odds.");
  assert.equal(await page.textContent("#basis"), "");
  assert.equal(await page.locator(".cell:not([data-shot], :empty), .cell.best").count(), 0);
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

test("shots change the odds, and an impossible one leaves none until it is corrected", async () => {
  const page = await open("odds");
  await shows(page, "#best", "E5 (21.4%)");
  await page.getByLabel("Hit").check();
  await cell(page, 0, 0).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("m");
  await shows(page, "#best", "A2 (100.0%)");
  await cell(page, 0, 1).press("m");
  await assertNoOdds(page, "#page-error", "Line 3");
  await sink(page, "A2", "Destroyer");
  await assertOdds(page, "A1 hit\nB1 miss\nA2 sunk Destroyer");
  await shows(page, "#shots", "A2 sunk");
  await page.reload();
  await shows(page, "#shots", "A2 sunk");
  for (let undone = 0; undone < 3; undone++) await page.click("#undo");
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
  assert.equal(await page.inputValue("#size"), "8");
  await page.click("#undo");
  assert.equal(await page.inputValue("#size"), "10x10");
  await assertOdds(page, "A1 hit\nF6 miss");
  await page.click("#undo");
  await shows(page, "#shots", "A1 missF6 miss");
});

test("a ship belongs to its shot, through a double click and a refusal", async () => {
  const page = await open("odds");
  await at(page, "E5").press("h");
  await at(page, "E6").press("h");
  await page.getByRole("radio", { name: "Sunk" }).check();
  await at(page, "E7").dblclick();
  await page.getByLabel("Which ship was sunk at E7?").selectOption("Cruiser");
  await at(page, "E7").dblclick();
  assert.deepEqual(await shots(page), ["E5 hit", "E6 hit", "E7 sunk Cruiser"]);
  await shows(page, "#basis", "167,979,021 boards");

  await at(page, "A1").click();
  assert.equal(await page.inputValue("#ship"), "");
  await page.selectOption("#ship", "Destroyer");
  await assertNoOdds(page, "#page-error", "A1 sunk Destroyer");
  await at(page, "B1").press("m");
  assert.ok(await page.isHidden("#ship"));
  await at(page, "A1").click();
  assert.equal(await page.inputValue("#ship"), "Destroyer");
});

test("the answers on offer, and the odds, follow what the defender announces", async () => {
  const page = await open("odds");
  await page.selectOption("#announce", "all");
  await at(page, "A1").press("h");
  await page.getByLabel("Which ship was hit at A1?").selectOption("Cruiser");
  await at(page, "J9").press("h");
  assert.deepEqual(await shots(page), ["A1 hit Cruiser", "J9 hit"]);

  await at(page, "J10").press("s");
  await page.selectOption("#announce", "lengths");
  await idle(page);
  const lengths = ["not announced", "length 5", "length 4", "length 3", "length 2"];
  assert.deepEqual(await page.locator("#ship option").allTextContents(), lengths);

  const silent = "A1 hit\nB1 hit\nC1 miss\nA2 miss\nB2 miss";
  await useLog(page, silent);
  await shows(page, "#log-error", '"hits" for Announce');
  await page.selectOption("#announce", "hits");
  await assertOdds(page, silent, "--announce", "hits");
  await at(page, "J10").press("s");
  await shows(page, "#page-error", "press H");
  assert.equal((await shots(page)).length, 5);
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

test("unchecked shots show at once, and outlast a reload and the tab", async () => {
  const page = await open("odds");
  await at(page, "A1").click();
  await idle(page);
  await holdBack(page, "shots");
  await at(page, "B2").click();
  await at(page, "C3").press("h");
  assert.equal(await page.locator("[data-shot]").count(), 3);
  await shows(page, "#best", "Working out the odds");
  await page.reload();
  await shows(page, "#shots", "C3 hit");

  const later = await page.context().newPage();
  const address = page.url();
  await page.close();
  await later.goto(address);
  assert.deepEqual(await shots(later), ["A1 miss", "B2 miss", "C3 hit"]);
  await assertOdds(later, "A1 miss\nB2 miss\nC3 hit");
});

test("shots are kept while the server is away, and no old odds are shown", async () => {
  const server = await startOwnServer();
  const page = await open(`${server.address}odds`);
  await shows(page, "#best", "E5");
  await server.stop();
  await at(page, "E5").click();
  await at(page, "A1").press("h");
  await sink(page, "B1", "Destroyer");
  await assertNoOdds(page, "#page-error", "No answer");
  await server.restart();
  await page.click("#retry");
  await assertOdds(page, "E5 miss\nA1 hit\nB1 sunk Destroyer");
  assert.ok(await hasFocus(at(page, "B1")));
});

test("a log is counted under the rules in the form, even if the last game did not fit them", async () => {
  const page = await open("odds");
  await page.selectOption("#preset", "russian");
  await useLog(page, "A1 sunk\nC1 sunk");
  await assertOdds(page, "A1 sunk\nC1 sunk", "--rules", "russian");
  await page.selectOption("#preset", "classic");
  await assertNoOdds(page, "#page-error", "Correct the shots or the rules");
  await page.selectOption("#announce", "hits");
  await useLog(page, "E5 hit\nE6 hit");
  await assertOdds(page, "E5 hit\nE6 hit", "--announce", "hits");
});

test("the log box and the board edit one game", async () => {
  const page = await open("odds");
  await at(page, "A1").click();
  await page.locator("#log").press("Control+End");
  await page.keyboard.type("\nB2 mis");
  for (const name of ["C3", "D4", "E5"]) await at(page, name).click();
  assert.equal(await page.inputValue("#log"), "A1 miss\nB2 mis\nC3 miss\nD4 miss\nE5 miss");
  await assertNoOdds(page, "#log-error", "Line 2");
  await page.fill("#log", (await page.inputValue("#log")).replace("mis\n", "miss\n"));
  await assertOdds(page, "A1 miss\nB2 miss\nC3 miss\nD4 miss\nE5 miss");
  for (let undone = 0; undone < 5; undone++) await page.click("#undo");
  assert.equal(await page.inputValue("#log"), "A1 miss");
});

test("mistyped or empty rules stay with their error, and give no odds", async () => {
  const page = await open("odds");
  await idle(page);
  await page.fill("#fleet", "5,4,x");
  await at(page, "A1").click();
  await assertNoOdds(page, "#fleet-error", '"x"');
  assert.equal(await page.inputValue("#fleet"), "5,4,x");
  await page.fill("#fleet", " ");
  await assertNoOdds(page, "#fleet-error", "The fleet is empty");
  await page.fill("#fleet", "5,4");
  await assertOdds(page, "A1 miss", "--fleet", "5,4");
  await page.fill("#size", "");
  await assertNoOdds(page, "#size-error", "The size is empty");
});

test("each question about a pasted table is settled on the page", async () => {
  const page = await open("odds");
  const table =
    "who,row,col,first,second\nann,2,3,yes,no\nbob,5,5,no,no\nann,2,4,yes,yes\nbob,6,1,no,no";
  await useLog(page, table);
  await assertNoOdds(page, "#log-error", "with Columns");
  await page.getByLabel("Columns, as").fill("y=row,x=col,hit=first,board=who");
  await assertNoOdds(page, "#log-error", /"ann".*"bob".*for Rows to take/);
  await page.getByLabel("Rows to take").fill("who=ann\n");
  await assertNoOdds(page, "#log-error", '"1" for First number');
  await page.getByLabel("First number").selectOption("1");
  await assertNoOdds(page, "#log-error", '"hits" for Announce');
  await page.selectOption("#announce", "hits");
  await assertOdds(page, "C2 hit\nD2 hit", "--announce", "hits");

  await at(page, "J9").click();
  assert.equal(await page.inputValue("#log"), "C2 hit\nD2 hit\nJ9 miss");
  assert.equal(await page.inputValue("#where"), "");
  await page.click("#undo");
  assert.equal(await page.inputValue("#log"), table);
  await assertOdds(page, "C2 hit\nD2 hit", "--announce", "hits");
});

test("the best shot is also named in the labels of a pasted log", async () => {
  const page = await open("odds");
  // Here the letters are rows. The hit is in the corner, and the miss is to its right.
  await useLog(page, "row,column,result\nA,1,hit\nA,2,miss");
  await shows(page, "#best", "A2 (100.0%)");
  await shows(page, "#own-name", "that is B1");
  await at(page, "A2").press("h");
  await shows(page, "#best", "A3");
  await shows(page, "#own-name", "that is C1");
  await useLog(page, "A1 hit");
  await idle(page);
  assert.equal(await page.textContent("#own-name"), "");
});

test("the list of shots is one tab stop, and keeps the focus", CHROMIUM_ONLY, async () => {
  const page = await open("odds");
  await useLog(page, "A1 miss\nB2 miss\nC3 miss\nD4 miss");
  await idle(page);
  const remover = (name) => page.getByRole("button", { name: `Remove the shot at ${name}` });
  await remover("A1").dblclick();
  assert.deepEqual(await shots(page), ["B2 miss", "C3 miss", "D4 miss"]);
  await remover("B2").press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.deepEqual(await shots(page), ["B2 miss", "D4 miss"]);
  assert.ok(await hasFocus(remover("D4")));
  await page.keyboard.press("Shift+Tab");
  assert.ok(await hasFocus(at(page, "A1")));
});

test("under the flat prior every cell starts with the same chance", async () => {
  const page = await open("odds");
  await page.selectOption("#prior", "flat");
  await page.reload();
  await shows(page, "#basis", "weighted by the prior");
  // The fleet covers 17 of the 100 cells.
  assert.deepEqual(new Set(await page.locator(".cell").allTextContents()), new Set(["17"]));
  await page.click("#undo");
  await assertOdds(page, "");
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
  }
  await useLog(page, "\nA1 miss\nA2 mist");
  await shows(page, "#log-error", 'Line 3: "mist"');
  assert.equal(await page.inputValue("#log"), "\nA1 miss\nA2 mist");
  await page.click("#undo");
  assert.deepEqual(await shots(page), ["B7 miss", "C3 hit"]);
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
  await assertNoOdds(page, "#page-error", "E6 sunk");
  await page.click("#undo");
  await page.click("#undo");
  assert.deepEqual(await shots(page), ["C3 miss", "E5 hit", "E6 sunk", "J1 miss"]);
});

test("the odds of a log, and rules that do not fit it, are in sight on a phone", async () => {
  const page = await open("odds", NARROW);
  await useLog(page, "A1 hit\nB2 hit\nJ10 miss");
  await idle(page);
  assert.ok(await isOnScreen(page, "#best"));
  await page.locator("#preset").scrollIntoViewIfNeeded();
  await page.selectOption("#preset", "russian");
  await shows(page, "#page-error", "Undo or New game");
  assert.ok(await isOnScreen(page, "#page-error"));

  await page.click("#clear");
  await assertOdds(page, "", "--rules", "russian");
  await page.click("#undo");
  await page.click("#undo");
  assert.equal((await shots(page)).length, 3);
  assert.equal(await page.inputValue("#preset"), "classic");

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
