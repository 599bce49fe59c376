// Hints, the check, and the peek.

import { button, make } from "../dom.js";
import { plain } from "./game.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {{text: string, cells: [number, number, string][], trial: Step[]}} Step */

/** @param {Step[]} steps @returns {HTMLElement} */
function trialList(steps) {
  const item = (/** @type {Step} */ step) =>
    make("li", {}, step.text, step.trial.length ? trialList(step.trial) : "");
  return make("ol", {}, ...steps.map(item));
}

/** Says whether the marks are right, and offers the way back. @param {View} view @param {number[][]} cells To point at. */
async function verdict(view, cells) {
  const { game } = view;
  const history = game.saved.history.slice(0, game.saved.at + 1).map(({ grid }) => plain(grid));
  const { mistake_count: mistakes, last_correct: correct } = await view.ask("check", { history });
  const wrong = `✕ ${mistakes === 1 ? "One cell is" : `${mistakes} cells are`} marked wrongly.`;
  const back = button("Return to before the first mistake", () =>
    view.change(() => game.go(correct)),
  );
  view.advise(
    mistakes ? [make("p", {}, wrong), back] : [make("p", {}, "✓ Everything is correct so far.")],
    cells,
    "wrong",
  );
}

/** @param {View} view */
export function check(view) {
  view.later(() => verdict(view, []));
}

/** @param {View} view */
export function hint(view) {
  view.later(async () => {
    /** @type {{step: Step | null, mistakes: number[][]}} */
    const { step, mistakes } = await view.ask("hint");
    if (!step || view.game.isSolved) return verdict(view, mistakes);
    const marks = step.cells.map(([y, x, mark]) => ({ x, y, sign: mark === "ship" ? "#" : "." }));
    const apply = button("Mark these cells", () => view.change(() => view.game.mark(marks)));
    const why = step.trial.length
      ? [make("details", {}, make("summary", {}, "Follow it through"), trialList(step.trial))]
      : [];
    view.advise(
      [make("p", {}, step.text), ...why, apply],
      marks.map(({ x, y }) => [y, x]),
    );
  });
}

/** Shows the solution, for a second longer each time. @param {View} view */
export function peek(view) {
  view.later(async () => {
    const solution = await view.ask("solution");
    view.game.countPeek();
    view.peek(solution);
    setTimeout(() => view.peek(null), 1000 * view.game.clock.peeks);
  });
}
