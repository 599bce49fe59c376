// The Boards page.

import { call, clearErrors, latest, report } from "./api.js";
import { Board, cellName, shipCells } from "./board.js";
import { control, copies, element, make } from "./dom.js";
import { chosenRules, watchRules } from "./rules.js";

/**
 * @typedef {object} Drawn
 * @property {string} seed
 * @property {import("./api.js").Rules} rules
 * @property {(import("./api.js").Ship & {label: string})[]} ships
 * @property {Record<string, string>} records
 * @property {Record<string, string>} commands
 */

/** @type {Drawn | null} */
let drawn = null;
let countedRules = "";
/** Whether Download was clicked while its address was being worked out. */
let awaited = false;

const settings = () => ({
  ...chosenRules(),
  seed: control("seed").value,
  placement: control("placement").value,
});

function showRecord() {
  element("record").textContent = drawn?.records[control("record-format").value] ?? "";
  element("command").textContent = drawn?.commands[control("record-format").value] ?? "";
}

/** @param {Drawn} board */
function draw({ rules, ships }) {
  const { cells } = new Board(element("board"), rules.width, rules.height, {});
  element("board").classList.add("sea");
  cells.forEach((row, y) => row.forEach((cell, x) => (cell.ariaLabel = `${cellName(x, y)} water`)));
  ships.forEach((ship, place) => {
    for (const [x, y, part] of shipCells(ship)) {
      cells[y][x].dataset.part = part;
      cells[y][x].textContent = `${place + 1}`;
      cells[y][x].ariaLabel = cells[y][x].title = `${cellName(x, y)} ${ship.label}`;
    }
  });
  element("legend").replaceChildren(
    ...ships.map((ship) => make("li", {}, `${ship.label} (${ship.length})`)),
  );
}

const count = latest(async (signal) => {
  const rules = chosenRules();
  if (countedRules === JSON.stringify(rules)) return;
  [countedRules, element("count").textContent] = ["", "Counting the boards…"];
  const { boards, estimate } = await call("count", rules, signal);
  const about = estimate ? `an estimate is ${estimate}` : "there is no estimate";
  element("count").textContent = boards
    ? `These rules allow exactly ${BigInt(boards).toLocaleString("en")} ${boards === "1" ? "board" : "boards"}.`
    : `These rules are too large to count exactly; ${about}.`;
  countedRules = JSON.stringify(rules);
});

const estimate = latest(async (signal) => {
  const [link, [container, format]] = [element("download"), control("kind").value.split(" ")];
  const unique = `${control("unique").checked}`;
  const dataset = { ...settings(), boards: control("boards").value, container, format, unique };
  clearErrors(element("dataset"));
  link.removeAttribute("href");
  awaited = false;
  [link.textContent, element("dataset-command").textContent] = ["Download", ""];
  if (!drawn) return;
  const { seed, output_size: size, command } = await call("estimate", dataset, signal);
  link.setAttribute("href", `/api/download?${new URLSearchParams({ ...dataset, seed })}`);
  [link.textContent, element("dataset-command").textContent] = [`Download about ${size}`, command];
  if (awaited) link.click();
}, "boards");

const refresh = latest(async (signal) => {
  clearErrors();
  drawn = null;
  element("board").classList.add("stale");
  try {
    /** @type {Drawn} */
    const board = (drawn = await call("board", settings(), signal));
    control("seed").value = board.seed;
    draw(board);
    element("board").classList.remove("stale");
    count();
  } finally {
    if (!drawn && !signal.aborted) countedRules = element("count").textContent = "";
    showRecord();
    estimate();
  }
});

element("another").addEventListener("click", () => {
  control("seed").value = "";
  refresh();
});
element("download").addEventListener("click", () => (awaited = true));
element("record-format").addEventListener("change", showRecord);
element("dataset").addEventListener("input", estimate);
element("dataset").addEventListener("submit", (event) => event.preventDefault());
copies("copy-record", () => element("record").textContent ?? "");
copies("copy-command", () => element("command").textContent ?? "");
watchRules(refresh).then(refresh, report);
