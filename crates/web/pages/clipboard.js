// Buttons that copy.

import { element, reveal } from "./dom.js";
import { report } from "./errors.js";

const NOTICE_MILLISECONDS = 1500;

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
 * Makes a button copy some text, and say so if it did.
 * @param {string} id @param {() => string | Promise<string>} text
 */
export function copies(id, text) {
  const button = element(id);
  const label = button.textContent;
  let notice = 0;
  button.addEventListener("click", async () => {
    clearTimeout(notice);
    button.textContent = "Copying…";
    try {
      button.textContent = (await copy(await text())) ? "Copied ✓" : label;
    } catch (error) {
      button.textContent = "Nothing to copy";
      reveal(report(error));
    }
    notice = setTimeout(() => (button.textContent = label), NOTICE_MILLISECONDS);
  });
}
