// Drawing a game and its odds.

import { Board, cellName } from "../board.js";
import { element, make, setText } from "../dom.js";

/** @typedef {{probability: number[][], best_xy: [number, number] | null, basis: string}} Odds */
/**
 * @typedef {object} Scene
 * @property {import("./game.js").Shot[]} shots
 * @property {string[] | undefined} sunk The cells that are certainly of sunk ships.
 * @property {string[][] | undefined} names What a pasted log calls each cell.
 * @property {Odds | undefined} odds
 * @property {boolean} isWaiting
 */

/** @type {Record<string, string>} */
const SIGNS = { miss: "·", hit: "✕", sunk: "#" };

/** @type {Board | null} */
let board = null;

/** Makes the board this size. @param {import("../api.js").Rules} rules */
export function layOut({ width, height }) {
  if (board?.width === width && board.height === height) return;
  board = new Board(element("board"), width, height, { interactive: true });
}

/** The board's tab stop, which is the cell that was chosen last. */
const tabStop = () =>
  Board.place(document.querySelector('#board [tabindex="0"]')) ?? { x: 0, y: 0 };

export const chosenCell = () => cellName(tabStop().x, tabStop().y);

/** @param {import("../board.js").Cell} [cell] */
export function focusCell({ x, y } = tabStop()) {
  board?.focus(x, y);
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
  const outcomes = new Map(scene.shots.map((shot) => [shot.cell, shot.outcome]));
  const open = scene.odds?.probability.flatMap((row, y) =>
    row.filter((_, x) => !outcomes.has(cellName(x, y))),
  );
  const top = Math.max(Number.MIN_VALUE, ...(open ?? []));
  drawCells(scene, outcomes, top);
  drawVerdict(scene, top);
  drawList(scene);
}

/**
 * @param {Scene} scene @param {Map<string, string>} outcomes By the cell's name.
 * @param {number} top The chance that gets the deepest colour.
 */
function drawCells({ sunk, odds, isWaiting }, outcomes, top) {
  element("board").ariaBusy = `${isWaiting}`;
  board?.cells.forEach((row, y) =>
    row.forEach((cell, x) => {
      const name = cellName(x, y);
      const outcome = outcomes.get(name);
      const staysSunk = isWaiting && cell.dataset.shot === "sunk";
      const isSunk = outcome === "hit" && (sunk?.includes(name) ?? staysSunk);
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
      cell.title = `${name} ${words}`.trim();
      cell.ariaLabel = outcome || !words ? cell.title : `${name} ${cell.textContent}%`;
    }),
  );
  board?.flag("best", odds?.best_xy ? [odds.best_xy] : []);
}

/** @param {Scene} scene @param {number} top */
function drawVerdict({ odds, names, isWaiting }, top) {
  const best = odds?.best_xy;
  let verdict = isWaiting ? "Working out the odds…" : "No odds.";
  if (best) verdict = `Best shot: ${cellName(...best)} (${percent(top)})`;
  else if (odds) verdict = "Every ship is sunk.";
  const ownName = best && names?.[best[1]]?.[best[0]];
  setText("best", verdict);
  setText(
    "own-name",
    ownName ? `In the labels of the log that you pasted, that is ${ownName}.` : "",
  );
  setText("basis", odds ? `${odds.basis}.` : "");
}

/** @param {Scene} scene */
function drawList({ shots }) {
  const list = element("shots");
  // An unchanged list is left alone, so that its focus and a press under way are not lost.
  if (list.textContent === shots.map((shot) => shot.line).join("")) return;
  const items = shots.map(({ line, cell }, turn) => {
    const label = `Remove the shot at ${cell}`;
    const tabindex = turn === shots.length - 1 ? "0" : "-1";
    return make("li", {}, line, make("button", { value: cell, "aria-label": label, tabindex }));
  });
  const hasGrown = shots.length > list.childElementCount;
  list.replaceChildren(...items);
  if (hasGrown) list.scrollTop = list.scrollHeight;
}
