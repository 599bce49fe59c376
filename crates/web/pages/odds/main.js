// The Odds page. Each thing that the user does changes the stored game. The form, the log box, the
// board and the odds are all derived from that game.

import { Derived, PAUSE_MILLISECONDS, Refusal } from "../api.js";
import { Board, cellName } from "../board.js";
import { copies } from "../clipboard.js";
import { control, element, ignoreDoubleClicks, reveal, tool } from "../dom.js";
import { clearErrors, report, sentence } from "../errors.js";
import { focusOne, useArrowKeys } from "../focus.js";
import { chosenRules, showFields, valuesOf } from "../rules.js";
import { watch } from "../storage.js";
import { offerAnswers } from "./answers.js";
import { KEY, carryOver, change, readShot, stored, undo, withShot } from "./game.js";
import { chosenCell, draw, focusCell, layOut } from "./view.js";

/** @type {Record<string, string>} */
const KEYS = { m: "miss", h: "hit", s: "sunk", delete: "erase", backspace: "erase" };
const NO_TABLE = { where: "", columns: "", origin: "" };

/** @typedef {{rules: import("../api.js").Rules, shots: string[], sunk: string[], names: string[][] | null}} Log */

/** The rules alone give the board and the fleet, even while the shots are refused. @type {Derived<Log>} */
const emptyGame = new Derived("shots", () => stored().game.rules, show);
/** @type {Derived<Log>} */
const log = new Derived("shots", gameFields, show);
/** @type {Derived<import("./view.js").Odds>} */
const odds = new Derived("heatmap", () => ({ ...gameFields(), prior: stored().game.prior }), show);

let pause = 0;
let hasFailed = false;
/** The field that the user is typing in. One Undo takes back all of that typing. @type {unknown} */
let typedField = null;

/** The game as the API takes it. @returns {object} */
function gameFields() {
  const { rules, shots, table = NO_TABLE } = stored().game;
  const where = table.where.split("\n").filter((line) => line.trim());
  return { ...rules, shots, ...table, where };
}

/** The lines of the log: in the standard spelling once the server has read them. @returns {string[]} */
const lines = () => log.answer?.shots ?? stored().game.shots;
const shots = () => lines().flatMap((line) => readShot(line) ?? []);
/** @param {string} cell */
const shotAt = (cell) => shots().find((shot) => shot.cell === cell);
const ownNames = () => log.answer?.names ?? stored().game.names;

function show() {
  const { game, past } = stored();
  if (emptyGame.answer) layOut(emptyGame.answer.rules);
  const isWaiting = !odds.answer && !hasFailed;
  draw({ shots: shots(), sunk: log.answer?.sunk, names: ownNames(), odds: odds.answer, isWaiting });
  offerAnswers(emptyGame.answer?.rules.fleet ?? [], game.rules.announce, shotAt(chosenCell()));
  element("undo").ariaDisabled = `${past.length === 0}`;
}

/** Draws the whole page from the game, and asks the server. @param {boolean} [isTyping] */
function refresh(isTyping = false) {
  const { rules, shots, table = NO_TABLE, prior = "" } = stored().game;
  showFields({ ...rules, ...table, prior, log: shots.join("\n") });
  clearErrors();
  hasFailed = false;
  element("retry").hidden = true;
  show();
  clearTimeout(pause);
  // Nothing scrolls while the user types.
  if (isTyping) pause = setTimeout(() => askServer().catch(explain), PAUSE_MILLISECONDS);
  else askServer().catch((error) => reveal(explain(error)));
}

async function askServer() {
  for (const question of [emptyGame, log, odds]) {
    if (!(await question.ask())) return;
  }
}

/** Says why there are no odds. @param {unknown} error @returns {HTMLElement} Where it says so. */
function explain(error) {
  hasFailed = true;
  element("retry").hidden = error instanceof Refusal;
  show();
  if (!(error instanceof Refusal && error.field === "shots")) return report(error);
  // The server numbers the lines that it was sent, blank ones too.
  const message = sentence(error).replace(/^Shot /, "Line ");
  report(message, "log");
  return report(`${message}. Correct the shots or the rules, or press Undo or New game.`);
}

/** Replaces the log. The table's settings applied only to the old text. @param {string[]} newLines */
function setShots(newLines) {
  change({ shots: newLines, table: undefined, names: newLines.length ? ownNames() : undefined });
  refresh();
}

/** @param {EventTarget | null} target @param {string} outcome Or `erase`. */
function record(target, outcome) {
  const at = Board.place(target);
  if (!at) return;
  focusCell(at);
  const cell = cellName(at.x, at.y);
  // Repeating a shot only chooses it, so that it keeps its ship.
  if ((shotAt(cell)?.outcome ?? "erase") === outcome) return show();
  if (outcome === "sunk" && stored().game.rules.announce === "hits") {
    return report(`under this Announce, no sinking is told; press H to record a hit at ${cell}`);
  }
  setShots(withShot(lines(), cell, outcome === "erase" ? "" : `${cell} ${outcome}`));
}

/** Stores what a form holds after each edit. @param {string} id @param {() => object} read */
function follow(id, read) {
  element(id).addEventListener("input", (event) => {
    // Only typing gives an `InputEvent`. A menu gives a plain one.
    const isTyping = event instanceof InputEvent;
    const continuesTyping = isTyping && event.target === typedField;
    change(read(), continuesTyping && event.inputType !== "insertFromPaste");
    typedField = isTyping ? event.target : null;
    refresh(isTyping);
  });
  element(id).addEventListener("focusout", () => (typedField = null));
}

const formRules = () => ({ ...chosenRules(), ...valuesOf(["announce"]) });
follow("rules", () => ({ rules: formRules(), prior: control("prior").value }));
follow("log", () => ({ shots: control("log").value.split("\n"), names: undefined }));
follow("table", () => ({ table: valuesOf(Object.keys(NO_TABLE)) }));
element("editor").addEventListener("submit", (event) => {
  event.preventDefault();
  refresh();
  reveal(element("stage"));
});
element("board").addEventListener("click", (event) => {
  // A message may scroll the page between the two clicks of a double click.
  if (event.detail < 2 || event.pointerType === "touch") record(event.target, tool());
});
element("board").addEventListener("keydown", (event) => {
  const outcome = [" ", "Enter"].includes(event.key) ? tool() : KEYS[event.key.toLowerCase()];
  if (!outcome || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  record(event.target, outcome);
});
element("board").addEventListener("focusin", show);
element("ship").addEventListener("change", () => {
  const cell = chosenCell();
  const line = `${cell} ${shotAt(cell)?.outcome} ${control("ship").value}`;
  setShots(withShot(lines(), cell, line.trim()));
});
element("shots").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const turn = shots().findIndex(({ cell }) => cell === target.value);
  setShots(withShot(lines(), target.value, ""));
  const buttons = [...element("shots").querySelectorAll("button")];
  if (buttons.length) focusOne(buttons, buttons[Math.min(turn, buttons.length - 1)]);
  else focusCell();
});
useArrowKeys(element("shots"));
ignoreDoubleClicks("shots");
element("undo").addEventListener("click", () => {
  undo();
  refresh();
});
element("clear").addEventListener("click", () => setShots([]));
element("retry").addEventListener("click", () => {
  focusCell();
  refresh();
});
copies("copy-shots", () => {
  if (!shots().length) throw new Error("there are no shots to copy; record one first");
  return `${lines().join("\n")}\n`;
});
watch(KEY, () => refresh());
carryOver();
refresh();
