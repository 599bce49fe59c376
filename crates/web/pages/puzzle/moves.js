// The moves of a game, whichever way they are asked for.
//
// Marking cells and placing whole ships change the same grid, so they never disagree: a placed
// ship is just its cells and the water around it, and marked cells that close up count as a ship.

import { plain } from "./game.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Mark} Mark */
/** @typedef {import("../board.js").Cell} Cell */

/** @param {string[]} grid @returns {Mark[]} */
function marksOf(grid) {
  return grid.flatMap((row, y) => [...row].map((sign, x) => ({ x, y, sign })));
}

/** The sign to put on a cell: this one, or unknown if it has it. @param {Game} game @param {Mark} mark @returns {string} */
export function toggled(game, { x, y, sign }) {
  return plain(game.grid)[y][x] === sign && !game.isGiven(x, y) ? "?" : sign;
}

/** Marks a cell, or unmarks it if it has that mark. @param {View} view @param {Mark} mark */
export function toggle(view, mark) {
  view.change(() => view.game.mark([{ ...mark, sign: toggled(view.game, mark) }]));
}

/** Puts a sign on each cell in the line of a count, but for its ship cells. @param {View} view @param {Cell} count @param {string} sign */
export function markLine(view, count, sign) {
  const isRow = count.x === view.board.width;
  view.change(() => {
    const line = marksOf(view.game.grid).filter(({ x, y }) =>
      isRow ? y === count.y : x === count.x,
    );
    const open = line.filter((mark) => mark.sign !== "#");
    view.game.mark(open.map((mark) => ({ ...mark, sign })));
  });
}

/** Has the server make a move of a whole ship, and marks what it changed. @param {View} view @param {object} move */
async function moveShip(view, move) {
  const before = view.game.grid;
  const keep = before.map((row) => row.replaceAll("~", "?"));
  const { grid } = await view.ask("play", { move, keep });
  const unchanged = plain(before);
  const changes = marksOf(grid).filter(({ x, y, sign }) => sign !== unchanged[y][x]);
  view.game.reload();
  view.game.mark(changes.map((mark) => (mark.sign === "." ? { ...mark, sign: "~" } : mark)));
}

/** @param {View} view @param {import("../api.js").Ship} ship */
export function place(view, ship) {
  view.change(() => moveShip(view, { place: ship }));
}

/** Removes the ship on a cell with the water that it brought, or unmarks water. @param {View} view @param {Cell} cell */
export function remove(view, { x, y }) {
  view.change(async () => {
    if (view.game.grid[y][x] === "#") await moveShip(view, { remove: [y, x] });
    else view.game.mark([{ x, y, sign: "?" }]);
  });
}
