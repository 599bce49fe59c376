// The game of the Odds page, as the browser keeps it.
//
// A change is stored as soon as it is made, as pending. It becomes part of the game once the
// server has found that some board still fits. Nothing is held in memory, so all tabs agree.

import { defaultRules } from "../rules.js";
import { load, save } from "../storage.js";

/**
 * @typedef {object} Game
 * @property {Record<string, string>} rules With `announce`.
 * @property {string[]} shots The lines of its log.
 * @property {number} number It goes up with each new game, and each log that is pasted.
 */
/**
 * One of: a shot to record, the cell of a shot to erase, or new rules or shots or both.
 * @typedef {Partial<Game> & {fire?: string, erase?: string}} Change
 */
/** @typedef {{game: Game, past: Game[], pending: Change[]}} Journal */

/** A later layout takes another key, and must carry the game over. */
export const KEY = "fleetgen-odds-2";
/** The first layout, which lasted only as long as its tab. */
const FIRST_KEY = "odds";
const KEPT_CHANGES = 200;

/** @returns {Game} */
const emptyGame = () => ({ rules: { ...defaultRules(), announce: "names" }, shots: [], number: 0 });

/** @param {string} shot @returns {{cell: string, outcome: string}} */
export function readShot(shot) {
  const [cell, outcome] = shot.split(" ");
  return { cell, outcome };
}

/** @returns {Journal} */
export function journal() {
  const stored = load(KEY);
  return stored?.game ? stored : { game: emptyGame(), past: [], pending: [] };
}

/** @param {Game} game @param {Change} change @returns {Game} */
function changed(game, { fire, erase, ...replaced }) {
  if (erase) return { ...game, shots: game.shots.filter((shot) => readShot(shot).cell !== erase) };
  if (replaced.shots) return { ...game, ...replaced, number: game.number + 1 };
  if (!fire) return { ...game, ...replaced };
  // Another answer for a cell corrects that shot, which keeps its place in the order.
  const turn = game.shots.findIndex((shot) => readShot(shot).cell === readShot(fire).cell);
  return { ...game, shots: turn < 0 ? [...game.shots, fire] : game.shots.with(turn, fire) };
}

/** The game after its first pending change, which is the one to check next. @returns {Game} */
export function nextGame() {
  const { game, pending } = journal();
  return pending.slice(0, 1).reduce(changed, game);
}

/** The game as it will be if every pending change is accepted. @returns {Game} */
export function intendedGame() {
  const { game, pending } = journal();
  return pending.reduce(changed, game);
}

/** @param {Change} change */
export function propose(change) {
  const before = journal();
  save(KEY, { ...before, pending: [...before.pending, change] });
}

/**
 * Accepts the first pending change, if there is one, and gives it.
 * @param {string[]} shots The shots after it, as the server writes them.
 * @returns {Change | undefined}
 */
export function accept(shots) {
  const before = journal();
  const [change, ...pending] = before.pending;
  const game = { ...nextGame(), shots };
  // A needless write could cross with a shot from another tab.
  if (!change && JSON.stringify(game) === JSON.stringify(before.game)) return undefined;
  const isStep = change && JSON.stringify(shots) !== JSON.stringify(before.game.shots);
  const earlier = isStep ? [...before.past, before.game].slice(-KEPT_CHANGES) : before.past;
  // Undo takes back shots, so corrected rules hold for the whole of this game's past.
  const past = earlier.map((old) =>
    old.number === game.number ? { ...old, rules: game.rules } : old,
  );
  save(KEY, { game, past, pending });
  return change;
}

/** Drops the first pending change, if there is one, and gives it. @returns {Change | undefined} */
export function reject() {
  const before = journal();
  const [change, ...pending] = before.pending;
  if (change) save(KEY, { ...before, pending });
  return change;
}

/** Takes back the latest change, pending or not. */
export function undo() {
  const { game, past, pending } = journal();
  if (pending.length) save(KEY, { game, past, pending: pending.slice(0, -1) });
  else save(KEY, { game: past.at(-1) ?? game, past: past.slice(0, -1), pending });
}

/** @returns {{rules?: Record<string, string>, shots: string[], past: string[][]} | null} */
function firstLayout() {
  try {
    return JSON.parse(sessionStorage.getItem(FIRST_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Takes up a game that this tab has in the first layout. Undo leads on to any game it replaces. */
export function carryOver() {
  const first = firstLayout();
  if (!first?.shots) return;
  const rules = { ...emptyGame().rules, ...first.rules };
  const { game, past } = journal();
  const replaced = game.shots.length ? [...past, game] : past;
  const number = game.number + 1;
  const carried = {
    game: { rules, shots: first.shots, number },
    past: [...replaced, ...first.past.map((shots) => ({ rules, shots, number }))],
    pending: [],
  };
  if (save(KEY, carried)) sessionStorage.removeItem(FIRST_KEY);
}
