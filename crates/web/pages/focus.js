// Groups of controls that are one stop for the Tab key.

/** Focuses one of some elements, and makes it their only tab stop. @param {HTMLElement[]} group @param {HTMLElement} chosen */
export function focusOne(group, chosen) {
  group.forEach((member) => (member.tabIndex = member === chosen ? 0 : -1));
  chosen.focus();
}

/** Lets the arrow keys move the focus through the buttons in an element. @param {HTMLElement} list */
export function useArrowKeys(list) {
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    const next = buttons.findIndex((one) => one === event.target) + step;
    focusOne(buttons, buttons[(next + buttons.length) % buttons.length]);
  });
}
