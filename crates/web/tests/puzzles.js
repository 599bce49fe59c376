// Puzzles that the tests share, and reading a board off the page.

import { idle } from "./harness.js";

/** A 6x6 puzzle with a single at F2, a bottom end at A4 and a single at C6. */
export const SMALL = "battleship/6/6/213031112312q6l2s6i//c";
export const SMALL_START = ["??????", "?????#", "??????", "#?????", "??????", "??#???"];
/** The ship cells of its solution that are not given, as x and y. */
export const SMALL_SHIPS = [
  [1, 0],
  [0, 2],
  [2, 2],
  [2, 3],
  [4, 3],
  [4, 4],
  [4, 5],
];

/** A 10x10 puzzle whose left end at H4 must run into I4. */
export const OPEN_END = "battleship/10/10/50301122332013112325zr6j3zw5zj//d";

/** The board once the page is idle, as rows of `#`, `.` and `?`. */
export async function grid(page) {
  await idle(page);
  return page.locator("#board [role=row]:has(.cell)").evaluateAll((rows) => {
    const sign = ({ dataset }) => (dataset.part === "water" ? "." : dataset.part ? "#" : "?");
    return rows.map((row) => [...row.querySelectorAll(".cell")].map(sign).join(""));
  });
}
