// The fields for the rules, which the Boards and Odds pages share. Each preset's option carries
// its rules as data.

import { control, element, setValue } from "./dom.js";

/** Values by the name of their field. @typedef {Record<string, string>} Fields */

/** The key under which the Boards page stores its rules, for a first game of odds to start with. */
export const RULES_KEY = "fleetgen-rules";
const RULES = ["size", "fleet", "spacing"];

const presetMenu = /** @type {HTMLSelectElement} */ (element("preset"));
const presets = [...presetMenu.options].filter((option) => option.value);

/** The values of some controls, whose ids are their fields' names. @param {string[]} names @returns {Fields} */
export function valuesOf(names) {
  return Object.fromEntries(names.map((name) => [name, control(name).value]));
}

/** The rules as the API takes them. @returns {Fields} */
export function chosenRules() {
  return valuesOf(RULES);
}

/** The rules of a preset, if there is one of that name. @param {string} name @returns {Fields | undefined} */
export function presetRules(name) {
  const preset = presets.find((option) => option.value === name);
  return preset && Object.fromEntries(RULES.map((field) => [field, preset.dataset[field] ?? ""]));
}

/** @returns {Fields} */
export function defaultRules() {
  return { ...presetRules(presets[0].value) };
}

/** Fills in some fields of the form. @param {Fields} fields */
export function showFields(fields) {
  Object.entries(fields).forEach(([name, value]) => setValue(name, value));
  namePreset();
}

function namePreset() {
  const matching = presets.find(({ dataset }) =>
    RULES.every((field) => [dataset[field], dataset.shortFleet].includes(control(field).value)),
  );
  presetMenu.value = matching?.value ?? "";
}

// These run before the listeners of the form, which therefore see the whole change.
presetMenu.addEventListener("input", () => showFields({ ...presetRules(presetMenu.value) }));
RULES.forEach((field) => element(field).addEventListener("input", namePreset));
element("rules").addEventListener("submit", (event) => event.preventDefault());
