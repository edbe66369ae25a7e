// The box for typing a move. The server reads it, in whatever notation.

import { obey } from "../../../web/controls.js";
import { fill, html } from "../../../web/dom.js";
import { post, wire } from "../shell/api.js";
import { faultLine, input, showingFaults } from "./forms.js";

/** @import { Keys } from "../../../web/controls.js" */
/** @import { Move } from "../../../web/model.js" */
/** @import { Path } from "../../../web/place.js" */

/** The keys that a move can start with. */
const OPENER = /^[a-hkqrnoA-EGKQRNO0]$/;

/**
 * @param {Path} path
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Move>}
 */
export async function readMove(path, text, signal) {
  // biome-ignore lint/suspicious/noThenProperty: the server's name for it, and never awaited
  return (await post("position", { ...wire(path), then: text }, signal)).last;
}

/**
 * Plays a typed move on a board that can be stepped through, unless the user has stepped on meanwhile.
 * @param {() => Path} where
 * @param {(move: Move) => void} play
 * @param {AbortSignal} signal
 */
export function entryAt(where, play, signal) {
  return new Entry(async (text) => {
    const path = where();
    const move = await readMove(path, text, signal);
    if (JSON.stringify(where()) === JSON.stringify(path)) play(move);
  });
}

export class Entry {
  #box = input("move", "", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    enterkeyhint: "go",
  });
  #fault = faultLine();
  element = html("div", "entry", this.#fault, this.#box);
  /** A quick typist's moves are played in their order. */
  #playing = Promise.resolve();

  /** @param {(text: string) => unknown} play */
  constructor(play) {
    this.#box.addEventListener("input", () => this.clearFault());
    this.#box.addEventListener("blur", () => this.clearFault());
    this.#box.addEventListener("keydown", (event) => {
      const text = this.#box.value.trim();
      if (event.key === "Escape") this.#box.blur();
      // While it is empty the keys are the screen's, but a stray digit is not to leave the screen.
      if (this.#box.value === "" && !/^\d$/.test(event.key)) return;
      event.stopPropagation();
      if (event.key === "Enter" || event.key === "Escape") this.#box.value = "";
      if (event.key !== "Enter" || !text) return;
      const next = () => showingFaults(this.#fault, () => play(text));
      this.#playing = this.#playing.then(next, next);
    });
  }

  clearFault() {
    fill(this.#fault);
  }

  /**
   * Takes a key that starts a move, wherever the focus is, and leaves any other to the screen.
   * @param {KeyboardEvent} event
   * @param {Keys} keys
   */
  press(event, keys) {
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (isPlain && OPENER.test(event.key)) this.#box.focus();
    else obey(keys, event);
  }
}
