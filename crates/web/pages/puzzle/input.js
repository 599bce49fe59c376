// Mouse, touch and keys on the board.
//
// Marking cells and placing whole ships change the same grid, so they never disagree: a placed
// ship is just its cells and the water round it, and marked cells that close up count as a ship.

import { Board, cellName, shipCells } from "../board.js";
import { element, make, tool } from "../dom.js";
import { shipPicture } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../api.js").Ship} Ship */

/** Two presses on one cell within this many milliseconds are a double click, or a double tap. */
const DOUBLE = 350;

/** Marks a cell, or unmarks it if it has that mark. @param {View} view @param {number} x @param {number} y @param {string} sign */
function toggle(view, x, y, sign) {
  const { game } = view;
  view.change(() => game.push(game.marked([[x, y, game.grid[y][x] === sign ? "?" : sign]])));
}

/** Offers the ships that fit at a cell. @param {View} view @param {number} x @param {number} y */
function offerShips(view, x, y) {
  view.later(async () => {
    /** @type {{ships: Ship[]}} */
    const { ships } = await view.ask("options", { cell: [y, x] });
    const menu = element("menu");
    const items = ships.map((ship) => {
      const cells = shipCells(ship).map(([x, y]) => [x, y]);
      const ends = new Set([cells[0], cells[cells.length - 1]].map(([x, y]) => cellName(x, y)));
      const way = ship.length === 1 ? "" : ship.direction === "h" ? " across" : " down";
      const item = make(
        "button",
        { role: "menuitem" },
        shipPicture(ship.length),
        [...ends].join("–") + way,
      );
      item.onfocus = item.onpointerenter = () => view.board.flag("noticed", cells);
      item.onclick = () => {
        menu.hidePopover();
        view.move({ place: ship });
      };
      return item;
    });
    menu.replaceChildren(
      ...(items.length
        ? items
        : [make("p", {}, `No ship that is left fits from ${cellName(x, y)}.`)]),
    );
    menu.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      items[(items.findIndex((item) => item === event.target) + step) % items.length].focus();
    };
    menu.onbeforetoggle = (event) => {
      if (event.newState !== "closed") return;
      view.board.flag("noticed", []);
      if (menu.contains(document.activeElement)) view.board.focus(x, y);
    };
    menu.togglePopover(true);
    const box = view.board.cells[y][x].getBoundingClientRect();
    const below = box.bottom + menu.offsetHeight < innerHeight;
    menu.style.left = `${Math.max(4, Math.min(box.right, innerWidth - menu.offsetWidth - 4))}px`;
    menu.style.top = `${below ? box.bottom : Math.max(4, box.top - menu.offsetHeight)}px`;
    items[0]?.focus();
  });
}

/** Fills the line of a count with water. @param {View} view @param {number} x @param {number} y */
function flood(view, x, y) {
  view.move(x === view.board.width ? { row: y } : { column: x });
}

/** @param {View} view */
export function listen(view) {
  const [root, { game, board }] = [element("board"), view];
  const isCell = (/** @type {{x: number, y: number}} */ at) =>
    at.x < board.width && at.y < board.height;
  /** @type {{sign: string, marks: [number, number, string][]} | null} */
  let stroke = null;
  let press = { x: -1, y: -1, time: 0, grid: game.grid };
  let removed = false;

  /** Extends the stroke to a cell, through any that a quick pointer skipped. @param {number} x @param {number} y */
  const paint = (x, y) => {
    if (!stroke) return;
    const [fromX, fromY] = stroke.marks.at(-1) ?? [x, y];
    const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
    for (let step = 1; step <= steps; step++) {
      const [atX, atY] = [
        fromX + ((x - fromX) * step) / steps,
        fromY + ((y - fromY) * step) / steps,
      ].map(Math.round);
      // A drag passes over cells of the other kind, so water can be swept along a whole line.
      const kept = stroke.marks.length > 0 && stroke.sign !== "?" && game.grid[atY][atX] !== "?";
      stroke.marks.push([atX, atY, kept ? game.grid[atY][atX] : stroke.sign]);
      if (!kept) view.sketch(atX, atY, stroke.sign);
    }
  };

  root.oncontextmenu = (event) => event.preventDefault();
  root.onpointerdown = (event) => {
    const at = Board.place(event.target);
    if (!at || !isCell(at) || event.button === 1) return;
    const { x, y } = at;
    const before = press;
    press = { x, y, time: event.timeStamp, grid: game.grid };
    removed =
      before.x === x &&
      before.y === y &&
      press.time - before.time < DOUBLE &&
      before.grid[y][x] === "#";
    if (removed) {
      press.time = 0;
      // The first click of the two has changed the cell, which is taken back first.
      view.later(
        () => game.grid !== before.grid && game.go(game.saved.history.lastIndexOf(before.grid)),
      );
      view.move({ remove: [y, x] });
    } else if (tool() !== "place" || event.button === 2) {
      const sign = (tool() === "water") === (event.button === 2) ? "#" : ".";
      stroke = { sign: game.grid[y][x] === sign && !game.isGiven(x, y) ? "?" : sign, marks: [] };
      root.setPointerCapture(event.pointerId);
      paint(x, y);
    }
    board.focus(x, y);
  };
  root.onpointermove = (event) => {
    const at = stroke && Board.place(document.elementFromPoint(event.clientX, event.clientY));
    const last = stroke?.marks.at(-1);
    if (at && isCell(at) && (at.x !== last?.[0] || at.y !== last[1])) paint(at.x, at.y);
  };
  root.onpointerup = root.onpointercancel = () => {
    const marks = stroke?.marks;
    stroke = null;
    if (marks) view.change(() => game.push(game.marked(marks)));
  };
  root.onclick = (event) => {
    const at = Board.place(event.target);
    if (at && !isCell(at)) flood(view, at.x, at.y);
    else if (at && tool() === "place" && !removed) offerShips(view, at.x, at.y);
  };

  const arrows = root.onkeydown;
  root.onkeydown = (event) => {
    arrows?.call(root, event);
    const at = Board.place(event.target);
    if (!at || event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y } = at;
    const key = [" ", "Enter"].includes(event.key) ? tool()[0] : event.key.toLowerCase();
    if (!["s", "w", "p", "delete", "backspace"].includes(key)) return;
    event.preventDefault();
    if (!isCell(at)) flood(view, x, y);
    else if (key === "p") offerShips(view, x, y);
    else if (key === "s" || key === "w") toggle(view, x, y, key === "s" ? "#" : ".");
    else if (game.grid[y][x] === "#") view.move({ remove: [y, x] });
    else toggle(view, x, y, "?");
  };
}
