// Finding and making elements. Text only ever goes in as text, never as markup.

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, a text area, a select or a button. @param {string} id @returns {HTMLInputElement} */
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

/** Changes a text only if it differs, so that a screen reader does not repeat it. @param {string} id @param {string} text */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** The value of the chosen tool. @returns {string} */
export function tool() {
  return /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value;
}

/** @param {string} label @param {() => void} action @returns {HTMLElement} */
export function button(label, action) {
  const made = make("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id Of a menu. @param {string} value @returns {boolean} */
export function hasOption(id, value) {
  return [...element(id).querySelectorAll("option")].some((option) => option.value === value);
}

/**
 * Sets a control's value. A menu gains the value if it lacks it, so that a wrong one from an
 * address is refused by name, and not ignored.
 * @param {string} id @param {string} value
 */
export function setValue(id, value) {
  const field = element(id);
  if (field instanceof HTMLSelectElement && !hasOption(id, value)) {
    field.add(new Option(value, value));
  }
  control(id).value = value;
}

/** Scrolls no further than it takes to show an element. @param {Element} shown */
export function reveal(shown) {
  shown.scrollIntoView({ block: "nearest" });
}

/** Cancels the second click of a double click on an element, and on all in it. @param {string} id */
export function ignoreDoubleClicks(id) {
  const cancel = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  element(id).addEventListener("click", cancel, { capture: true });
}
