// The list of saved games, each with a link that opens it and a button that deletes it.

import { button, element, make } from "../dom.js";
import {
  codeOf,
  deleteGame,
  isStarted,
  loadClock,
  loadGame,
  savedGames,
  timePlayed,
} from "./saved.js";

/** @typedef {import("./saved.js").Saved} Saved */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

/** @param {Saved} game @returns {string} */
function progress(game) {
  const { grid, solvedAt } = game.history[game.at];
  if (solvedAt !== undefined) return `solved in ${timePlayed(game)}`;
  if (!isStarted(game)) return "not started";
  const marked = [...grid.join("")].filter((sign) => sign === "#").length;
  const total = game.puzzle.fleet.reduce((sum, length) => sum + length);
  return `${marked} of ${total} ship cells in ${timePlayed(game)}`;
}

/** @param {string} currentCode The game that is on the board. @param {() => void} deleted Called after a deletion. */
export function listGames(currentCode, deleted) {
  const item = (/** @type {Saved} */ game) => {
    const code = codeOf(game);
    const title = `${game.puzzle.width}×${game.puzzle.height}, ${game.difficulty}`;
    const link = make("a", { href: `#${code}`, "aria-current": `${code === currentCode}` }, title);
    const when = WHEN.format(loadClock(code).playedAt);
    const note = code === currentCode ? "on the board" : `${progress(game)}, ${when}`;
    const deleter = button("Delete", () => {
      // The game may have gained moves since the list was drawn.
      const latest = loadGame(code) ?? game;
      if (isStarted(latest) && !confirm(`Delete the game ${title}, ${progress(latest)}?`)) return;
      deleteGame(game);
      element("games-heading").focus();
      deleted();
    });
    return make("li", {}, link, deleter, make("span", { class: "caption" }, note));
  };
  element("games").replaceChildren(...savedGames().map(item));
}
