// Finding and making elements. Text only ever goes in as text, never as markup.

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, a select or a button. @param {string} id @returns {HTMLInputElement} */
export function control(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {string} tag @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children @returns {HTMLElement}
 */
export function make(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

/** The value of the chosen tool. @returns {string} */
export function tool() {
  return /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value;
}

/** Makes a button copy some text, and say that it did. @param {string} id @param {() => string} text */
export function copies(id, text) {
  const button = element(id);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied ✓";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      prompt("Copy this:", text());
    }
  });
}
