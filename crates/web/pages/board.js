// A grid of cells with its labels, which the arrow keys move through.

import { make } from "./dom.js";
import { focusOne } from "./focus.js";

/** @typedef {import("./api.js").Ship} Ship */
/** @typedef {{x: number, y: number}} Cell */

/** @param {number} x @returns {string} */
export function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(65 + (x % 26));
}

/** @param {number} x @param {number} y @returns {string} */
export const cellName = (x, y) => columnName(x) + (y + 1);

/** Each cell of a ship, with its shape. @param {Ship} ship @returns {[number, number, string][]} */
export function shipCells({ x, y, length, direction }) {
  const [first, last] = direction === "h" ? ["left", "right"] : ["top", "bottom"];
  return Array.from({ length }, (_, k) => {
    const part = length === 1 ? "single" : k === 0 ? first : k === length - 1 ? last : "middle";
    return direction === "h" ? [x + k, y, part] : [x, y + k, part];
  });
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /**
   * Fills an element with a board. If it is `counted`, `cells` has a last column and a last row
   * for the counts.
   * @param {HTMLElement} root @param {number} width @param {number} height
   * @param {{interactive?: boolean, counted?: boolean}} kind
   */
  constructor(root, width, height, { interactive = false, counted = false }) {
    this.width = width;
    this.height = height;
    const extra = Number(counted);
    const cellRole = interactive ? "gridcell" : "cell";
    /** @type {HTMLElement[][]} */
    this.cells = Array.from({ length: height + extra }, (_, y) =>
      Array.from({ length: y < height ? width + extra : width }, (_, x) => {
        const kind = x < width && y < height ? "cell" : "count";
        const cell = make("div", {
          "data-x": `${x}`,
          "data-y": `${y}`,
          class: kind,
          role: cellRole,
        });
        if (interactive) cell.tabIndex = x + y === 0 ? 0 : -1;
        return cell;
      }),
    );
    /** @param {string} role @param {string} text An empty corner is not a header. */
    const label = (role, text) =>
      make("div", { class: "label", role: text ? role : cellRole }, text);
    const names = Array.from({ length: width + extra + 1 }, (_, x) =>
      label("columnheader", x > 0 && x <= width ? columnName(x - 1) : ""),
    );
    const rows = this.cells.map((row, y) => [
      label("rowheader", y < height ? `${y + 1}` : ""),
      ...row,
    ]);
    root.replaceChildren(...[names, ...rows].map((row) => make("div", { role: "row" }, ...row)));
    root.classList.add("board");
    root.classList.toggle("counted", counted);
    root.setAttribute("role", interactive ? "grid" : "table");
    root.setAttribute("aria-label", `Board of ${width} by ${height}`);
    root.style.setProperty("--columns", `${width}`);
    root.style.setProperty("--across", `${width + 0.7 + 1.2 * extra}`);
    root.style.setProperty("--down", `${height + 0.7 + 1.2 * extra}`);
    root.onkeydown = (event) => this.#move(event);
  }

  /** The x and y of the cell or count that holds an element. @param {EventTarget | null} target @returns {Cell | null} */
  static place(target) {
    const cell = target instanceof Element ? target.closest("[data-x]") : null;
    return cell instanceof HTMLElement
      ? { x: Number(cell.dataset.x), y: Number(cell.dataset.y) }
      : null;
  }

  /** Whether a place is a cell, and not a count. @param {Cell} place @returns {boolean} */
  isCell({ x, y }) {
    return x < this.width && y < this.height;
  }

  /** Makes a cell the board's one stop for the Tab key. @param {number} x @param {number} y */
  focus(x, y) {
    const cell = this.cells[y]?.[x];
    if (cell) focusOne(this.cells.flat(), cell);
  }

  /** Leaves a class on exactly these cells. @param {string} name @param {number[][]} cells As x and y. */
  flag(name, cells) {
    this.cells.flat().forEach((cell) => cell.classList.remove(name));
    cells.forEach(([x, y]) => this.cells[y][x].classList.add(name));
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const step = ARROWS[event.key];
    const from = Board.place(event.target);
    if (!step || !from || event.altKey) return;
    event.preventDefault();
    this.focus(from.x + step[0], from.y + step[1]);
  }
}
