// One side of the table: its name, the pieces that it is up, and its clock.

import { fill, html } from "../../../web/dom.js";
import { clockText, opposite } from "../../../web/model.js";
import { who } from "../../../web/overview.js";
import { pieceImage } from "../../../web/pieces.js";
import { colorOf } from "../../../web/position.js";

/** @import { Color } from "../../../web/model.js" */
/** @import { Position } from "../../../web/position.js" */

/** Under so many milliseconds a clock turns red, and shows tenths. */
const SHORT = 10_000;

/**
 * The other side's pieces, for each that this side has more of.
 * @param {Position} position
 * @param {Color} color
 */
function surplus(position, color) {
  /**
   * @param {string} kind
   * @param {Color} side
   */
  const count = (kind, side) =>
    [...position.values()].filter(
      (piece) => piece.toLowerCase() === kind && colorOf(piece) === side,
    ).length;
  return [..."qrbnp"].flatMap((kind) => {
    const more = Math.max(0, count(kind, color) - count(kind, opposite(color)));
    return [...(color === "white" ? kind : kind.toUpperCase()).repeat(more)];
  });
}

export class Seat {
  #player = html("div", "player");
  #clock = html("span", { class: "clock", role: "timer" });
  element = html("div", "seat", this.#player, this.#clock);

  /**
   * @param {string} name
   * @param {Color} color
   * @param {Position} position
   */
  show(name, color, position) {
    const taken = html("span", "taken", ...surplus(position, color).map(pieceImage));
    fill(this.#player, who({ name }, color), taken);
  }

  /**
   * @param {number | undefined} left Milliseconds, if there is a clock.
   * @param {boolean} isToMove
   */
  showTime(left, isToMove) {
    this.element.classList.toggle("to-move", isToMove);
    this.#clock.hidden = left === undefined;
    if (left === undefined) return;
    const tenths = left < SHORT ? `.${Math.floor(left / 100) % 10}` : "";
    this.#clock.textContent = clockText(left / 1000) + tenths;
    this.#clock.classList.toggle("short", left < SHORT);
  }
}
