// Showing what went wrong, beside the field that it is about.

import { Refusal } from "./api.js";
import { element } from "./dom.js";

/** An error's message, with a capital. @param {unknown} error @returns {string} */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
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
