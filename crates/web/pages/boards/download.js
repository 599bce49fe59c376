// Downloads. The browser saves the file as it streams, and a ticket tells the page how that goes.

import { Refusal, call } from "../api.js";
import { element, make, reveal } from "../dom.js";
import { report, sentence } from "../errors.js";

/**
 * @typedef {object} Status
 * @property {"issued" | "preparing" | "sending" | "sent" | "failed"} stage
 * @property {number} share The part that is sent, from 0 to 1.
 * @property {{error: string, field: string | null}} problem
 */

const POLL_MILLISECONDS = 300;
/** After this many polls of an unused ticket, the page says that the browser is holding back. */
const PATIENCE = 10;

/** @param {Status} status @param {number} polls @returns {string} */
function describe({ stage, share }, polls) {
  if (stage === "sending") return `${Math.floor(100 * share)}% sent…`;
  if (stage === "issued" && polls >= PATIENCE) {
    return "the browser has not started the download. Allow it there, or run the command.";
  }
  return "preparing…";
}

/** Follows a download to its end. @param {string} ticket @param {(words: string) => void} say */
async function follow(ticket, say) {
  for (let polls = 0; ; polls++) {
    /** @type {Status} */
    const status = await call("download/status", { ticket });
    if (status.stage === "sent") return say("sent to the browser's downloads ✓");
    if (status.stage === "failed") throw new Refusal(status.problem);
    say(describe(status, polls));
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/**
 * Downloads a dataset, with a line on the page that says how it is going.
 * @param {() => Promise<Record<string, string>>} checkedFields Its fields, once they give a board.
 */
export async function download(checkedFields) {
  const line = make("li", {}, "Checking the settings…");
  element("downloads").prepend(line);
  reveal(line);
  let fields;
  let ticket;
  try {
    fields = await checkedFields();
    ({ ticket } = await call("download/ticket", fields));
  } catch (error) {
    line.remove();
    reveal(report(error, "dataset"));
    return;
  }
  const href = `/api/download?${new URLSearchParams({ ...fields, ticket })}`;
  make("a", { href, download: "" }).click();
  const title = `${fields.boards} boards of seed ${fields.seed}`;
  try {
    await follow(ticket, (words) => (line.textContent = `${title}: ${words}`));
  } catch (error) {
    line.textContent = `${title}: the download failed. ${sentence(error)}`;
    line.classList.add("failed");
  }
}
