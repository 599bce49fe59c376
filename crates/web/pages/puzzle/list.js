// The list of saved games, as links that take them up again.

import { element, make } from "../dom.js";
import { codeOf, loadClock, savedGames, standing } from "./saved.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

/** @param {string} currentCode The game that is on the board. */
export function listGames(currentCode) {
  const item = (/** @type {import("./saved.js").Saved} */ game) => {
    const code = codeOf(game);
    const title = `${game.puzzle.width}×${game.puzzle.height}, ${game.difficulty}`;
    const link = make("a", { href: `#${code}` }, title);
    if (code === currentCode) link.ariaCurrent = "true";
    const when = WHEN.format(loadClock(code).playedAt);
    const note = code === currentCode ? "on the board" : `${standing(game)}, ${when}`;
    return make("li", {}, link, " ", make("span", { class: "caption" }, note));
  };
  element("games").replaceChildren(...savedGames().map(item));
}
