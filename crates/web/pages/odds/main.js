// The Odds page.

import { call, clearErrors, report } from "./api.js";
import { Board, cellName } from "./board.js";
import { control, copies, element, make, tool } from "./dom.js";
import { chosenRules, watchRules } from "./rules.js";

/**
 * @typedef {object} Odds
 * @property {number[][]} probability
 * @property {string | null} best_shot
 * @property {string} basis
 * @property {import("./api.js").Rules} rules
 */

/** @type {Record<string, string>} */
const SIGNS = { miss: "·", hit: "✕", sunk: "#" };
/** @type {Record<string, string>} */
const KEYS = { m: "miss", h: "hit", s: "sunk" };

const KEPT_CHANGES = 200;

/** The shots, and what they were before each change. @typedef {{shots: string[], past: string[][]}} Log */

/** @type {Log & {rules?: Record<string, string>}} */
let game = { shots: [], past: [], ...JSON.parse(sessionStorage.getItem("odds") ?? "{}") };
/** @type {Board | null} */
let board = null;
let shownRules = "";
let queue = Promise.resolve();

/** @param {Odds} odds */
function draw({ probability, best_shot: best, basis, rules }) {
  if (!board || shownRules !== JSON.stringify(rules)) {
    shownRules = JSON.stringify(rules);
    board = new Board(element("board"), rules.width, rules.height, { interactive: true });
    element("board").classList.add("heat");
    const names = new Set(rules.fleet.map((ship) => ship.name));
    const lengths = [...new Set(rules.fleet.map((ship) => `${ship.length}`))];
    control("ship").replaceChildren(
      make("option", { value: "" }, "not announced"),
      ...[...names].map((name) =>
        make("option", { value: `"${name.replaceAll('"', '""')}"` }, name),
      ),
      ...lengths.map((value) => make("option", { value }, `length ${value}`)),
    );
  }
  const shots = new Map(game.shots.map((shot) => [shot.split(" ")[0], shot.split(" ")[1]]));
  const open = probability.flatMap((row, y) => row.filter((_, x) => !shots.has(cellName(x, y))));
  const top = Math.max(1e-9, ...open);
  board.cells.forEach((row, y) =>
    row.forEach((cell, x) => {
      const [name, percent] = [cellName(x, y), 100 * probability[y][x]];
      const shot = shots.get(name);
      if (shot) cell.dataset.shot = shot;
      else delete cell.dataset.shot;
      cell.textContent = shot
        ? SIGNS[shot]
        : percent > 0 && percent < 0.5
          ? "<1"
          : percent.toFixed(0);
      cell.ariaLabel = cell.title = `${name} ${shot ?? `${percent.toFixed(1)}%`}`;
      cell.style.setProperty("--heat", `${percent / 100 / top}`);
      cell.classList.toggle("hot", percent / 100 > 0.6 * top);
      cell.classList.toggle("best", name === best);
    }),
  );
  element("best").textContent = best
    ? `Best shot: ${best} (${(100 * top).toFixed(1)}%)`
    : "Every ship is sunk.";
  element("basis").textContent = `${basis}.`;
  element("shots").replaceChildren(...game.shots.map((shot) => make("li", {}, shot)));
  control("undo").disabled = game.past.length === 0;
  control("clear").disabled = game.shots.length === 0;
}

/**
 * Changes the game, one change at a time, and only if some board still fits.
 * @param {(log: Log) => Log} change
 */
function update(change) {
  const apply = async () => {
    const next = { ...change(game), rules: chosenRules() };
    const odds = await call("heatmap", { ...next.rules, shots: next.shots });
    game = next;
    sessionStorage.setItem("odds", JSON.stringify(game));
    clearErrors();
    draw(odds);
  };
  queue = queue.then(apply).catch(report);
}

/** Changes the shots, so that it can be undone. @param {(shots: string[]) => string[]} change */
function record(change) {
  update(({ shots, past }) => {
    const next = change(shots);
    const same = JSON.stringify(next) === JSON.stringify(shots);
    return { shots: next, past: same ? past : [...past, shots].slice(-KEPT_CHANGES) };
  });
}

/** @param {EventTarget | null} target @param {string} outcome */
function fire(target, outcome) {
  const at = Board.place(target);
  if (!at) return;
  const [name, ship] = [cellName(at.x, at.y), outcome === "miss" ? "" : control("ship").value];
  const shot = `${name} ${outcome} ${ship}`.trim();
  board?.focus(at.x, at.y);
  // Another answer for a cell corrects that shot, which keeps its place in the order.
  const here = (/** @type {string} */ earlier) => earlier.startsWith(`${name} `);
  record((shots) => (shots.some(here) ? shots.map((s) => (here(s) ? shot : s)) : [...shots, shot]));
}

element("board").addEventListener("click", (event) => fire(event.target, tool()));
element("board").addEventListener("keydown", (event) => {
  const outcome = [" ", "Enter"].includes(event.key) ? tool() : KEYS[event.key.toLowerCase()];
  if (!outcome || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  fire(event.target, outcome);
});
element("undo").addEventListener("click", () =>
  update(({ shots, past }) => ({ shots: past.at(-1) ?? shots, past: past.slice(0, -1) })),
);
element("clear").addEventListener("click", () => record(() => []));
copies("copy-shots", () => game.shots.map((shot) => `${shot}\n`).join(""));
const refresh = () => update((log) => log);
watchRules(refresh, game.rules).then(refresh, report);
