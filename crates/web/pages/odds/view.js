// Drawing a game and its odds.

import { Board, cellName } from "../board.js";
import { control, element, make } from "../dom.js";
import { readShot } from "./journal.js";

/** @typedef {{probability: number[][], best_shot: string | null, basis: string}} Odds */
/**
 * @typedef {object} Scene
 * @property {string[]} shots With those that are pending.
 * @property {string[]} accepted The shots that the server has checked.
 * @property {string[]} sunk The cells that are certainly of sunk ships.
 * @property {Odds | undefined} odds
 * @property {boolean} isWaiting
 */

/** @type {Record<string, string>} */
const SIGNS = { miss: "·", hit: "✕", sunk: "#" };

/** @type {Board | null} */
let board = null;
let listed = "";
/** The log that the page last put in the text area. Any other text there is the user's draft. */
let writtenLog = "";

/** Makes the board this size. @param {import("../api.js").Rules} rules */
export function layOut({ width, height }) {
  if (board?.width === width && board.height === height) return;
  board = new Board(element("board"), width, height, { interactive: true });
}

/** @param {import("../board.js").Cell} cell */
export function focusCell({ x, y }) {
  board?.focus(x, y);
}

/** @param {string[]} shots @returns {string} */
export const logText = (shots) => shots.map((shot) => `${shot}\n`).join("");

/** Lets the text area follow the game again. */
export function dropDraft() {
  writtenLog = control("log").value;
}

/** A chance in whole percent, which says 0 or 100 only of a certainty. @param {number} chance @returns {string} */
function wholePercent(chance) {
  if (chance > 0 && chance < 0.005) return "<1";
  if (chance < 1 && chance >= 0.995) return ">99";
  return (100 * chance).toFixed(0);
}

/** @param {number} chance @returns {string} */
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/** @param {Scene} scene */
export function draw(scene) {
  const outcomes = new Map(scene.shots.map(readShot).map((shot) => [shot.cell, shot.outcome]));
  const open = scene.odds?.probability.flatMap((row, y) =>
    row.filter((_, x) => !outcomes.has(cellName(x, y))),
  );
  const top = Math.max(Number.MIN_VALUE, ...(open ?? []));
  drawCells(scene, outcomes, top);
  drawVerdict(scene, top);
  drawLog(scene);
}

/**
 * @param {Scene} scene @param {Map<string, string>} outcomes By the cell's name.
 * @param {number} top The chance that gets the deepest colour.
 */
function drawCells({ shots, accepted, sunk, odds, isWaiting }, outcomes, top) {
  const checked = new Set(accepted);
  const pending = shots.filter((shot) => !checked.has(shot)).map((shot) => readShot(shot).cell);
  element("board").ariaBusy = `${isWaiting}`;
  board?.cells.forEach((row, y) =>
    row.forEach((cell, x) => {
      const name = cellName(x, y);
      const outcome = outcomes.get(name);
      const isSunk = outcome === "hit" && sunk.includes(name);
      const chance = odds?.probability[y][x];
      const wasShot = cell.dataset.shot !== undefined;
      let words = "";
      if (outcome) {
        cell.dataset.shot = isSunk ? "sunk" : outcome;
        cell.textContent = SIGNS[cell.dataset.shot];
        words = isSunk ? "hit, on a sunk ship" : outcome;
      } else if (chance !== undefined) {
        cell.textContent = wholePercent(chance);
        cell.style.setProperty("--heat", `${chance / top}`);
        words = percent(chance);
      } else if (wasShot || !isWaiting) {
        // While the next odds are awaited the last ones stay, and fade if the wait is long.
        cell.textContent = "";
        cell.style.removeProperty("--heat");
      }
      if (!outcome) delete cell.dataset.shot;
      cell.ariaLabel = cell.title = `${name} ${words}`.trim();
      cell.classList.toggle("pending", pending.includes(name));
      cell.classList.toggle("best", name === odds?.best_shot);
    }),
  );
}

/** @param {Scene} scene @param {number} top */
function drawVerdict({ odds, isWaiting }, top) {
  let verdict = isWaiting ? "Working out the odds…" : "No odds.";
  if (odds?.best_shot) verdict = `Best shot: ${odds.best_shot} (${percent(top)})`;
  else if (odds) verdict = "Every ship is sunk.";
  element("best").textContent = verdict;
  element("basis").textContent = odds ? `${odds.basis}.` : "";
}

/** @param {Scene} scene */
function drawLog({ shots, accepted }) {
  if (control("log").value === writtenLog && writtenLog !== logText(accepted)) {
    writtenLog = logText(accepted);
    control("log").value = writtenLog;
  }
  // The list is left alone if it can be, so that a press on one of its buttons is not lost.
  if (listed === logText(shots)) return;
  listed = logText(shots);
  const item = (/** @type {string} */ shot) => {
    const { cell } = readShot(shot);
    const label = `Remove the shot at ${cell}`;
    const remover = make("button", { "data-cell": cell, "aria-label": label, title: label });
    return make("li", {}, shot, remover);
  };
  const list = element("shots");
  const hasGrown = shots.length > list.childElementCount;
  list.replaceChildren(...shots.map(item));
  if (hasGrown) list.scrollTop = list.scrollHeight;
}
