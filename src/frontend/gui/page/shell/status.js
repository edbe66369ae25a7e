// What the server is doing, asked for as long as the page is in sight.

import { get, Stopped } from "./api.js";
import { showStopped } from "./notices.js";

/** @import { Status } from "./types.js" */

/** The milliseconds between two questions. */
const PERIOD = 700;

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();

/** @returns {Promise<Status>} */
export async function refreshStatus() {
  const status = await get("status");
  showStopped(false);
  for (const listener of listeners) listener(status);
  return status;
}

/**
 * @param {(status: Status) => void} listener
 * @param {AbortSignal} [until]
 */
export function onStatus(listener, until) {
  if (until?.aborted) return;
  listeners.add(listener);
  until?.addEventListener("abort", () => listeners.delete(listener));
}

/**
 * Calls back whenever games or reviews have changed since a status.
 * @param {Status} since
 * @param {() => void} listener
 * @param {AbortSignal} until
 */
export function onChange({ stamp }, listener, until) {
  onStatus((status) => {
    if (status.stamp !== stamp) listener();
    stamp = status.stamp;
  }, until);
}

export async function followStatus() {
  try {
    if (!document.hidden) await refreshStatus();
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    showStopped(true);
  } finally {
    setTimeout(followStatus, PERIOD);
  }
}
