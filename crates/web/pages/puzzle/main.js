// The Puzzle page: which game is on, and the buttons around the board.

import { call } from "../api.js";
import { copies } from "../clipboard.js";
import { control, element, ignoreDoubleClicks, make, reveal } from "../dom.js";
import { clearErrors, report, sentence } from "../errors.js";
import { useArrowKeys } from "../focus.js";
import { remember, watch } from "../storage.js";
import { Game } from "./game.js";
import { check, hint, peek } from "./help.js";
import { listen } from "./input.js";
import { listGames } from "./list.js";
import { GAME_KEY, carryOver, codeOf, loadGame, savedGames } from "./saved.js";
import { View } from "./view.js";

/** @typedef {import("./saved.js").Opening} Opening */

/** @type {View | null} */
let view = null;
/** The request for the puzzle that was asked for last. */
let fetching = new AbortController();

/** @param {Opening} opening */
function show(opening) {
  fetching.abort();
  view?.close();
  view = new View(new Game(opening));
  listen(view);
  listGames(view.game.code, afterDeletion);
  history.replaceState(null, "", `#${view.game.code}`);
}

/** If the game on the board was deleted, the latest other game takes its place. */
function afterDeletion() {
  if (view && loadGame(view.game.code)) listGames(view.game.code, afterDeletion);
  else openCode("").catch(report);
}

/**
 * Gets a puzzle, and says meanwhile that it is waiting. It gives nothing if another is chosen first.
 * @param {string} route @param {object} fields @param {string} statusId
 * @returns {Promise<Opening | undefined>}
 */
async function fetchPuzzle(route, fields, statusId) {
  fetching.abort();
  fetching = new AbortController();
  const { signal } = fetching;
  const status = make("span", {}, "Preparing the puzzle…");
  element(statusId).replaceChildren(status);
  try {
    return await call(route, fields, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    status.remove();
  }
}

function fetchNew() {
  const fields = { size: control("size").value, difficulty: control("difficulty").value };
  return fetchPuzzle("puzzle/new", fields, "new-status");
}

/** Opens the game of a code, or with no code the latest game, or else a new one. @param {string} code */
async function openCode(code) {
  const saved = code ? loadGame(code) : savedGames()[0];
  const fetchOne = () =>
    code ? fetchPuzzle("puzzle/read", { text: code }, "new-status") : fetchNew();
  const opening = saved ?? (await fetchOne());
  if (opening) show(opening);
}

async function openAddress() {
  const code = location.hash.slice(1);
  try {
    await openCode(code);
    scrollTo(0, 0);
  } catch (error) {
    if (code) await openCode("").catch(report);
    reveal(report(code ? `this link does not open. ${sentence(error)}` : error));
  }
}

/**
 * Makes a form open a puzzle. Back then leads to the game before.
 * @param {string} id @param {string} errorPlace @param {() => Promise<Opening | undefined>} fetchOne
 */
function opensPuzzle(id, errorPlace, fetchOne) {
  element(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    clearErrors();
    try {
      const opening = await fetchOne();
      if (!opening) return;
      history.pushState(null, "", `#${codeOf(opening)}`);
      show(opening);
      scrollTo(0, 0);
    } catch (error) {
      reveal(report(error, errorPlace));
    }
  });
}

/** @type {Record<string, (view: View) => void>} */
const ACTIONS = {
  hint,
  check,
  peek,
  undo: (view) => view.change(() => view.game.go(view.game.saved.at - 1)),
  redo: (view) => view.change(() => view.game.go(view.game.saved.at + 1)),
  restart: (view) => view.change(() => view.game.restart()),
  print: () => print(),
};
for (const [id, action] of Object.entries(ACTIONS)) {
  element(id).addEventListener("click", () => view && action(view));
}

document.addEventListener("keydown", (event) => {
  const typing =
    event.target instanceof Element && event.target.matches("select, textarea, input:not([type])");
  const isShortcut = event.ctrlKey || event.metaKey;
  const names = { z: event.shiftKey ? "redo" : "undo", y: "redo", h: isShortcut ? "" : "hint" };
  const name = /** @type {Record<string, string>} */ (names)[event.key.toLowerCase()];
  if (!view || !name || typing || event.altKey) return;
  event.preventDefault();
  ACTIONS[name](view);
});

opensPuzzle("new", "new", fetchNew);
opensPuzzle("open", "text", () =>
  fetchPuzzle("puzzle/read", { text: control("text").value }, "text-status"),
);
element("text").addEventListener("keydown", (event) => {
  // Enter starts the next row of a typed puzzle, but an address has no more lines to come.
  const isAddress = /^\s*https?:\S+$/.test(control("text").value);
  if (event.key !== "Enter" || !(isAddress || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  control("text").form?.requestSubmit();
});
element("shade").addEventListener("change", () => view?.draw());
addEventListener("hashchange", openAddress);
copies("share", () => location.href);
watch(GAME_KEY, (key) => {
  if (!view) return;
  listGames(view.game.code, afterDeletion);
  // The change is made already, so that this only draws it.
  if (key === GAME_KEY + view.game.code) view.change(() => {});
});
setInterval(() => document.hidden || view?.tick(), 1000);

["size", "difficulty", "shade"].forEach(remember);
["new-button", "open-button", "games"].forEach(ignoreDoubleClicks);
useArrowKeys(element("menu"));
carryOver();
openAddress();
