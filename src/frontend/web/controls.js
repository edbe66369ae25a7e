// Stepping through moves, by the buttons under a board and by the keys.

import { button, html, icon } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @typedef {Record<"start" | "back" | "forward" | "end" | "flip", () => void>} Steps */
/** @typedef {Record<string, (() => void) | undefined>} Keys By the key's name; letters in lower case. */

/**
 * @param {string} label
 * @param {string} key
 * @param {string} outline
 * @param {() => void} action
 */
const control = (label, key, outline, action) =>
  button({ "aria-label": label, title: `${label} (${key})` }, action, icon(outline));

/**
 * @param {Steps} steps
 * @param {Child[]} more
 */
export function controls({ start, back, forward, end, flip }, ...more) {
  return html(
    "nav",
    { class: "controls", "aria-label": "Board" },
    control("Start", "Home", "M7 6v12M17 6l-6 6 6 6", start),
    control("Back", "←", "m15 6-6 6 6 6", back),
    control("Forward", "→", "m9 6 6 6-6 6", forward),
    control("End", "End", "M17 6v12M7 6l6 6-6 6", end),
    ...more,
    control("Flip the board", "Shift+F", "M8 19V5L4 9M16 5v14l4-4", flip),
  );
}

/**
 * @param {Steps} steps
 * @returns {Keys}
 */
export function stepKeys({ start, back, forward, end, flip }) {
  return { Home: start, ArrowLeft: back, ArrowRight: forward, End: end, f: flip };
}

/**
 * Does what a key stands for, unless it is part of one of the browser's shortcuts.
 * @param {Keys} keys
 * @param {KeyboardEvent} event
 */
export function obey(keys, event) {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
