// Clicks, taps and keys on the board.

import { Board } from "../board.js";
import { element, tool } from "../dom.js";
import { offerShips } from "./menu.js";
import { markLine, remove, toggle } from "./moves.js";
import { Strokes } from "./stroke.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../board.js").Cell} Cell */
/** A click, and the game before it. @typedef {Cell & {before: import("./saved.js").Saved}} Click */

/** @type {Record<string, string>} */
const KEYS = { s: "ship", w: "water", p: "place", delete: "remove", backspace: "remove" };

/** Uses a tool on a cell, or on a count. @param {View} view @param {Cell} at @param {string} name */
function use(view, at, name) {
  if (!view.board.isCell(at)) markLine(view, at, name === "remove" ? "?" : ".");
  else if (name === "place") offerShips(view, at);
  else if (name === "remove") remove(view, at);
  else toggle(view, { ...at, sign: name === "ship" ? "#" : "." });
}

/**
 * Removes the ship that two clicks fell on. What they did as single clicks is taken back first.
 * @param {View} view @param {Click[]} clicks
 */
function doubleClick(view, [first, second]) {
  if (!second || first.x !== second.x || first.y !== second.y) return;
  const { history, at } = first.before;
  if (history[at].grid[first.y][first.x] !== "#") return;
  view.game.restore(first.before);
  remove(view, first);
}

/** @param {View} view */
export function listen(view) {
  const root = element("board");
  const options = { signal: view.closed };
  const strokes = new Strokes(view);
  /** The latest two. @type {Click[]} */
  let clicks = [];

  /** @param {MouseEvent} event */
  const click = (event) => {
    const at = Board.place(event.target);
    if (!at || strokes.hasPainted) return view.later(() => (clicks = []));
    view.board.focus(at.x, at.y);
    view.later(() => (clicks = [...clicks.slice(-1), { ...at, before: view.game.saved }]));
    use(view, at, tool());
  };
  /** The browser tells a double click by the user's own settings. @param {MouseEvent} event */
  const secondClick = (event) => {
    const at = Board.place(event.target);
    if (at && view.board.isCell(at)) view.later(() => doubleClick(view, clicks));
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const at = Board.place(event.target);
    const name = [" ", "Enter"].includes(event.key) ? tool() : KEYS[event.key.toLowerCase()];
    if (!at || !name || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    use(view, at, name);
  };
  root.addEventListener("click", click, options);
  root.addEventListener("dblclick", secondClick, options);
  root.addEventListener("keydown", key, options);
}
