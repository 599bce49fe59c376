// Calls to the server, and answers that never outlive their questions.

/** @typedef {{x: number, y: number, length: number, direction: "h" | "v"}} Ship */
/** @typedef {{width: number, height: number, fleet: {name: string, length: number}[]}} Rules */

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
 * @param {string} route @param {object} body @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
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
 * @template Answer
 * @typedef {object} Asked
 * @property {string} body
 * @property {AbortController} controller
 * @property {Promise<Answer>} ended
 * @property {Answer} [answer]
 */

/**
 * A route's answer for some fields as they stand. When the fields change, the answer is gone, and
 * a request under way is cancelled, which also stops the server's work.
 * @template Answer
 */
export class Derived {
  /** @type {Asked<Answer> | null} */
  #request = null;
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
    this.expire();
    return this.#request?.answer;
  }

  /** @returns {boolean} */
  get isWaiting() {
    return this.answer === undefined && this.#request !== null;
  }

  /** Cancels and forgets the request, if its fields have changed. */
  expire() {
    if (!this.#request || this.#request.body === JSON.stringify(this.#fields())) return;
    this.#request.controller.abort();
    this.#request = null;
  }

  /** Waits for the answer. It gives nothing if the fields change first. @returns {Promise<Answer | undefined>} */
  async ask() {
    this.expire();
    const request = this.#request ?? this.#start();
    try {
      await request.ended;
    } catch (error) {
      if (!request.controller.signal.aborted) throw error;
    }
    return request.controller.signal.aborted ? undefined : request.answer;
  }

  /** Waits for the answer, and asks again whenever the fields change. @returns {Promise<Answer>} */
  async settle() {
    return (await this.ask()) ?? this.settle();
  }

  /** @returns {Asked<Answer>} */
  #start() {
    const fields = this.#fields();
    const controller = new AbortController();
    const ended = call(this.#route, fields, controller.signal);
    /** @type {Asked<Answer>} */
    const request = { body: JSON.stringify(fields), controller, ended };
    /** @param {Answer} [answer] */
    const end = (answer) => {
      this.expire();
      if (this.#request !== request) return;
      request.answer = answer;
      // A failure is not kept, so that the next question tries again.
      if (answer === undefined) this.#request = null;
      this.#changed();
    };
    ended.then(end, () => end());
    this.#request = request;
    this.#changed();
    return request;
  }
}
