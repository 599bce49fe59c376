// Calls to the server, and answers that are dropped when their fields change.

/** @typedef {{x: number, y: number, length: number, direction: "h" | "v"}} Ship */
/** @typedef {{width: number, height: number, fleet: {name: string, length: number}[]}} Rules */

/** The server is asked once typing has paused for this long. */
export const PAUSE_MILLISECONDS = 400;
const TOO_MANY_REQUESTS = 429;

/** The server's refusal of a request. Asking the same again would not help. */
export class Refusal extends Error {
  /** @param {{error: string, field: string | null}} reply */
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

/**
 * Posts a body to a route. It throws a plain error if the server is away or busy.
 * @param {string} route @param {Record<string, any>} body @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  // The API reads a blank as its default, and would answer for rules that are not on screen.
  const field = ["size", "fleet"].find((name) => body[name]?.trim() === "");
  if (field) {
    throw new Refusal({ error: `the ${field} is empty; type one, or choose a preset`, field });
  }
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  let response;
  let reply;
  try {
    response = await fetch(`/api/${route}`, request);
    reply = await response.json();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("No answer. Is fleetgen serve running?", { cause });
  }
  signal?.throwIfAborted();
  if (response.status === TOO_MANY_REQUESTS) throw new Error(reply.error);
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

/**
 * A route's answer for some fields as they stand. When the fields change, the answer is gone, and
 * a request under way is cancelled, which also stops the server's work.
 * @template Answer
 */
export class Derived {
  /** The fields that the request and the answer are for, as JSON. */
  #body = "";
  #controller = new AbortController();
  /** @type {Promise<Answer> | undefined} */
  #request;
  /** @type {Answer | undefined} */
  #answer;
  #route;
  #fields;
  #changed;

  /**
   * @param {string} route @param {() => object} fields
   * @param {() => void} changed Called when a request starts or ends.
   */
  constructor(route, fields, changed) {
    this.#route = route;
    this.#fields = fields;
    this.#changed = changed;
  }

  /** The answer, if it has come. @returns {Answer | undefined} */
  get answer() {
    this.#expire();
    return this.#answer;
  }

  /** @returns {boolean} */
  get isWaiting() {
    return this.answer === undefined && this.#request !== undefined;
  }

  /** Cancels and forgets the request, if its fields have changed. */
  #expire() {
    const body = JSON.stringify(this.#fields());
    if (body === this.#body) return;
    this.#body = body;
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#request = this.#answer = undefined;
  }

  /** Waits for the answer. It gives nothing if the fields change first. @returns {Promise<Answer | undefined>} */
  async ask() {
    if (this.answer) return this.answer;
    const { signal } = this.#controller;
    const request = (this.#request ??= call(this.#route, this.#fields(), signal));
    this.#changed();
    const [result] = await Promise.allSettled([request]);
    this.#expire();
    if (signal.aborted) return undefined;
    // A failure is not kept, so that the next question tries again.
    if (result.status === "rejected") this.#request = undefined;
    else this.#answer = result.value;
    this.#changed();
    return request;
  }

  /** Waits for the answer, and asks again whenever the fields change. @returns {Promise<Answer>} */
  async settle() {
    return (await this.ask()) ?? this.settle();
  }
}
