// The arrows on a board: those of a scene, and those that the user draws with the right button.

import { fill, svg } from "./dom.js";
import { destinationOf, originOf } from "./position.js";

/** @import { Move } from "./model.js" */
/** @import { Placer } from "./pieces.js" */
/** @import { Position } from "./position.js" */

/** @typedef {{move: Move, kind: "better" | "played" | "other" | "threat"}} Arrow */

export class Arrows {
  element = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
  /** @type {Set<string>} Each is two squares, which are the same for a circle. */
  #sketches = new Set();

  /**
   * Draws an arrow, or rubs it out if it is there.
   * @param {string} from
   * @param {string} to
   */
  sketch(from, to) {
    if (!this.#sketches.delete(from + to)) this.#sketches.add(from + to);
  }

  wipe() {
    this.#sketches.clear();
  }

  /**
   * @param {Arrow[]} arrows
   * @param {Position} position
   * @param {Placer} place
   */
  show(arrows, position, place) {
    /**
     * @param {string} kind
     * @param {string} from
     * @param {string} to
     */
    const shape = (kind, from, to) => {
      const [[x, y], [toX, toY]] = [place(from), place(to)];
      if (from === to) return svg("circle", { class: kind, cx: x + 0.5, cy: y + 0.5, r: 0.45 });
      const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
      // An arrow stops short of a piece, so as not to hide it.
      const tip = Math.hypot(toX - x, toY - y) - (position.has(to) ? 0.28 : 0.08);
      return svg(
        "g",
        { class: kind, transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` },
        svg("path", { class: "shaft", d: `M${tip - 0.35} 0H0.25` }),
        svg("path", { class: "head", d: `M${tip} 0l-.36 .24v-.48z` }),
      );
    };
    const given = arrows.map(({ move, kind }) => {
      const [from, to] = [originOf(move), destinationOf(move)];
      // In Chess960 a king may castle without moving.
      return shape(kind, from, to === from ? move.uci.slice(2, 4) : to);
    });
    const drawn = [...this.#sketches].map((pair) =>
      shape("sketch", pair.slice(0, 2), pair.slice(2)),
    );
    fill(this.element, ...given, ...drawn);
  }
}
