// The settings of the Boards page: in its form, and in its address under the API's names.

import { control, hasOption } from "../dom.js";
import { chosenRules, defaultRules, presetRules, showFields, valuesOf } from "../rules.js";
import { load } from "../storage.js";

/** @typedef {import("../rules.js").Fields} Fields */

/** What an address that leaves a setting out stands for. @type {Fields} */
const DEFAULTS = {
  ...defaultRules(),
  placement: "uniform",
  prior: "",
  split: "",
  boards: "100k",
  container: "tar.gz",
  format: "cells",
  unique: "false",
  record: "grid",
};

/** The key under which the latest query is stored. An address with no query stands for that one. */
export const QUERY_KEY = "fleetgen-boards";
/** The server takes no longer query. Past it the settings follow a `#`, which is not sent. */
const LONGEST_QUERY = 60_000;

/** The fields that decide the board on show. @returns {Fields} */
export function boardFields() {
  const seed = control("seed").value.trim() || control("seed").placeholder;
  return { ...chosenRules(), seed, ...valuesOf(["placement", "prior", "split"]) };
}

/** The fields that decide the download. @returns {Fields} */
export function datasetFields() {
  const [container, format] = control("kind").value.split(" ");
  const unique = `${control("unique").checked}`;
  return { ...boardFields(), ...valuesOf(["boards"]), container, format, unique };
}

/** Fills in a random seed. Its placeholder shows the one that stands for an empty field. */
export function drawSeed() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  control("seed").value = `${seed}`;
  control("seed").placeholder = `${seed}`;
}

/** The query that brings the form back as it stands, with its `?` or `#`. @returns {string} */
export function address() {
  const { size, fleet, spacing, ...others } = datasetFields();
  const preset = control("preset").value;
  const rules = preset ? { rules: preset } : { size, fleet, spacing };
  const chosen = Object.entries({ ...others, record: control("record-format").value });
  const unusual = chosen.filter(([name, value]) => value !== DEFAULTS[name]);
  const query = `${new URLSearchParams([...Object.entries(rules), ...unusual])}`;
  return `${query.length > LONGEST_QUERY ? "#" : "?"}${query}`;
}

/** Whether the form can hold a part of an address. The server judges the rest. @param {string[]} part @returns {boolean} */
function fitsForm([name, value]) {
  if (name === "unique") return ["true", "false"].includes(value);
  if (name === "record") return hasOption("record-format", value);
  return name === "seed" || Object.hasOwn(DEFAULTS, name);
}

/** Fills in the form from the address. @returns {string[]} The parts that it has no place for. */
export function readAddress() {
  const query = new URLSearchParams(
    (location.search || location.hash || load(QUERY_KEY) || "").slice(1),
  );
  const preset = presetRules(query.get("rules") ?? "");
  if (preset) query.delete("rules");
  const known = Object.fromEntries([...query].filter(fitsForm));
  /** @type {Fields} */
  const settings = { ...DEFAULTS, ...preset, ...known };
  const { container, format, unique, record, ...others } = settings;
  drawSeed();
  showFields({ ...others, kind: `${container} ${format}`, "record-format": record });
  control("unique").checked = unique === "true";
  return [...query].filter((part) => !fitsForm(part)).map((part) => part.join("="));
}
