// The Odds page: what the user does, and having the server check it.

import { Derived, Refusal } from "../api.js";
import { Board, cellName } from "../board.js";
import { copies } from "../clipboard.js";
import { button, control, element, make, reveal, tool } from "../dom.js";
import { clearErrors, report, sentence } from "../errors.js";
import { chosenRules, showFields, valuesOf } from "../rules.js";
import { watch } from "../storage.js";
import { forgetShip, offerAnswers, takeShot } from "./answers.js";
import * as games from "./journal.js";
import { draw, dropDraft, focusCell, layOut, logText } from "./view.js";

/** @typedef {import("./journal.js").Game} Game */
/** @typedef {import("./journal.js").Change} Change */

/** @type {Record<string, string>} */
const KEYS = { m: "miss", h: "hit", s: "sunk", delete: "erase", backspace: "erase" };

/** @param {Game} game @returns {object} */
const fieldsOf = ({ rules, shots }) => ({ ...rules, shots });

/** @type {Derived<{rules: import("../api.js").Rules, shots: string[], sunk: string[]}>} */
const check = new Derived("shots", () => fieldsOf(games.nextGame()), show);
/** @type {Derived<import("./view.js").Odds>} */
const odds = new Derived("heatmap", () => fieldsOf(games.journal().game), show);

/** The game that the server checked last, as JSON, and its cells of sunk ships. */
let checked = { game: "", sunk: /** @type {string[]} */ ([]) };
let isChecking = false;

function show() {
  const { game, past, pending } = games.journal();
  const isChecked = checked.game === JSON.stringify(game);
  // A pasted log has no lines to draw until the server has read it.
  const hasRawLog = pending.some((change) => change.shots?.length);
  draw({
    shots: hasRawLog ? game.shots : games.intendedGame().shots,
    accepted: game.shots,
    sunk: isChecked ? checked.sunk : [],
    odds: isSettled() ? odds.answer : undefined,
    isWaiting: (odds.isWaiting || !isSettled()) && element("retry").hidden,
  });
  control("undo").disabled = past.length + pending.length === 0;
}

/** Has the server check the first pending change, or with none the game itself. */
async function checkNext() {
  try {
    const { rules, shots, sunk } = await check.settle();
    const change = games.accept(shots);
    const { game } = games.journal();
    checked = { game: JSON.stringify(game), sunk };
    layOut(rules);
    offerAnswers(rules.fleet, game.rules.announce);
    if (change?.rules) element("offer").replaceChildren();
    if (change?.shots && !change.rules) dropDraft();
  } catch (error) {
    // Any other failure leaves the change pending, for another try.
    const change = error instanceof Refusal && games.reject();
    if (!change) throw error;
    explainRefusal(error, change);
  }
}

/** Whether the server has checked the game as it stands, with nothing pending. @returns {boolean} */
function isSettled() {
  const { game, pending } = games.journal();
  return pending.length === 0 && checked.game === JSON.stringify(game);
}

/** Checks the pending changes in their order, and then asks for the odds. */
async function catchUp() {
  check.expire();
  // A loop that is running already takes up whatever has changed.
  if (isChecking) return;
  isChecking = true;
  try {
    while (!isSettled()) await checkNext();
  } finally {
    isChecking = false;
  }
  await odds.ask();
}

/** @param {Refusal} refusal @param {Change} change */
function explainRefusal(refusal, change) {
  if (change.rules && refusal.field === "shots") {
    offerNewGame();
  } else if (change.rules) {
    reveal(report(refusal, "rules"));
  } else if (change.shots) {
    // The server numbers the lines that it was sent, blank ones too.
    reveal(report(refusal.message.replace(/^shot /, "line "), "log"));
  } else if (change.erase) {
    const advice = `a later shot rests on ${change.erase}, so correct both in the shot log`;
    reveal(report(`${advice}. Without it, at ${refusal.message}`));
  } else {
    reveal(report(`${change.fire} was not recorded. ${sentence(refusal)}`));
  }
}

function offerNewGame() {
  element("offer").replaceChildren(
    make("p", {}, "The shots so far do not fit these rules."),
    button("Start a new game with these rules", startNewGame),
    button("Keep the game and its rules", refresh),
  );
  reveal(element("offer"));
}

/** Brings the whole page into line with the journal. */
function refresh() {
  clearErrors();
  element("offer").replaceChildren();
  showFields(games.intendedGame().rules);
  element("retry").hidden = true;
  catchUp().catch(offerRetry).then(show);
  show();
}

/** @param {unknown} error */
function offerRetry(error) {
  report(error);
  element("retry").hidden = false;
}

/** @param {Change} change */
function propose(change) {
  games.propose(change);
  refresh();
}

/** @returns {Game["rules"]} */
const formRules = () => ({ ...chosenRules(), ...valuesOf(["announce"]) });

function startNewGame() {
  forgetShip();
  propose({ rules: formRules(), shots: [] });
}

/** @param {EventTarget | null} target @param {string} outcome Or `erase`. */
function record(target, outcome) {
  const at = Board.place(target);
  if (!at) return;
  focusCell(at);
  const cell = cellName(at.x, at.y);
  const { announce } = games.intendedGame().rules;
  propose(outcome === "erase" ? { erase: cell } : { fire: takeShot(cell, outcome, announce) });
}

element("board").addEventListener("click", (event) => record(event.target, tool()));
element("board").addEventListener("keydown", (event) => {
  const outcome = [" ", "Enter"].includes(event.key) ? tool() : KEYS[event.key.toLowerCase()];
  if (!outcome || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  record(event.target, outcome);
});
element("shots").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) propose({ erase: target.dataset.cell });
});
element("rules").addEventListener("change", ({ target }) => {
  const isCustomChosen = target === element("preset") && !control("preset").value;
  if (!isCustomChosen) propose({ rules: formRules() });
});
element("editor").addEventListener("submit", (event) => {
  event.preventDefault();
  propose({ shots: control("log").value.split("\n") });
});
element("undo").addEventListener("click", () => {
  games.undo();
  refresh();
});
element("clear").addEventListener("click", startNewGame);
element("retry").addEventListener("click", refresh);
copies("copy-shots", () => {
  const { shots } = games.intendedGame();
  if (!shots.length) throw new Error("there are no shots to copy; record one first");
  return logText(shots);
});
// The tab that makes a change also checks it, so that a refusal shows there.
watch(games.KEY, () => (games.journal().pending.length ? show() : refresh()));
// That tab may have been closed before it did.
addEventListener("focus", () => isChecking || isSettled() || refresh());
games.carryOver();
refresh();
