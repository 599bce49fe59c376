// Drawing a game. What the marks amount to comes from the server.

import { call, clearErrors, report } from "../api.js";
import { Board, cellName, columnName, shipCells } from "../board.js";
import { control, element, make } from "../dom.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {(string | null)[][]} Parts */
/** @typedef {{length: number, total: number, placed: number}} Stock */
/** @typedef {{grid: string[], parts: Parts, rows: number[], cols: number[], fleet: Stock[], solved: boolean}} Play */

/** @param {number} length @returns {HTMLElement} */
export function shipPicture(length) {
  const parts = shipCells({ x: 0, y: 0, length, direction: "h" }).map(([, , part]) =>
    make("i", { "data-part": part }),
  );
  return make("span", { class: "ship", role: "img", "aria-label": `Ship of ${length}` }, ...parts);
}

/** @param {number} seconds @returns {string} */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

export class View {
  solved = false;
  /** @type {Play | null} */
  #play = null;
  /** @type {Play | null} */
  #peeked = null;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const { width, height } = game.puzzle;
    this.board = new Board(element("board"), width, height, { interactive: true, counted: true });
    element("heading").textContent = `Battleships ${width}×${height}, ${game.saved.difficulty}`;
  }

  /** Asks the server about this game. @param {string} route @param {object} [more] */
  ask(route, more) {
    return call(`puzzle/${route}`, { puzzle: this.game.puzzle, grid: this.game.grid, ...more });
  }

  /** Runs a task after all the earlier ones, so that moves keep their order. @param {() => unknown} task */
  later(task) {
    element("board").ariaBusy = `${++this.#waiting > 0}`;
    const done = () => void (element("board").ariaBusy = `${--this.#waiting > 0}`);
    this.#queue = this.#queue.then(task).catch(report).then(done);
  }

  /** Changes the game, and then draws it. @param {() => unknown} change */
  change(change) {
    this.later(async () => {
      await change();
      this.advise([], []);
      this.#play = await this.ask("play");
      clearErrors();
      this.draw();
    });
  }

  /** Has the server make a move of whole ships or lines. @param {object} move */
  move(move) {
    this.change(async () => this.game.push((await this.ask("play", { move })).grid));
  }

  /**
   * Shows a message, and points at cells.
   * @param {Node[]} message @param {number[][]} cells As row and column. @param {string} [flag]
   */
  advise(message, cells, flag = "noticed") {
    element("advice").replaceChildren(...message);
    if (message.length) element("advice").scrollIntoView({ block: "nearest" });
    for (const name of ["noticed", "wrong"]) {
      this.board.flag(name, name === flag ? cells.map(([y, x]) => [x, y]) : []);
    }
  }

  /** Shows a solution in place of the marks, or with null stops showing it. @param {Play | null} solution */
  peek(solution) {
    this.#peeked = solution;
    this.draw();
  }

  /** Shows one mark at once, while the pointer is still down. @param {number} x @param {number} y @param {string} sign */
  sketch(x, y, sign) {
    if (!this.game.isGiven(x, y)) this.#drawCell(x, y, sign, sign === "#" ? "ship" : null);
  }

  draw() {
    const [play, { puzzle, saved }] = [this.#play, this.game];
    if (!play || !this.board.cells[0][0].isConnected) return;
    this.solved = play.solved;
    const { grid, parts } = this.#peeked ?? play;
    const sign = (/** @type {string} */ mark) => (this.solved && mark === "?" ? "." : mark);
    grid.forEach((row, y) =>
      [...row].forEach((mark, x) => this.#drawCell(x, y, sign(mark), parts[y][x])),
    );
    puzzle.rows.forEach((n, y) =>
      drawCount(this.board.cells[y][puzzle.width], `Row ${y + 1}`, n, play.rows[y]),
    );
    puzzle.cols.forEach((n, x) =>
      drawCount(this.board.cells[puzzle.height][x], `Column ${columnName(x)}`, n, play.cols[x]),
    );
    element("fleet").replaceChildren(...play.fleet.map(stockItem));
    element("board").classList.toggle("won", this.solved);
    element("board").classList.toggle("peeking", this.#peeked !== null);
    element("success").textContent = this.solved
      ? `✓ Solved in ${clock(saved.seconds)}. The whole fleet is found!`
      : "";
    element("timer").textContent = clock(saved.seconds);
    element("peek").textContent = `Peek (${saved.peeks + 1} s)`;
    control("undo").disabled = saved.at === 0;
    control("redo").disabled = saved.at === saved.history.length - 1;
  }

  /** @param {number} x @param {number} y @param {string} sign @param {string | null} shape */
  #drawCell(x, y, sign, shape) {
    const [cell, given] = [this.board.cells[y][x], this.game.isGiven(x, y)];
    const part = sign === "#" ? shape : sign === "." ? "water" : null;
    const shaded = sign === "?" && shape === "water" && control("shade").checked;
    if (part) cell.dataset.part = part;
    else delete cell.dataset.part;
    cell.classList.toggle("given", given);
    cell.classList.toggle("shaded", shaded);
    const words =
      sign === "#" && part !== "ship"
        ? `ship, ${part}`
        : (part ?? (shaded ? "no ship can be here" : "unknown"));
    cell.ariaLabel = `${cellName(x, y)} ${words}${given ? ", given" : ""}`;
  }
}

/** @param {HTMLElement} cell @param {string} line @param {number | null} wanted @param {number} found */
function drawCount(cell, line, wanted, found) {
  const over = wanted !== null && found > wanted;
  cell.replaceChildren(
    make("b", {}, `${wanted ?? "?"}`),
    make("small", {}, `${found}${over ? "!" : found === wanted ? "✓" : ""}`),
  );
  cell.classList.toggle("met", found === wanted);
  cell.classList.toggle("over", over);
  cell.ariaLabel =
    cell.title = `${line} has ${found} of ${wanted ?? "a hidden count"}. Fill it with water`;
}

/** @param {Stock} stock @returns {HTMLElement} */
function stockItem({ length, total, placed }) {
  const state = placed > total ? "over" : placed === total ? "met" : "";
  const words =
    placed > total ? `${placed - total} more than ${total}!` : `${total - placed} of ${total} left`;
  return make("li", { class: state }, shipPicture(length), words);
}
