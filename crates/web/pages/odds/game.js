// The one state of the Odds page: the game as the user entered it, whether or not a board fits it.
//
// Each change is stored at once. Nothing is held in memory, so all tabs agree.

import { RULES_KEY, defaultRules } from "../rules.js";
import { load, save } from "../storage.js";

/** @typedef {import("../rules.js").Fields} Fields */
/**
 * @typedef {object} Game
 * @property {Fields} rules With `announce`.
 * @property {string} [prior]
 * @property {string[]} shots The lines of its log, which may be a pasted table.
 * @property {Fields} [table] How to read such a table: `where`, `columns` and `origin`.
 * @property {string[][]} [names] What a pasted log called each cell, before it was rewritten.
 */
/** @typedef {{line: string, cell: string, outcome: string, ship: string}} Shot */
/** A change that the second release stored before it was checked. @typedef {Partial<Game> & {fire?: string, erase?: string}} Pending */

export const KEY = "fleetgen-odds-2";
/** The key of the first release, in the storage that lasts only as long as its tab. */
const FIRST_KEY = "odds";
const KEPT_CHANGES = 200;
const FIRST_RULES = { ...defaultRules(), announce: "" };
/** @type {Game} */
const FIRST_GAME = { rules: { ...FIRST_RULES, ...load(RULES_KEY) }, shots: [] };

/** The game, and the earlier ones that Undo leads to. @returns {{game: Game, past: Game[], pending?: Pending[]}} */
export function stored() {
  const value = load(KEY);
  return value?.game ? value : { game: FIRST_GAME, past: [] };
}

/** @param {Partial<Game>} changes @param {boolean} [joinsLast] Whether one Undo takes back the last change too. */
export function change(changes, joinsLast = false) {
  const { game, past } = stored();
  const next = { ...game, ...changes };
  if (JSON.stringify(next) === JSON.stringify(game)) return;
  save(KEY, { game: next, past: joinsLast ? past : [...past, game].slice(-KEPT_CHANGES) });
}

export function undo() {
  const { past } = stored();
  if (past.length) save(KEY, { game: past.at(-1), past: past.slice(0, -1) });
}

/** Reads a line in the standard spelling. Only the server reads others. @param {string} line @returns {Shot | undefined} */
export function readShot(line) {
  const [, cell, outcome, ship] = /^([A-Z]+\d+) (miss|hit|sunk)\b ?(.*)/.exec(line) ?? [];
  return cell ? { line, cell, outcome, ship } : undefined;
}

/**
 * A log with a new line for a cell. A corrected shot keeps its place in the order.
 * @param {string[]} lines @param {string} cell @param {string} line Empty to erase the shot.
 * @returns {string[]}
 */
export function withShot(lines, cell, line) {
  const turn = lines.findIndex((old) => readShot(old)?.cell === cell);
  return (turn < 0 ? [...lines, line] : lines.with(turn, line)).filter(Boolean);
}

/** Takes up what earlier releases stored. Undo leads back to any game that this replaces. */
export function carryOver() {
  for (const { fire = "", erase, ...others } of stored().pending ?? []) {
    const cell = erase ?? readShot(fire)?.cell;
    change(cell ? { shots: withShot(stored().game.shots, cell, fire) } : others);
  }
  try {
    const first = JSON.parse(sessionStorage.getItem(FIRST_KEY) ?? "null");
    if (!first?.shots) return;
    const rules = { ...FIRST_RULES, ...first.rules };
    for (const shots of [...first.past, first.shots]) change({ rules, shots }, !load(KEY));
    if (localStorage.getItem(KEY)) sessionStorage.removeItem(FIRST_KEY);
  } catch {
    // The browser's storage is turned off, so there is nothing to take up.
  }
}
