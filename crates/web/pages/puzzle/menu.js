// The menu of whole ships that fit on a cell.

import { cellName, shipCells } from "../board.js";
import { button, element, make } from "../dom.js";
import { place, remove } from "./moves.js";
import { shipPicture } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../api.js").Ship} Ship */

/** The pixels that the menu keeps from the edges of the window. */
const MARGIN = 4;

/** @param {View} view @param {Ship} ship @returns {HTMLElement} */
function menuItem(view, ship) {
  const cells = shipCells(ship).map(([x, y]) => [x, y]);
  const names = cells.map(([x, y]) => cellName(x, y));
  const way = ship.direction === "h" ? "across" : "down";
  const words = ship.length === 1 ? names[0] : `${names[0]}–${names.at(-1)} ${way}`;
  const item = make("button", {}, shipPicture(ship.length), words);
  item.onfocus = () => view.board.flag("noticed", cells);
  item.onpointermove = () => item.focus({ preventScroll: true });
  item.onclick = () => place(view, ship);
  return item;
}

/** Puts the menu above or below a cell, whichever has more room. @param {HTMLElement} menu @param {HTMLElement} cell */
function putBeside(menu, cell) {
  const box = cell.getBoundingClientRect();
  const roomBelow = innerHeight - box.bottom;
  menu.style.maxHeight = `${Math.max(roomBelow, box.top) - MARGIN}px`;
  const top = menu.offsetHeight < roomBelow ? box.bottom : box.top - menu.offsetHeight;
  const left = Math.min(box.right, innerWidth - menu.offsetWidth - MARGIN);
  menu.style.top = `${top}px`;
  menu.style.left = `${Math.max(MARGIN, left)}px`;
}

/** Offers the ships that cover a cell, and to remove the one that is there. @param {View} view @param {import("../board.js").Cell} cell */
export function offerShips(view, { x, y }) {
  view.later(async () => {
    if (view.game.isSolved) return;
    /** @type {{ships: Ship[]}} */
    const { ships } = await view.ask("options", { cell: [y, x], covering: true });
    if (view.closed.aborted) return;
    const menu = element("menu");
    const items = ships.map((ship) => menuItem(view, ship));
    if (view.game.grid[y][x] === "#" && (!view.game.isGiven(x, y) || !items.length)) {
      items.push(button("Remove this ship", () => remove(view, { x, y })));
    }
    const none = make("button", {}, `No ship that is left fits on ${cellName(x, y)}.`);
    if (!items.length) items.push(none);
    items.forEach((item) => (item.role = "menuitem"));
    menu.replaceChildren(...items);
    menu.onclick = () => menu.hidePopover();
    menu.onbeforetoggle = (event) => {
      if (event.newState !== "closed") return;
      view.board.flag("noticed", []);
      if (menu.contains(document.activeElement)) view.board.focus(x, y);
    };
    menu.togglePopover(true);
    putBeside(menu, view.board.cells[y][x]);
    items[0].focus();
  });
}
