// Showing what went wrong, beside the field that it is about.

import { Refusal } from "./api.js";
import { element } from "./dom.js";

/** The label of the control for one of the API's fields. @param {string} field @returns {string} */
const labelOf = (field) => document.querySelector(`#${field}-label`)?.textContent ?? field;

/** An error's message, with a capital, and with the page's labels for fields. @param {unknown} error @returns {string} */
export function sentence(error) {
  const message = (error instanceof Error ? error.message : String(error))
    .replace(/the field "(\w+)"/g, (_, field) => labelOf(field))
    .replace(/" for "(\w+)"/g, (_, field) => `" for ${labelOf(field)}`);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/**
 * Shows an error, and gives the element that has it.
 * @param {unknown} error
 * @param {string} [fallback] Where to show an error that is about no field of the page.
 * @returns {HTMLElement}
 */
export function report(error, fallback = "page") {
  const hasPlace = error instanceof Refusal && document.getElementById(`${error.field}-error`);
  const field = hasPlace ? String(error.field) : fallback;
  const place = element(`${field}-error`);
  place.textContent = sentence(error);
  document.querySelector(`#${field}:not(form)`)?.setAttribute("aria-invalid", "true");
  return place;
}

export function clearErrors() {
  for (const error of document.querySelectorAll(".error")) error.replaceChildren();
  for (const field of document.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}
