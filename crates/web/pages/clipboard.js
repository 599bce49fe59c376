// Buttons that copy.

import { element, reveal } from "./dom.js";
import { report } from "./errors.js";

/** @param {string} text @returns {Promise<boolean>} Whether the clipboard took it. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served to another machine has no clipboard.
    prompt("Copy this:", text);
    return false;
  }
}

/**
 * Makes a button copy some text, and say whether it did until the user does something else.
 * @param {string} id @param {() => string | Promise<string>} text
 */
export function copies(id, text) {
  const button = element(id);
  const label = button.textContent;
  for (const type of ["click", "input", "popstate"]) {
    addEventListener(type, () => (button.textContent = label), { capture: true });
  }
  button.addEventListener("click", async () => {
    button.textContent = "Copying…";
    try {
      button.textContent = (await copy(await text())) ? "Copied ✓" : label;
    } catch (error) {
      button.textContent = "Nothing to copy";
      reveal(report(error));
    }
  });
}
