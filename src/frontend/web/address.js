// Keeping a review's place in the page's address, as STEP, or for a move of a line, as
// STEP.better.DEPTH or STEP.played.DEPTH. What that can't say is in the history's state.

/** @import { Color } from "./model.js" */
/** @import { Place } from "./place.js" */

/** Browsers limit how often an address may change, so it waits while a key or a pointer is held. */
let isHeld = false;
/** @type {[Place, string] | undefined} */
let unsaved;

function saveAddress() {
  if (!unsaved || isHeld) return;
  const [place, address] = unsaved;
  unsaved = undefined;
  history.replaceState(place, "", address);
}

/**
 * @param {string} prefix What the game's address starts with.
 * @param {Place} place
 */
export function rememberPlace(prefix, place) {
  const line = place.line && !place.screen ? [place.line.name, place.line.depth] : [];
  unsaved = [place, [prefix, place.step, ...line].join(".")];
  saveAddress();
}

/**
 * @param {string[]} parts What follows the game's number in the address.
 * @param {Color} bottom
 * @returns {Place}
 */
export function recallPlace([step = "", name, depth = ""], bottom) {
  if (history.state) return history.state;
  const place = { step: Number.parseInt(step, 10) || 0, bottom };
  if (name !== "better" && name !== "played") return place;
  return { ...place, line: { name, depth: Number.parseInt(depth, 10) || 1 } };
}

addEventListener("keydown", (event) => (isHeld = event.repeat), { capture: true });
addEventListener("pointerdown", () => (isHeld = true), { capture: true });
addEventListener("hashchange", () => (unsaved = undefined));
for (const release of ["keyup", "pointerup", "pointercancel"]) {
  addEventListener(release, () => {
    isHeld = false;
    saveAddress();
  });
}
