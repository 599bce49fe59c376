// The games that the browser keeps.
//
// Each game has a key of its own, and its clock has another. So a tab in which only the clock runs
// never writes over the moves of another tab.

import { forget, keysStarting, load, save } from "../storage.js";

/**
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {number} height
 * @property {number[]} fleet
 * @property {(number | null)[]} rows
 * @property {(number | null)[]} cols
 */
/**
 * Rows of `#` for ship, `?` for unknown, `.` for water that the player marked, and `~` for water
 * that came with a whole ship.
 * @typedef {string[]} Grid
 */
/** @typedef {{puzzle: Puzzle, url: string, difficulty: string, grid: Grid}} Opening */
/**
 * One place in a game's history. Its times are readings of the game's clock.
 * @typedef {object} Moment
 * @property {Grid} grid
 * @property {number} startedAt The reading at the latest restart.
 * @property {number} [movedAt] The reading at the move that made this grid.
 * @property {number} [solvedAt]
 */
/** @typedef {Opening & {history: Moment[], at: number}} Saved */
/**
 * @typedef {object} Clock
 * @property {number} seconds All the time played. A restart does not reset it.
 * @property {number} playedAt When it last ran, in milliseconds since 1970.
 * @property {number} peeks
 */

/** A later layout takes other keys, and must carry the games over. */
export const GAME_KEY = "fleetgen-puzzle-2:";
export const CLOCK_KEY = "fleetgen-clock-2:";
/** The first layout had one list of all the games. */
const FIRST_KEY = "fleetgen-puzzles-1";

/** Past this many games, those with no moves are forgotten. */
const KEPT_GAMES = 8;

/** The part of a puzzle's address that names it. @param {{url: string}} opening @returns {string} */
export const codeOf = ({ url }) => url.slice(url.indexOf("?") + 1);

/** @param {string} code @returns {Saved | null} */
export function loadGame(code) {
  const saved = load(GAME_KEY + code);
  return saved?.history?.[saved.at]?.grid ? saved : null;
}

/** @param {string} code @returns {Clock} */
export function loadClock(code) {
  return { seconds: 0, playedAt: 0, peeks: 0, ...load(CLOCK_KEY + code) };
}

/** The games, with the one played last first. @returns {Saved[]} */
export function savedGames() {
  const games = keysStarting(GAME_KEY).flatMap((key) => loadGame(key.slice(GAME_KEY.length)) ?? []);
  const playedAt = (/** @type {Saved} */ game) => loadClock(codeOf(game)).playedAt;
  return games.sort((first, second) => playedAt(second) - playedAt(first));
}

/** The minutes and seconds since the latest restart, or up to the solution. @param {Saved} game @returns {string} */
export function timePlayed(game) {
  const { startedAt, solvedAt = loadClock(codeOf(game)).seconds } = game.history[game.at];
  const seconds = Math.max(0, Math.round(solvedAt - startedAt));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {Saved} game @returns {boolean} */
export const isStarted = (game) => game.history.length > 1;

/** @param {Saved} game */
export function deleteGame(game) {
  forget(GAME_KEY + codeOf(game));
  forget(CLOCK_KEY + codeOf(game));
}

/** Makes room for a new game. Only the user deletes a game that has moves. */
export function makeRoom() {
  const older = savedGames().slice(KEPT_GAMES - 1);
  older.filter((game) => !isStarted(game)).forEach(deleteGame);
}

/**
 * A game of the first layout. Its `seconds` count from its latest restart, and `restart` has the
 * place of that in the history, with the time before it.
 * @typedef {object} FirstOwn
 * @property {Grid[]} history
 * @property {number} at
 * @property {number} seconds
 * @property {number} peeks
 * @property {{at: number, seconds: number}} [restart]
 */

/** @param {Opening & FirstOwn} first @param {number} playedAt @returns {boolean} Whether it is safe. */
function carryGameOver({ history, seconds, peeks, restart, ...others }, playedAt) {
  const code = codeOf(others);
  // A tab that is still on the first layout may have saved this game again. The longer one wins.
  if ((loadGame(code)?.history.length ?? 0) > history.length) return true;
  const moments = history.map((grid, at) => ({
    grid,
    startedAt: restart && at >= restart.at ? restart.seconds : 0,
  }));
  const clock = { seconds: seconds + (restart?.seconds ?? 0), playedAt, peeks };
  const isClockSaved = save(CLOCK_KEY + code, clock);
  return save(GAME_KEY + code, { ...others, history: moments }) && isClockSaved;
}

/** Moves the games of the first layout to this one, in their order. */
export function carryOver() {
  const games = load(FIRST_KEY);
  if (!Array.isArray(games)) return;
  const now = Date.now();
  const whole = games.filter((game) => game?.url && game.history?.[game.at]);
  const carried = whole.map((game, age) => carryGameOver(game, now - 1 - age));
  if (carried.every(Boolean)) forget(FIRST_KEY);
}
