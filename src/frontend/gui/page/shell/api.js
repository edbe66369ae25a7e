// Talking to the server. Addresses are relative, as the page's own holds the secret.

/** @import { Path } from "../../../web/place.js" */

/** The server said no, in a sentence for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The server is gone, or has been started anew with another secret. */
export class Stopped extends Refusal {
  constructor() {
    super("Banyan has stopped. Your games are saved: run “banyan gui” to go on.");
  }
}

/** @param {unknown} error Whether another tab has changed what a request was about. */
export const isStale = (error) => error instanceof Refusal && error.status === 409;

/**
 * A broken connection is a `TypeError`.
 * @param {unknown} error
 * @returns {never}
 */
function rethrow(error) {
  throw error instanceof TypeError ? new Stopped() : error;
}

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown} content A `Blob` goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function send(method, address, content, signal) {
  const isRaw = content instanceof Blob;
  const body = isRaw ? content : JSON.stringify(content);
  const headers = { "Content-Type": isRaw ? "application/octet-stream" : "application/json" };
  const response = await fetch(`api/${address}`, { method, headers, body, signal }).catch(rethrow);
  if (response.ok) return response;
  if (response.status === 403) throw new Stopped();
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(error, response.status);
}

/** @param {Promise<Response>} response */
const json = async (response) => (await response).json().catch(rethrow);

/** @type {(address: string, signal?: AbortSignal) => Promise<any>} */
export const get = (address, signal) => json(send("GET", address, undefined, signal));

/** @type {(address: string, content?: unknown, signal?: AbortSignal) => Promise<any>} */
export const post = (address, content = {}, signal) => json(send("POST", address, content, signal));

/** @type {(address: string, content: unknown) => Promise<any>} */
export const put = (address, content) => json(send("PUT", address, content));

/**
 * The objects of an answer that comes line by line. Aborting stops the server's work.
 * @param {string} address
 * @param {unknown} content
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(address, content, signal) {
  const { body } = await send("POST", address, content, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader; ) {
    const { value, done } = await reader.read().catch(rethrow);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      signal.throwIfAborted();
      const frame = JSON.parse(line);
      if (frame.error && !frame.done) throw new Refusal(frame.error);
      yield frame;
    }
  }
}

/** @param {Path} path As the server takes it. */
export const wire = ({ fen, moves }) => ({ fen, moves: moves.map((move) => move.uci) });

/**
 * A query string without the values that are empty.
 * @param {Record<string, string | number | boolean | undefined>} values
 */
export function queryOf(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** Work of which only the newest counts, and none once its screen is left. */
export class Latest {
  #current = new AbortController();
  #screen;

  /** @param {AbortSignal} screen */
  constructor(screen) {
    this.#screen = screen;
    screen.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#current.abort();
  }

  /** Cancels the work so far, and gives the signal for the next. */
  renew() {
    this.cancel();
    if (!this.#screen.aborted) this.#current = new AbortController();
    return this.#current.signal;
  }
}
