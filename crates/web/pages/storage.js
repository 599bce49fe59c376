// Values that outlast the page, and that all its tabs share.

import { control, element } from "./dom.js";

/** What the browser would not store. It lasts while the page is open. @type {Map<string, string>} */
const unsaved = new Map();

/** The value of a key, or null if it has none that can be read. @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} Whether the browser took it. */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  element("unsaved").hidden = unsaved.size === 0;
  return !unsaved.has(key);
}

/** The keys that the browser has, which are none if its storage is turned off. @returns {string[]} */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(key);
}

/** @param {string} prefix @returns {string[]} */
export function keysStarting(prefix) {
  const keys = new Set([...storedKeys(), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** Keeps the value of a menu or a checkbox from one visit to the next. @param {string} id */
export function remember(id) {
  const field = control(id);
  const property = field.type === "checkbox" ? "checked" : "value";
  Object.assign(field, { [property]: load(`fleetgen-${id}`) ?? field[property] });
  field.addEventListener("change", () => save(`fleetgen-${id}`, field[property]));
}

/**
 * Reports each change that another tab makes to a key with this prefix. A page that Back restores
 * from memory has missed such changes, so it hears of every key.
 * @param {string} prefix @param {(key: string) => void} changed
 */
export function watch(prefix, changed) {
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && changed(key));
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && keysStarting(prefix).forEach(changed),
  );
}
