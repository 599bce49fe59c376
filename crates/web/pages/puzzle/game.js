// A game in progress: its puzzle, its history and its clock. Every change is saved at once.

import { save } from "../storage.js";
import { CLOCK_KEY, GAME_KEY, codeOf, loadClock, loadGame, makeRoom } from "./saved.js";

/** @typedef {import("./saved.js").Grid} Grid */
/** @typedef {import("./saved.js").Moment} Moment */
/** @typedef {import("./saved.js").Saved} Saved */
/** A sign for a cell. @typedef {{x: number, y: number, sign: string}} Mark */

const KEPT_MOVES = 500;
/** A longer gap between two ticks of the clock was a pause, and counts as one second. */
const LONGEST_TICK_MILLISECONDS = 2500;

/** A grid as the API takes it, with one sign for water. @param {Grid} grid @returns {Grid} */
export const plain = (grid) => grid.map((row) => row.replaceAll("~", "."));

/** @param {Grid} first @param {Grid} second @returns {boolean} */
const looksSame = (first, second) => plain(first).join() === plain(second).join();

export class Game {
  /** Starts a puzzle, or takes it up where it was left. @param {import("./saved.js").Opening} opening */
  constructor(opening) {
    this.code = codeOf(opening);
    const kept = loadGame(this.code);
    /** It is replaced and never changed, so an earlier value is a snapshot. @type {Saved} */
    this.saved = kept ?? { ...opening, history: [{ grid: opening.grid, startedAt: 0 }], at: 0 };
    this.puzzle = this.saved.puzzle;
    if (!kept) {
      makeRoom();
      this.restore(this.saved);
    }
    this.#setClock({ playedAt: Date.now() });
  }

  /** Takes up what another tab has played. */
  reload() {
    this.saved = loadGame(this.code) ?? this.saved;
  }

  /** @param {Saved} saved */
  restore(saved) {
    this.saved = saved;
    save(GAME_KEY + this.code, saved);
  }

  /** @returns {Moment} */
  get #moment() {
    return this.saved.history[this.saved.at];
  }

  /** @returns {Grid} */
  get grid() {
    return this.#moment.grid;
  }

  /** @returns {boolean} */
  get isSolved() {
    return this.#moment.solvedAt !== undefined;
  }

  /** @returns {import("./saved.js").Clock} */
  get clock() {
    return loadClock(this.code);
  }

  /** @param {number} x @param {number} y @returns {boolean} */
  isGiven(x, y) {
    return this.saved.grid[y][x] !== "?";
  }

  /** Makes a move, which can be undone. A solved game takes no more marks. @param {Mark[]} marks */
  mark(marks) {
    if (this.isSolved) return;
    const rows = this.grid.map((row) => [...row]);
    for (const { x, y, sign } of marks) {
      if (!this.isGiven(x, y)) rows[y][x] = sign;
    }
    const moment = { ...this.#moment, grid: rows.map((row) => row.join("")) };
    if (looksSame(moment.grid, this.grid)) this.#amend(moment);
    else this.#push({ ...moment, movedAt: this.clock.seconds });
  }

  /** Empties the grid and the clock. Undoing that brings both back. */
  restart() {
    const { grid, history, at } = this.saved;
    const moment = { grid, startedAt: this.clock.seconds };
    const hasJustRestarted = at > 0 && history[at - 1].startedAt !== this.#moment.startedAt;
    if (hasJustRestarted) this.#amend(moment);
    else this.#push(moment);
  }

  /** Goes to a place in the history. @param {number} at */
  go(at) {
    if (this.saved.history[at]) this.restore({ ...this.saved, at });
  }

  /** Stops the clock at the time of the last move, however late the server found it right. */
  finish() {
    const solvedAt = this.#moment.movedAt ?? this.clock.seconds;
    if (!this.isSolved) this.#amend({ ...this.#moment, solvedAt });
  }

  /** Adds the time since any tab last did, so that two tabs do not make the clock run faster. */
  tick() {
    const { seconds, playedAt } = this.clock;
    const now = Date.now();
    const gap = Math.max(0, now - playedAt);
    const played = gap > LONGEST_TICK_MILLISECONDS ? 1 : gap / 1000;
    this.#setClock({ seconds: seconds + played, playedAt: now });
  }

  countPeek() {
    this.#setClock({ peeks: this.clock.peeks + 1 });
  }

  /** @param {Partial<import("./saved.js").Clock>} change */
  #setClock(change) {
    save(CLOCK_KEY + this.code, { ...this.clock, ...change });
  }

  /** @param {Moment} moment */
  #push(moment) {
    const history = [...this.saved.history.slice(0, this.saved.at + 1), moment];
    // The first grid stays, so that there is always a correct one to return to.
    history.splice(1, Math.max(0, history.length - KEPT_MOVES));
    this.restore({ ...this.saved, history, at: history.length - 1 });
  }

  /** Replaces the present moment, with no step to undo. @param {Moment} moment */
  #amend(moment) {
    this.restore({ ...this.saved, history: this.saved.history.with(this.saved.at, moment) });
  }
}
