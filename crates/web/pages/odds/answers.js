// The controls for a defender's answer, which follow what the defender announces.

import { control, element, tool } from "../dom.js";

let offered = "";

/** A name in the quotes of a shot log, where no name can be misread. @param {string} name @returns {string} */
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/**
 * Offers the answers that a defender can give.
 * @param {import("../api.js").Rules["fleet"]} fleet @param {string} announce
 */
export function offerAnswers(fleet, announce) {
  if (offered === JSON.stringify([fleet, announce])) return;
  offered = JSON.stringify([fleet, announce]);
  const names = announce === "lengths" ? [] : new Set(fleet.map((ship) => ship.name));
  const lengths = new Set(fleet.map((ship) => ship.length));
  element("ship").replaceChildren(
    new Option("not announced", ""),
    ...[...names].map((name) => new Option(name, quoted(name))),
    ...[...lengths].map((length) => new Option(`length ${length}`, `${length}`)),
  );
  element("ship-label").textContent = announce === "all" ? "Ship struck" : "Ship sunk";
  element("ship-choice").hidden = announce === "hits" || announce === "sinkings";
  element("sunk-tool").hidden = announce === "hits";
  if (announce === "hits" && tool() === "sunk") control("hit-tool").checked = true;
}

export function forgetShip() {
  control("ship").value = "";
}

/**
 * The line of a shot. The chosen ship goes into one shot only, and only where it is announced.
 * @param {string} cell @param {string} outcome @param {string} announce @returns {string}
 */
export function takeShot(cell, outcome, announce) {
  const namesShip = outcome === "sunk" || (outcome === "hit" && announce === "all");
  if (!namesShip) return `${cell} ${outcome}`;
  const ship = control("ship").value;
  forgetShip();
  return `${cell} ${outcome} ${ship}`.trim();
}
