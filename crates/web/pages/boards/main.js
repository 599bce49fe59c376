// The Boards page. Everything that it shows or hands out is derived from the form as it stands.

import { Derived, PAUSE_MILLISECONDS } from "../api.js";
import { Board, cellName, shipCells } from "../board.js";
import { copies } from "../clipboard.js";
import { control, element, ignoreDoubleClicks, make } from "../dom.js";
import { clearErrors, report } from "../errors.js";
import { RULES_KEY, chosenRules } from "../rules.js";
import { save } from "../storage.js";
import { download } from "./download.js";
import { QUERY_KEY, address, boardFields, datasetFields, drawSeed, readAddress } from "./form.js";

/**
 * @typedef {object} Drawn
 * @property {import("../api.js").Rules} rules
 * @property {(import("../api.js").Ship & {label: string})[]} ships
 * @property {Record<string, string>} records
 * @property {Record<string, string>} commands
 */

let pause = 0;

/** @type {Derived<Drawn>} */
const board = new Derived("board", boardFields, showBoard);
/** @type {Derived<{boards: string | null, estimate: string | null}>} */
const count = new Derived("count", chosenRules, showCount);
/** @type {Derived<{output_size: string, command: string}>} */
const estimate = new Derived("estimate", datasetFields, showEstimate);

const recordFormat = () => control("record-format").value;

function showBoard() {
  const drawn = board.answer;
  element("record").textContent = drawn?.records[recordFormat()] ?? "";
  element("command").textContent = drawn?.commands[recordFormat()] ?? "";
  element("board").classList.toggle("stale", !drawn);
  element("legend").classList.toggle("stale", !drawn);
  element("board").ariaBusy = `${board.isWaiting}`;
  if (drawn) drawShips(drawn);
  showCount();
}

/** @param {Drawn} drawn */
function drawShips({ rules, ships }) {
  const { cells } = new Board(element("board"), rules.width, rules.height, {});
  cells.forEach((row, y) => row.forEach((cell, x) => (cell.ariaLabel = `${cellName(x, y)} water`)));
  element("legend").replaceChildren();
  for (const ship of ships) {
    const words = `${ship.label} (${ship.length}) at ${cellName(ship.x, ship.y)}`;
    element("legend").append(make("li", {}, words));
    for (const [x, y, part] of shipCells(ship)) {
      cells[y][x].dataset.part = part;
      cells[y][x].textContent = `${ship.length}`;
      cells[y][x].ariaLabel = cells[y][x].title = `${cellName(x, y)} ${ship.label}`;
    }
  }
}

/** @returns {string} */
function countInWords() {
  if (count.isWaiting) return "Counting the boards…";
  if (!count.answer) return board.isWaiting ? "Drawing a board…" : "";
  const { boards, estimate } = count.answer;
  if (boards === "1") return "These rules allow exactly 1 board.";
  if (boards) return `These rules allow exactly ${BigInt(boards).toLocaleString("en")} boards.`;
  const about = estimate ? `an estimate is ${estimate}` : "there is no estimate";
  return `These rules are too large to count exactly; ${about}.`;
}

function showCount() {
  element("count").textContent = countInWords();
}

function showEstimate() {
  const { answer, isWaiting } = estimate;
  element("download").textContent = answer ? `Download about ${answer.output_size}` : "Download";
  element("dataset-command").textContent =
    answer?.command ?? (isWaiting ? "Working out the size…" : "");
}

/** Takes down whatever no longer matches the form, and asks the server after a delay. @param {number} delay */
function refresh(delay) {
  history.replaceState(null, "", location.pathname + address());
  save(QUERY_KEY, address());
  showBoard();
  showEstimate();
  clearErrors();
  clearTimeout(pause);
  pause = setTimeout(() => askServer().catch(report), delay);
}

async function askServer() {
  // Bad rules are reported once, by the first request.
  if (!(await board.ask())) return;
  save(RULES_KEY, chosenRules());
  count.ask().catch(report);
  estimate.ask().catch((error) => report(error, "dataset"));
}

function openAddress() {
  const unknown = readAddress();
  refresh(0);
  if (unknown.length) report(`the page has no setting for ${unknown.join(" or ")}; use the form`);
}

// Only typing gives an `InputEvent`. A menu or a checkbox gives a plain one.
addEventListener("input", (event) => refresh(event instanceof InputEvent ? PAUSE_MILLISECONDS : 0));
element("dataset").addEventListener("submit", (event) => {
  event.preventDefault();
  download(() => board.settle().then(datasetFields));
});
ignoreDoubleClicks("download");
element("another").addEventListener("click", () => {
  drawSeed();
  history.pushState(null, "", location.pathname + address());
  refresh(0);
});
copies("copy-record", async () => (await board.settle()).records[recordFormat()]);
copies("copy-command", async () => (await board.settle()).commands[recordFormat()]);
addEventListener("popstate", openAddress);
openAddress();
