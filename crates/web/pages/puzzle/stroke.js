// Marking many cells in one drag.
//
// A mouse starts a stroke by leaving the cell that it pressed. A finger must first hold still,
// since a finger that moves at once is scrolling or zooming, which is left to the browser.

import { Board } from "../board.js";
import { element, tool } from "../dom.js";
import { toggled } from "./moves.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./game.js").Mark} Mark */
/** @typedef {import("../board.js").Cell} Cell */

const HOLD_MILLISECONDS = 500;
const RIGHT_BUTTON = 2;

/** The cells on the way from one to another, without the first. @param {Cell} from @param {Cell} to @returns {Cell[]} */
function path(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps),
  }));
}

export class Strokes {
  /** Whether the latest press has made a stroke, so that its click must do nothing more. */
  hasPainted = false;
  #view;
  /** The press under way, with the sign that it paints. @type {(Mark & {isTouch: boolean}) | null} */
  #press = null;
  /** @type {Mark[]} */
  #marks = [];
  #hold = 0;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    const options = { signal: view.closed };
    const root = element("board");
    root.addEventListener("pointerdown", (event) => this.#down(event), options);
    root.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    const keepStill = (/** @type {Event} */ event) => this.#marks.length && event.preventDefault();
    root.addEventListener("touchmove", keepStill, { ...options, passive: false });
    addEventListener("pointerdown", (event) => event.isPrimary || this.#cancel(), options);
    addEventListener("pointermove", (event) => this.#move(event), options);
    addEventListener("pointerup", () => this.#up(), options);
    addEventListener("pointercancel", () => this.#cancel(), options);
  }

  /** @param {EventTarget | null} target @returns {Cell | null} */
  #cellOf(target) {
    const at = Board.place(target);
    return at && this.#view.board.isCell(at) ? at : null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.hasPainted = false;
    const at = this.#cellOf(event.target);
    const isRight = event.button === RIGHT_BUTTON;
    const marks = isRight || (event.button === 0 && tool() !== "place");
    if (!at || !marks || !event.isPrimary) return;
    const marksWater = isRight ? tool() !== "water" : tool() === "water";
    const sign = toggled(this.#view.game, { ...at, sign: marksWater ? "." : "#" });
    const press = { ...at, sign, isTouch: event.pointerType !== "mouse" };
    this.#press = press;
    // The right button gives no click, so its one cell is a stroke too.
    if (isRight) this.#paint(press);
    else if (press.isTouch) this.#hold = setTimeout(() => this.#paint(press), HOLD_MILLISECONDS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const at = press && this.#cellOf(document.elementFromPoint(event.clientX, event.clientY));
    if (!press || !at) return;
    const cells = path(this.#marks.at(-1) ?? press, at);
    if (cells.length === 0) return;
    if (!this.hasPainted && press.isTouch) return this.#cancel();
    if (!this.hasPainted) this.#paint(press);
    for (const { x, y } of cells) {
      // A drag skips cells of the other kind, so water can be swept along a whole line.
      const present = this.#view.game.grid[y][x].replace("~", ".");
      const isSkipped = press.sign !== "?" && present !== "?" && present !== press.sign;
      this.#paint({ x, y, sign: isSkipped ? this.#view.game.grid[y][x] : press.sign });
    }
  }

  /** @param {Mark} mark */
  #paint(mark) {
    this.hasPainted = true;
    this.#marks.push(mark);
    const isNew = this.#view.game.grid[mark.y][mark.x] !== mark.sign;
    if (isNew) this.#view.sketch(mark);
  }

  /** Ends the press. @returns {Mark[]} Its marks. */
  #end() {
    clearTimeout(this.#hold);
    this.#press = null;
    return this.#marks.splice(0);
  }

  #up() {
    const marks = this.#end();
    if (marks.length) this.#view.change(() => this.#view.game.mark(marks));
  }

  #cancel() {
    if (this.#end().length) this.#view.draw();
  }
}
