// What the page keeps between runs. It is with the server, since the browser's own storage goes by
// the port, which changes.

import { get, put } from "./api.js";

/** Writes go one after another, so that the last one stays. */
let writing = Promise.resolve();
/** @type {Map<string, unknown>} */
const unwritten = new Map();

/** @param {string} key */
export async function recall(key) {
  await writing;
  return get(`state/${key}`);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function remember(key, value) {
  const isWaiting = unwritten.has(key);
  unwritten.set(key, value);
  if (isWaiting) return;
  const written = writing.then(() => {
    const newest = unwritten.get(key);
    unwritten.delete(key);
    return put(`state/${key}`, newest);
  });
  writing = written.catch(() => {});
  await written;
}
