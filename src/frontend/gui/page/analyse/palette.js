// The editor's pieces: choose one and click on squares, or drag it onto the board.

import { button, html, icon } from "../../../web/dom.js";
import { pieceImage, pieceName } from "../../../web/pieces.js";

const [HAND, ERASER] = ["hand", ""];

export class Palette {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #tool = HAND;

  constructor() {
    /**
     * @param {string} tool
     * @param {string} label
     * @param {Element} picture
     */
    const add = (tool, label, picture) =>
      this.#buttons.set(
        tool,
        button(
          { type: "button", "aria-label": label, title: label },
          () => this.#choose(tool),
          picture,
        ),
      );
    const addPieces = (/** @type {string} */ pieces) => {
      for (const piece of pieces) {
        const picture = html("span", { draggable: true }, pieceImage(piece));
        picture.addEventListener("dragstart", ({ dataTransfer }) =>
          dataTransfer?.setData("piece", piece),
        );
        add(piece, pieceName(piece), picture);
      }
    };
    add(HAND, "Move pieces", icon("M6 3v16l4.5-4 2.5 6 2.5-1-2.5-6h6z"));
    addPieces("KQRBNP");
    add(ERASER, "Remove pieces", icon("M4 7h16M10 7V4h4v3M6 7l1 13h10l1-13"));
    addPieces("kqrbnp");
    this.element = html("div", "palette", ...this.#buttons.values());
    this.#choose(HAND);
  }

  /** What a click puts on a square: a piece's letter, or an empty one. None if it moves pieces. */
  get brush() {
    return this.#tool === HAND ? undefined : this.#tool;
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    for (const [other, node] of this.#buttons) node.ariaPressed = String(other === tool);
  }
}
