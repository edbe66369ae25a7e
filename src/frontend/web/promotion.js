// The choice of a piece, laid over the board along the pawn's file.

import { button, fill, html } from "./dom.js";
import { pieceImage } from "./pieces.js";
import { destinationOf, play } from "./position.js";

/** @import { Move } from "./model.js" */
/** @import { Placer } from "./pieces.js" */
/** @import { Position } from "./position.js" */

const PROMOTIONS = "qnrb";

export class Promotion {
  element = html("div", "promotion");

  constructor() {
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target === this.element) this.close();
    });
  }

  /**
   * @param {Move[]} moves
   * @param {Position} position
   * @param {Placer} place
   * @param {(move?: Move) => void} choose It gets no move if the user presses Escape.
   */
  ask(moves, position, place, choose) {
    const order = (/** @type {Move} */ move) => PROMOTIONS.indexOf(move.uci.charAt(4));
    const sorted = moves.toSorted((one, other) => order(one) - order(other));
    const answer = (/** @type {Move | undefined} */ move) => {
      choose(move);
      this.close();
    };
    const choices = sorted.map((move) => {
      const square = destinationOf(move);
      const [column, row] = place(square);
      const style = `grid-area: ${1 + Math.abs(row - order(move))} / ${1 + column}`;
      const image = pieceImage(play(position, move).get(square) ?? "");
      return button({ style, "aria-label": move.san }, () => answer(move), image);
    });
    this.element.onkeydown = (event) => {
      const move = sorted[PROMOTIONS.indexOf(event.key)];
      if (move || event.key === "Escape") answer(move);
      event.stopPropagation();
    };
    fill(this.element, ...choices);
    choices[0]?.focus({ preventScroll: true });
  }

  close() {
    fill(this.element);
  }
}
