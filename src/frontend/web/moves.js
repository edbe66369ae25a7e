// The list of a game's moves: two columns on a large screen, and one strip on a small one.

import { button, centre, html, markCurrent } from "./dom.js";
import { badge, markOf } from "./model.js";

/** @import { Ply } from "./model.js" */

export class MoveList {
  #buttons;
  #isTapped = false;

  /**
   * @param {Ply[]} moves
   * @param {(step: number) => void} go
   * @param {string} start The name of what comes before the first move.
   */
  constructor(moves, go, start) {
    const tap = (/** @type {number} */ step) => () => {
      this.#isTapped = true;
      go(step);
      this.#isTapped = false;
    };
    const summary = button("summary", tap(0), start);
    this.#buttons = [summary];
    this.element = html("nav", { class: "moves", "aria-label": "Moves" }, summary);
    for (const { ply, number, color, san, review } of moves) {
      const mark = markOf(review);
      const node = button(
        { class: `move ${color}`, tabindex: -1 },
        tap(ply),
        san,
        mark && badge(mark),
      );
      if (ply === 1 || color === "white")
        this.element.append(html("span", "number", String(number)));
      this.element.append(node);
      this.#buttons.push(node);
    }
  }

  /**
   * A move that was tapped stays under the finger.
   * @param {number} step
   */
  show(step) {
    const current = this.#buttons[step];
    if (!current || current.hasAttribute("aria-current")) return;
    markCurrent(this.#buttons, current);
    if (step === 0) this.element.scrollTo(0, 0);
    else if (!this.#isTapped) centre(this.element, current);
  }
}
