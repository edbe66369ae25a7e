// White's win share over a game, to click on or to drag along.

import { html, svg } from "./dom.js";
import { badge } from "./model.js";

/** @import { Game } from "./model.js" */

/** A press within so many pixels of a mark means that mark. */
const SNAP = 10;

/**
 * White's win share after so many half-moves. A pass changes nothing.
 * @param {Game} game
 * @param {number} step
 */
export function shareAt({ moves }, step) {
  const last = moves.slice(0, step).findLast((move) => move.review)?.review;
  return (last?.score ?? moves.find((move) => move.review)?.review?.best_score)?.win_share ?? 50;
}

export class Graph {
  #cursor = html("span", "cursor");
  #steps;

  /**
   * @param {Game} game
   * @param {(step: number) => void} go
   */
  constructor(game, go) {
    this.#steps = Math.max(game.moves.length, 1);
    const points = [0, ...game.moves.map((move) => move.ply)].map(
      (step) => `L${step} ${100 - shareAt(game, step)}`,
    );
    const label = "White's winning chances over the game";
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${this.#steps} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      svg("path", { class: "area", d: `M0 100${points.join("")}H${this.#steps}V100z` }),
      svg("path", { class: "even", d: `M0 50H${this.#steps}` }),
    );
    const pins = game.moves.map(({ ply, review }) => {
      const style = `left: ${(100 * ply) / this.#steps}%; top: ${100 - shareAt(game, ply)}%`;
      return review?.judgement && html("span", { class: "pin", style }, badge(review.judgement));
    });
    const plot = html("div", "plot", picture, this.#cursor, ...pins);
    this.element = html("section", "graph", plot);

    const marks = game.moves.filter((move) => move.review?.judgement).map((move) => move.ply);
    /**
     * @param {PointerEvent} event
     * @param {number} snap
     */
    const follow = ({ clientX }, snap) => {
      const { left, width } = plot.getBoundingClientRect();
      const exact = ((clientX - left) / width) * this.#steps;
      const pixels = (/** @type {number} */ step) => (Math.abs(step - exact) * width) / this.#steps;
      const near = marks
        .filter((step) => pixels(step) < snap)
        .sort((one, other) => pixels(one) - pixels(other));
      go(near[0] ?? Math.round(exact));
    };
    let pressedAt = 0;
    this.element.addEventListener("pointerdown", (event) => {
      pressedAt = event.clientX;
      this.element.setPointerCapture(event.pointerId);
      follow(event, SNAP);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (
        !this.element.hasPointerCapture(event.pointerId) ||
        Math.abs(event.clientX - pressedAt) < SNAP
      )
        return;
      pressedAt = Number.NEGATIVE_INFINITY;
      follow(event, 0);
    });
  }

  /** @param {number} step */
  show(step) {
    this.#cursor.style.left = `${(100 * step) / this.#steps}%`;
  }
}
