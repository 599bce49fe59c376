// A game on screen. Its marks are drawn straight from the saved game. What they amount to, which
// is the shapes, the fleet and success, comes from the server.

import { Derived, call } from "../api.js";
import { Board, cellName, columnName, shipCells } from "../board.js";
import { control, element, make, reveal, setText } from "../dom.js";
import { clearErrors, report } from "../errors.js";
import { plain } from "./game.js";
import { timePlayed } from "./saved.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{grid: string[], parts: (string | null)[][]}} Picture */
/** @typedef {{length: number, total: number, placed: number}} Stock */
/** @typedef {Picture & {fleet: Stock[], solved: boolean, touching: number[][], fault: string | null}} Play */

/** @param {number} length @returns {HTMLElement} */
export function shipPicture(length) {
  const parts = shipCells({ x: 0, y: 0, length, direction: "h" }).map(([, , part]) =>
    make("i", { "data-part": part }),
  );
  return make("span", { class: "ship", role: "img", "aria-label": `Ship of ${length}` }, ...parts);
}

export class View {
  #closing = new AbortController();
  /** @type {Derived<Play>} */
  #play;
  /** The server's latest answer, which may be for an earlier grid. @type {Play | undefined} */
  #lastPlay;
  /** @type {Picture | null} */
  #peeked = null;
  /** Whether the latest request about the grid failed. */
  #hasFailed = false;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** Aborted once another game has taken the page. */
    this.closed = this.#closing.signal;
    const { width, height } = game.puzzle;
    this.board = new Board(element("board"), width, height, { interactive: true, counted: true });
    this.#play = new Derived(
      "puzzle/play",
      () => this.#fields(),
      () => this.draw(),
    );
    element("heading").textContent = `Battleships ${width}×${height}, ${game.saved.difficulty}`;
    element("fleet").replaceChildren();
    this.refresh();
  }

  close() {
    this.#closing.abort();
  }

  /** @returns {object} */
  #fields() {
    return { puzzle: this.game.puzzle, grid: plain(this.game.grid) };
  }

  /** Asks the server about this game. @param {string} route @param {object} [more] @returns {Promise<any>} */
  ask(route, more) {
    return call(`puzzle/${route}`, { ...this.#fields(), ...more });
  }

  /** Shows the board as busy until some work ends, and reports its failure. @param {Promise<unknown>} work */
  async #whileBusy(work) {
    this.#countWaiting(1);
    await work.catch((error) => this.closed.aborted || report(error));
    this.#countWaiting(-1);
  }

  /** @param {number} change */
  #countWaiting(change) {
    this.#waiting += change;
    if (!this.closed.aborted) element("board").ariaBusy = `${this.#waiting > 0}`;
  }

  /**
   * Runs a task after all the earlier ones, so that moves keep their order. During a peek it is
   * skipped, since the player would not see what it did.
   * @param {() => unknown} task
   */
  later(task) {
    const run = () => {
      this.game.reload();
      return this.#peeked ? undefined : task();
    };
    this.#queue = this.#whileBusy(this.#queue.then(run));
  }

  /** Changes the game, and then draws it. @param {() => unknown} change */
  change(change) {
    this.later(async () => {
      await change();
      this.refresh();
    });
  }

  /** Draws the game after a change, and takes down what was said of it before. */
  refresh() {
    if (this.closed.aborted) return;
    clearErrors();
    this.advise([], []);
    element("menu").hidePopover();
    this.#whileBusy(this.#judge());
    this.draw();
  }

  /** Asks the server what the marks amount to, and ends the game if they solve it. */
  async #judge() {
    const play = await this.#play.ask().catch((error) => {
      this.#hasFailed = true;
      this.draw();
      throw error;
    });
    if (!play || this.closed.aborted) return;
    if (this.#hasFailed) clearErrors();
    this.#hasFailed = false;
    if (play.solved) this.game.finish();
    this.draw();
    if (play.solved) reveal(element("success"));
  }

  /** Runs the clock for a tick, and asks the server again if it was away. */
  tick() {
    if (!this.game.isSolved) this.game.tick();
    // The failure is on the page already.
    if (this.#hasFailed) this.#judge().catch(() => {});
    setText("timer", timePlayed(this.game.saved));
  }

  /**
   * Shows a message, and points at cells.
   * @param {Node[]} message @param {number[][]} cells As row and column. @param {string} [flag]
   */
  advise(message, cells, flag = "noticed") {
    if (this.closed.aborted) return;
    if (element("advice").contains(document.activeElement)) element("hint").focus();
    element("advice").replaceChildren(...message);
    if (message.length) reveal(element("advice"));
    for (const name of ["noticed", "wrong"]) {
      this.board.flag(name, name === flag ? cells.map(([y, x]) => [x, y]) : []);
    }
  }

  /** Shows a solution in place of the marks, or with null stops showing it. @param {Picture | null} solution */
  peek(solution) {
    this.#peeked = solution;
    this.game.reload();
    this.refresh();
    if (solution) reveal(element("board"));
  }

  /** Shows a mark that is not yet part of the game. @param {import("./game.js").Mark} mark */
  sketch({ x, y, sign }) {
    const isFixed = this.#peeked || this.game.isSolved || this.game.isGiven(x, y);
    if (!isFixed) this.#drawCell(x, y, sign, null);
  }

  draw() {
    if (this.closed.aborted) return;
    const { saved, isSolved, clock } = this.game;
    const time = timePlayed(saved);
    this.#lastPlay = this.#play.answer ?? this.#lastPlay;
    this.#drawCells();
    this.#drawCounts();
    element("fleet").replaceChildren(...(this.#lastPlay?.fleet ?? []).map(stockItem));
    element("fleet").classList.toggle("stale", !this.#play.answer);
    element("board").classList.toggle("won", isSolved);
    element("board").classList.toggle("peeking", this.#peeked !== null);
    const judged = this.#peeked || this.#hasFailed ? undefined : this.#lastPlay;
    this.board.flag("touching", judged?.touching.map(([y, x]) => [x, y]) ?? []);
    setText("fault", judged?.fault ?? "");
    setText("success", isSolved ? `✓ Solved in ${time}. The whole fleet is found!` : "");
    setText("timer", time);
    element("peek").textContent = `Peek (${clock.peeks + 1} s)`;
    // A button that is truly disabled would lose the focus.
    element("undo").ariaDisabled = `${saved.at === 0}`;
    element("redo").ariaDisabled = `${saved.at === saved.history.length - 1}`;
  }

  #drawCells() {
    const grid = this.#peeked?.grid ?? plain(this.game.grid);
    const picture = this.#peeked ?? this.#lastPlay;
    const hasFailed = !this.#peeked && this.#hasFailed;
    grid.forEach((row, y) =>
      [...row].forEach((sign, x) => {
        // An earlier shape stands in while the next is awaited, so that the board does not flicker.
        const isShapeKept = hasFailed ? this.game.isGiven(x, y) : picture?.grid[y][x] === sign;
        const shape = (isShapeKept && picture?.parts[y][x]) || null;
        this.#drawCell(x, y, this.game.isSolved && sign === "?" ? "." : sign, shape);
      }),
    );
  }

  /** @param {number} x @param {number} y @param {string} sign @param {string | null} shape */
  #drawCell(x, y, sign, shape) {
    const cell = this.board.cells[y][x];
    const isGiven = this.game.isGiven(x, y);
    const isShaded = sign === "?" && shape === "water" && control("shade").checked;
    let words = isShaded ? "no ship can be here" : "unknown";
    if (sign === "#") {
      cell.dataset.part = shape ?? "ship";
      words = cell.dataset.part === "ship" ? "ship" : `ship, ${shape}`;
    } else if (sign === ".") {
      cell.dataset.part = "water";
      words = "water";
    } else {
      delete cell.dataset.part;
    }
    cell.classList.toggle("given", isGiven);
    cell.classList.toggle("shaded", isShaded);
    cell.ariaLabel = `${cellName(x, y)} ${words}${isGiven ? ", given" : ""}`;
  }

  #drawCounts() {
    const { puzzle, grid } = this.game;
    const { cells } = this.board;
    puzzle.rows.forEach((wanted, y) => {
      const found = [...grid[y]].filter((sign) => sign === "#").length;
      drawCount(cells[y][puzzle.width], `Row ${y + 1}`, wanted, found);
    });
    puzzle.cols.forEach((wanted, x) => {
      const found = grid.filter((row) => row[x] === "#").length;
      drawCount(cells[puzzle.height][x], `Column ${columnName(x)}`, wanted, found);
    });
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
  cell.title = `${line} has ${found} of ${wanted ?? "a hidden count"}. Fill it with water`;
}

/** @param {Stock} stock @returns {HTMLElement} */
function stockItem({ length, total, placed }) {
  const state = placed > total ? "over" : placed === total ? "met" : "";
  const words =
    placed > total ? `${placed - total} more than ${total}!` : `${total - placed} of ${total} left`;
  return make("li", { class: state }, shipPicture(length), words);
}
