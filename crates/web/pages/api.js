// Calls to the server, and showing what it refuses.

import { element } from "./dom.js";

/** @typedef {{x: number, y: number, length: number, direction: "h" | "v"}} Ship */
/** @typedef {{width: number, height: number, fleet: {name: string, length: number}[]}} Rules */

/** A refusal, with the field of the request that it is about. */
export class Problem extends Error {
  /** @param {string} message @param {string | null} field */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/**
 * Posts a body, or gets a route that takes none.
 * @param {string} route @param {object} [body] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(`/api/${route}`, { ...request, signal }).catch((error) => {
    throw signal?.aborted ? error : new Problem("No answer. Is fleetgen serve running?", null);
  });
  const reply = await response.json();
  if (!response.ok) throw new Problem(reply.error, reply.field);
  return reply;
}

/**
 * Wraps a task so that starting it again cancels the run before, which stops the server's work.
 * @param {(signal: AbortSignal) => Promise<void>} task
 * @param {string} [fallback] Where to show a problem that is about no field of the page.
 * @returns {() => Promise<void>}
 */
export function latest(task, fallback) {
  let running = new AbortController();
  return async () => {
    running.abort();
    const { signal } = (running = new AbortController());
    await task(signal).catch((error) => signal.aborted || report(error, fallback));
  };
}

/** Shows an error beside its field. @param {unknown} error @param {string} [fallback] */
export function report(error, fallback = "page") {
  const named = error instanceof Problem && document.getElementById(`${error.field}-error`);
  const field = named ? String(error.field) : fallback;
  const message = error instanceof Error ? error.message : String(error);
  element(`${field}-error`).textContent = message.charAt(0).toUpperCase() + message.slice(1);
  document.getElementById(field)?.setAttribute("aria-invalid", "true");
}

/** @param {ParentNode} [within] */
export function clearErrors(within = document) {
  within.querySelectorAll(".error").forEach((error) => error.replaceChildren());
  within.querySelectorAll("[aria-invalid]").forEach((bad) => bad.removeAttribute("aria-invalid"));
}
