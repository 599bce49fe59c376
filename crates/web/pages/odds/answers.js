// The controls for a defender's answer, which follow what the defender announces.

import { control, element, setValue, tool } from "../dom.js";

/** A ship's name as a log spells it, in quotes if it could be misread. @param {string} name @returns {string} */
const spelled = (name) =>
  /^(?!and)[a-z]+$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

/**
 * Offers the answers that a defender can give, and the ships that the chosen shot can name.
 * @param {import("../api.js").Rules["fleet"]} fleet @param {string} announce
 * @param {import("./game.js").Shot | undefined} shot
 */
export function offerAnswers(fleet, announce, shot) {
  element("sunk-tool").hidden = announce === "hits";
  if (announce === "hits" && tool() === "sunk") control("hit-tool").checked = true;

  const namesSinking = shot?.outcome === "sunk" && !["hits", "sinkings"].includes(announce);
  const namesHit = shot?.outcome === "hit" && announce === "all";
  element("ship-choice").hidden = !namesSinking && !namesHit;
  if (!shot) return;
  const names = announce === "lengths" ? [] : new Set(fleet.map((ship) => ship.name));
  const lengths = new Set(fleet.map((ship) => ship.length));
  const options = [
    new Option("not announced", ""),
    ...[...names].map((name) => new Option(name, spelled(name))),
    ...[...lengths].map((length) => new Option(`length ${length}`, `${length}`)),
  ];
  // Replacing the options would close the menu while the user chooses.
  const isSame = element("ship").textContent === options.map(({ text }) => text).join("");
  if (!isSame) element("ship").replaceChildren(...options);
  element("ship-label").textContent = `Which ship was ${shot.outcome} at ${shot.cell}?`;
  setValue("ship", /^[a-z]/i.test(shot.ship) ? spelled(shot.ship) : shot.ship);
}
