import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  cli,
  clipboard,
  cutOff,
  enter,
  holdBack,
  shows,
  startBrowser,
  startOwnServer,
  startServer,
  stopClock,
} from "./harness.js";

const open = await startBrowser(await startServer());

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return file;
}

const text = async (file) => readFileSync(await file.path(), "utf8");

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
  await shows(page, "#copy-command", "Copied");
  const command = await clipboard(page);
  await page.click("#copy-record");
  await shows(page, "#copy-record", "Copied");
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

test("a download and a copy have what was typed last, with no Enter and no pause", async () => {
  const page = await open("?container=jsonl&boards=3", { prepare: stopClock });
  await page.clock.runFor(1);
  await shows(page, "#download", "about");
  await page.selectOption("#preset", "russian");
  await page.fill("#seed", "42");
  assert.equal(
    await page.locator("#record:empty, #command:empty, #dataset-command:empty").count(),
    3,
  );
  const expected = cli("generate", "--rules", "russian", "--seed", "42", "-n", "3");
  assert.equal(await text(await download(page)), expected);

  await page.fill("#seed", "43");
  await page.selectOption("#record-format", "cells");
  await page.click("#copy-record");
  await shows(page, "#copy-record", "Copied");
  assert.equal(
    await clipboard(page),
    cli("generate", "--rules", "russian", "--seed", "43", "-n", "1"),
  );

  await page.fill("#size", "11");
  await page.click("#copy-command");
  await shows(page, "#copy-command", "Copied");
  assert.match(await clipboard(page), /--size 11.* --seed 43/);
});

test("bad rules give nothing to copy or to download", async () => {
  const page = await open("", { prepare: stopClock });
  await page.evaluate(() => navigator.clipboard.writeText("as before"));
  await page.fill("#size", "3");
  for (const button of ["#copy-record", "#copy-command"]) {
    await page.click(button);
    await shows(page, button, "Nothing to copy");
  }
  assert.equal(await clipboard(page), "as before");
  await page.fill("#size", "4");
  await page.click("#download");
  await shows(page, "#fleet-error", "cannot fit the 4x4 board");
  assert.equal(await page.locator("#downloads li").count(), 0);
});

test("an answer to earlier settings is dropped", CHROMIUM_ONLY, async () => {
  for (const [route, output] of [
    ["board", "#record"],
    ["count", "#count"],
    ["estimate", "#dataset-command"],
  ]) {
    const page = await open("?size=6");
    await shows(page, "#download", "about");
    const gate = await holdBack(page, route);
    await page.fill("#size", "7");
    const late = await gate.reached;
    const cancelled = page.waitForEvent("requestfailed", (request) => request === late);
    await page.fill("#size", "3");
    await cancelled;
    gate.release();
    await shows(page, "#fleet-error", "cannot fit");
    assert.equal(await page.textContent(output), "", route);
  }
});

test("an emptied seed stays empty, and the seed in its place is shown", async () => {
  const page = await open("?seed=5");
  await page.fill("#seed", "");
  await shows(page, "#command", `--seed ${await page.getAttribute("#seed", "placeholder")}`);
  assert.equal(await page.inputValue("#seed"), "");
});

test("a download need not wait for its size, and says how it goes", async () => {
  let gate;
  const prepare = async (page) => (gate = await holdBack(page, "estimate"));
  const page = await open("?seed=1&boards=2k", { prepare });
  await gate.reached;
  await shows(page, "#dataset-command", "Working out the size");
  const file = await download(page);
  await shows(page, "#downloads", "2k boards of seed 1: sent");
  assert.match(cli("verify", await file.path()), /2,000 legal boards/);
});

test("a refused download says why", async () => {
  const page = await open("?size=3&fleet=2&boards=1B");
  await page.click("#download");
  await shows(page, "#boards-error", "at most 100,000,000");

  // The server learns only while it prepares this one that there are too few boards.
  await page.fill("#boards", "13");
  await page.check("#unique");
  await page.click("#download");
  await shows(page, "#downloads .failed", "only 12 exist");

  await cutOff(page);
  await page.click("#download");
  await shows(page, "#dataset-error", "No answer");
});

test("a download that is cancelled, or whose server ends, says so", CHROMIUM_ONLY, async () => {
  const server = await startOwnServer();
  const page = await open(`${server.address}?boards=100M&container=jsonl.zst`);
  const cancelled = await download(page);
  await shows(page, "#downloads", "% sent");
  await cancelled.cancel();
  await shows(page, "#downloads .failed", "cancelled or cut off");
  await download(page);
  await server.stop();
  await shows(page, "#downloads .failed", "No answer");
});

test("the address keeps every setting through a reload, Back and another browser", async () => {
  const page = await open("");
  await page.fill("#size", "8x7");
  await page.fill("#fleet", "Tug & #1:2,Früh+:3");
  await page.selectOption("#spacing", "corners");
  await page.fill("#seed", "42");
  await page.selectOption("#placement", "sequential");
  await page.selectOption("#record-format", "coords");
  await page.fill("#boards", "7");
  await page.selectOption("#kind", "parquet ships");
  const outputs = async (from) => {
    await shows(from, "#dataset-command", "--seed 42");
    return from.locator("#record, #command, #dataset-command").allTextContents();
  };
  const before = await outputs(page);
  assert.match(before[2], /Tug & #1:2,Früh\+:3.*boards\.parquet/);

  await page.reload();
  assert.deepEqual(await outputs(page), before);
  await page.click("#to-odds");
  await page.goBack();
  assert.deepEqual(await outputs(page), before);
  await page.click("#another");
  assert.notEqual(await page.inputValue("#seed"), "42");
  await page.goBack();
  assert.deepEqual(await outputs(page), before);
  assert.deepEqual(await outputs(await open(page.url())), before);
});

test("the picture and the grid show one board, of a fleet that names every ship", async () => {
  const page = await open("?seed=9");
  await shows(page, "#count", "30,093,975,536");
  assert.match(await page.inputValue("#fleet"), /^Carrier:5, Battleship:4, Cruiser:3, /);
  const picture = await page.locator(".cell").allTextContents();
  assert.equal(picture.join(""), (await page.textContent("#record")).replace(/[^1-9]/g, ""));
  await page.fill("#fleet", "");
  await shows(page, "#fleet-error", "The fleet is empty");
  assert.equal(await page.textContent("#record"), "");
});

test(
  "Enter or a double click makes one download, and a file with no rules says so",
  CHROMIUM_ONLY,
  async () => {
    const page = await open("?seed=1&boards=0");
    await shows(page, "#boards-error", "at least 1 board");
    assert.ok(await page.isHidden("#bare-note"));
    await page.selectOption("#kind", "npy cells");
    assert.ok(await page.isVisible("#bare-note"));
    await enter(page, "#boards", "3");
    await shows(page, "#downloads", "3 boards of seed 1: sent");
    await page.fill("#boards", "4");
    await page.dblclick("#download");
    await shows(page, "#downloads", "4 boards of seed 1: sent");
    assert.equal(await page.locator("#downloads li").count(), 2);
  },
);

test("settings outlast a visit to another page, and a first game of odds takes the rules", async () => {
  const page = await open("");
  await page.selectOption("#preset", "russian");
  await page.fill("#seed", "42");
  await shows(page, "#dataset-command", "--seed 42");
  await page.click("#to-odds");
  await shows(page, "#basis", "1,855,545,978,831,780");
  await page.click("#to-boards");
  await shows(page, "#command", /russian.*--seed 42/);
});

test("a wrong address is refused by name", async () => {
  for (const [query, place, words] of [
    ["spacing=loose", "#page-error", '"loose" is not a spacing'],
    ["rules=french", "#page-error", "rules=french"],
    ["sead=4", "#page-error", "sead=4"],
    ["record=xml", "#page-error", "record=xml"],
    ["unique=maybe", "#page-error", "unique=maybe"],
    ["container=rar", "#dataset-error", '"rar" is not'],
    ["seed=-1", "#seed-error", "seed"],
  ]) {
    await shows(await open(`?${query}`), place, words);
  }
});

test("the flat prior holds for the board, the download and the address", async () => {
  const page = await open("?size=7&fleet=3,2&seed=3&container=jsonl&boards=5&record=cells");
  await page.selectOption("#prior", "flat");
  await page.reload();
  await shows(page, "#dataset-command", "--prior");
  const uniform = "generate --size 7 --fleet 3,2 --seed 3 -n 5".split(" ");
  const expected = cli(...uniform, "--prior", "flat");
  assert.notEqual(expected, cli(...uniform));
  assert.equal(await page.textContent("#record"), `${expected.split("\n")[0]}\n`);
  assert.equal(await text(await download(page)), expected);
});

test("a split holds for the board, the download and the address", async () => {
  const page = await open("?seed=3&container=jsonl&boards=5&record=cells");
  await page.selectOption("#split", "test");
  await page.reload();
  await shows(page, "#dataset-command", "--split test");
  const expected = cli("generate", "--seed", "3", "-n", "5", "--split", "test");
  assert.notEqual(expected, cli("generate", "--seed", "3", "-n", "5"));
  assert.equal(await page.textContent("#record"), `${expected.split("\n")[0]}\n`);
  assert.equal(await text(await download(page)), expected);

  await page.check("#unique");
  await shows(page, "#dataset-error", "leave out Split");
  await shows(await open("?size=1&fleet=1&split=train"), "#split-error", "No board was found");
});
