// The pieces on a board, which slide from one position to the next.

import { html, svg } from "./dom.js";
import { colorOf } from "./position.js";

/** @import { Position } from "./position.js" */

/** @typedef {(square: string) => [number, number]} Placer A square's column and row on the screen. */

/** @type {Record<string, string>} */
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @param {string} piece */
export const pieceName = (piece) => `${colorOf(piece)} ${NAMES[piece.toLowerCase()]}`;

/**
 * The document has to hold `pieces.svg`.
 * @param {string} piece
 */
export function pieceImage(piece) {
  const attributes = { class: `piece ${colorOf(piece)}`, "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#${piece.toLowerCase()}` }));
}

export class Pieces {
  element = html("div", "pieces");
  /** @type {Map<string, {piece: string, node: HTMLElement}>} */
  #shown = new Map();

  /** @param {string} square */
  at(square) {
    return this.#shown.get(square)?.node;
  }

  /**
   * A piece that is new on its square comes from the nearest that such a piece has left.
   * @param {Position} position
   * @param {Placer} place
   */
  show(position, place) {
    const left = new Map(
      [...this.#shown].filter(([square, { piece }]) => position.get(square) !== piece),
    );
    for (const square of left.keys()) this.#shown.delete(square);
    for (const [square, piece] of position) {
      const [x, y] = place(square);
      let shown = this.#shown.get(square);
      if (!shown) {
        const distance = (/** @type {string} */ from) =>
          Math.hypot(place(from)[0] - x, place(from)[1] - y);
        const sources = [...left.keys()].filter((from) => left.get(from)?.piece === piece);
        const [source = ""] = sources.sort((one, other) => distance(one) - distance(other));
        shown = left.get(source) ?? { piece, node: html("div", {}, pieceImage(piece)) };
        if (!left.delete(source)) this.element.append(shown.node);
        this.#shown.set(square, shown);
      }
      shown.node.style.cssText = `translate: ${100 * x}% ${100 * y}%`;
    }
    for (const { node } of left.values()) node.remove();
  }
}
