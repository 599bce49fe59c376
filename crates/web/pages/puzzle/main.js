// The Puzzle page: which game is on, and the buttons around the board.

import { call, latest, report } from "../api.js";
import { control, copies, element, make } from "../dom.js";
import { Game } from "./game.js";
import { check, hint, peek } from "./help.js";
import { listen } from "./input.js";
import { View, clock } from "./view.js";

/** @type {View | null} */
let view = null;

/** @param {Game} game */
function show(game) {
  view = new View(game);
  listen(view);
  history.replaceState(null, "", `#${game.code}`);
  view.change(() => {});
}

const create = latest(async (signal) => {
  const wanted = { size: control("size").value, difficulty: control("difficulty").value };
  show(new Game(await call("puzzle/new", wanted, signal)));
});

/** @param {string} text */
async function open(text) {
  show(new Game(await call("puzzle/read", { text })));
}

/** Opens the puzzle of the address, or else the latest game, or else a new one. */
async function start() {
  const [code, game] = [location.hash.slice(1), Game.latest()];
  if (code && code !== game?.code) {
    try {
      return await open(code);
    } catch (error) {
      await (game ? show(game) : create());
      return view?.later(() =>
        report(new Error(`this link does not open: ${error instanceof Error && error.message}`)),
      );
    }
  }
  return game ? show(game) : create();
}

/** @type {Record<string, (view: View) => void>} */
const ACTIONS = {
  hint,
  check,
  peek,
  undo: (view) => view.change(() => view.game.go(view.game.saved.at - 1)),
  redo: (view) => view.change(() => view.game.go(view.game.saved.at + 1)),
  restart: (view) => view.change(() => view.game.restart()),
  shade: (view) => view.draw(),
  print: () => print(),
};
for (const [id, action] of Object.entries(ACTIONS)) {
  element(id).addEventListener("click", () => view && action(view));
}

document.addEventListener("keydown", (event) => {
  const typing =
    event.target instanceof Element && event.target.matches("select, input:not([type])");
  const plain = !event.ctrlKey && !event.metaKey;
  const name = { z: event.shiftKey ? "redo" : "undo", y: "redo", h: plain ? "hint" : "" }[
    event.key.toLowerCase()
  ];
  if (!view || !name || typing || event.altKey) return;
  event.preventDefault();
  ACTIONS[name](view);
});

element("new").addEventListener("submit", (event) => {
  event.preventDefault();
  create().then(() => scrollTo(0, 0));
});
element("open").addEventListener("submit", (event) => {
  event.preventDefault();
  open(control("text").value).then(() => scrollTo(0, 0), report);
});
addEventListener("hashchange", start);
copies("share", () => location.href);

setInterval(() => {
  if (!view || view.solved || document.hidden) return;
  element("timer").textContent = clock(++view.game.saved.seconds);
  view.game.save();
}, 1000);

for (let side = 6; side <= 15; side++) {
  control("size").append(make("option", { value: `${side}` }, `${side}×${side}`));
}
control("size").value = "10";
start();
