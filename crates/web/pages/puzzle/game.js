// A game in progress: its puzzle, its history and its clock, kept in the browser's storage.

/**
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {number} height
 * @property {(number | null)[]} rows
 * @property {(number | null)[]} cols
 * @property {[number, number, string][]} hints
 */
/** Rows of `#` for ship, `.` for water and `?` for unknown. @typedef {string[]} Grid */
/** @typedef {{puzzle: Puzzle, url: string, difficulty: string, grid: Grid}} Opening */
/** The place in the history of the latest restart, and the time before it. @typedef {{at: number, seconds: number}} Restart */
/** @typedef {Opening & {history: Grid[], at: number, seconds: number, peeks: number, restart?: Restart}} Saved */

/** A later layout takes another key, and must carry the games over. */
const KEY = "fleetgen-puzzles-1";
const KEPT_GAMES = 8;
const KEPT_MOVES = 500;

/** The latest games first. @returns {Saved[]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(
      (/** @type {Saved} */ game) => game.history[game.at],
    );
  } catch {
    return [];
  }
}

export class Game {
  /** Starts a puzzle, or takes it up where it was left. @param {Opening} opening */
  constructor(opening) {
    const fresh = { ...opening, history: [opening.grid], at: 0, seconds: 0, peeks: 0 };
    /** @type {Saved} */
    this.saved = stored().find((game) => game.url === opening.url) ?? fresh;
    this.puzzle = this.saved.puzzle;
    this.save();
  }

  /** The game that was played last. @returns {Game | null} */
  static latest() {
    const [saved] = stored();
    return saved ? new Game(saved) : null;
  }

  save() {
    const games = [this.saved, ...stored().filter((game) => game.url !== this.saved.url)];
    try {
      localStorage.setItem(KEY, JSON.stringify(games.slice(0, KEPT_GAMES)));
    } catch {
      // Without storage the game still plays; it just does not survive a reload.
    }
  }

  /** @returns {Grid} */
  get grid() {
    return this.saved.history[this.saved.at];
  }

  /** The part of the address that names this puzzle. @returns {string} */
  get code() {
    return this.saved.url.slice(this.saved.url.indexOf("?") + 1);
  }

  /** @param {number} x @param {number} y @returns {boolean} */
  isGiven(x, y) {
    return this.saved.grid[y][x] !== "?";
  }

  /** The grid with some cells marked. @param {[number, number, string][]} marks As x, y and sign. */
  marked(marks) {
    const rows = this.grid.map((row) => [...row]);
    marks.filter(([x, y]) => !this.isGiven(x, y)).forEach(([x, y, sign]) => (rows[y][x] = sign));
    return rows.map((row) => row.join(""));
  }

  /** Makes a move, which can be undone. @param {Grid} grid */
  push(grid) {
    if (grid.join() === this.grid.join()) return;
    this.saved.history = [...this.saved.history.slice(0, this.saved.at + 1), grid];
    // The first grid stays, so that there is always a correct one to return to.
    this.saved.history.splice(1, Math.max(0, this.saved.history.length - KEPT_MOVES));
    this.go(this.saved.history.length - 1);
  }

  /** Empties the grid and the clock. Undoing that brings both back. */
  restart() {
    this.push(this.saved.grid);
    this.saved.restart = { at: this.saved.at, seconds: this.saved.seconds };
    this.saved.seconds = 0;
    this.save();
  }

  /** Goes to a place in the history. @param {number} at */
  go(at) {
    this.saved.at = Math.max(0, Math.min(at, this.saved.history.length - 1));
    if (this.saved.restart && this.saved.at < this.saved.restart.at) {
      this.saved.seconds += this.saved.restart.seconds;
      delete this.saved.restart;
    }
    this.save();
  }
}
