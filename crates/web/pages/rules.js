// The fields for the rules, which the Boards and Odds pages share.

import { call } from "./api.js";
import { control, element, make } from "./dom.js";

const FIELDS = ["size", "fleet", "spacing"];

/** The rules as the API takes them. @returns {Record<string, string>} */
export function chosenRules() {
  return Object.fromEntries(FIELDS.map((field) => [field, control(field).value]));
}

/**
 * Fills in the presets, starts from some rules or the first preset, and reports each change.
 * @param {() => void} changed @param {Record<string, string>} [start]
 */
export async function watchRules(changed, start) {
  /** @type {Record<string, Record<string, string>>} */
  const presets = await call("presets");
  const [preset, names] = [control("preset"), Object.keys(presets)];
  /** @param {Record<string, string> | undefined} rules */
  const show = (rules) => {
    FIELDS.forEach((field) => (control(field).value = rules?.[field] ?? control(field).value));
    const matches = (/** @type {string} */ name) =>
      FIELDS.every((f) => presets[name][f] === control(f).value);
    preset.value = names.find(matches) ?? "";
  };
  preset.prepend(...names.map((name) => make("option", {}, name)));
  show(start ?? presets[names[0]]);
  element("rules").addEventListener("submit", (event) => event.preventDefault());
  element("rules").addEventListener("change", (event) => {
    if (event.target === preset && !preset.value) return;
    show(event.target === preset ? presets[preset.value] : undefined);
    changed();
  });
}
