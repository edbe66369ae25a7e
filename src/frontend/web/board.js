// A board: it shows a scene, and takes a move by dragging, by two taps or from the keyboard.

import { button, fill, html, setAttributes, svg } from "./dom.js";
import { badge } from "./model.js";
import { Pieces, pieceImage, pieceName } from "./pieces.js";
import {
  checkedKing,
  destinationOf,
  FILES,
  isCastling,
  originOf,
  pathOf,
  play,
  rookOf,
} from "./position.js";

/** @import { Color, Mark, Move } from "./model.js" */
/** @import { Position } from "./position.js" */

/** @typedef {{move: Move, kind: "better" | "played"}} Arrow */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Color} bottom The side that plays up the screen.
 * @property {Move} [last] The move that led here.
 * @property {Mark} [mark] What that move is worth.
 * @property {Arrow[]} [arrows]
 * @property {string[]} [rings] Squares to point out.
 * @property {Move[]} [legal] The moves that the user may make.
 */

/** So many pixels tell a drag from a tap. */
const LEAST_DRAG = 4;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

export class Board {
  #cells = Array.from({ length: 64 }, (_, index) =>
    html("div", (index + (index >> 3)) % 2 ? "dark" : "light"),
  );
  #squares = html("div", "squares", ...this.#cells);
  #pieces = new Pieces();
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
  #promotion = html("div", "promotion");
  element = html(
    "div",
    "board",
    this.#squares,
    this.#pieces.element,
    this.#arrows,
    this.#promotion,
  );

  /** @type {Scene} */
  #scene = { position: new Map(), bottom: "white" };
  /** @type {string | undefined} */
  #picked;
  /** @type {{x: number, y: number, wasPicked: boolean, hasMoved: boolean} | undefined} */
  #drag;
  /** The one cell that Tab reaches. */
  #focus = 52;
  #onMove;

  /** @param {(move: Move) => void} [onMove] */
  constructor(onMove) {
    this.#onMove = onMove;
    this.#squares.addEventListener("pointerdown", (event) => this.#grab(event));
    this.#squares.addEventListener("pointermove", (event) => this.#carry(event));
    this.#squares.addEventListener("pointerup", (event) => this.#drop(event));
    this.#squares.addEventListener("pointercancel", () => this.show(this.#scene));
    this.#squares.addEventListener("keydown", (event) => this.#press(event));
    this.#promotion.addEventListener("pointerdown", ({ target }) => {
      if (target === this.#promotion) this.show(this.#scene);
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#picked = this.#drag = undefined;
    this.element.classList.toggle("open", Boolean(scene.legal));
    fill(this.#promotion);
    fill(this.#arrows, ...(scene.arrows ?? []).map((arrow) => this.#arrow(arrow)));
    this.#draw();
  }

  /** Hands the keyboard to the board. */
  focus() {
    this.#cells[this.#focus]?.focus({ preventScroll: true });
  }

  /**
   * @param {string} square
   * @returns {[number, number]}
   */
  #place(square) {
    const [column, row] = [FILES.indexOf(square.charAt(0)), 8 - Number(square[1])];
    return this.#scene.bottom === "white" ? [column, row] : [7 - column, 7 - row];
  }

  /** @param {number} index A cell, counted from the top left. */
  #square(index) {
    const turned = this.#scene.bottom === "white" ? index : 63 - index;
    return FILES.charAt(turned % 8) + (8 - (turned >> 3));
  }

  #draw() {
    const { position, last, mark, rings = [], legal } = this.#scene;
    const [path, king] = last ? [pathOf(last), checkedKing(position, last)] : [[]];
    for (const [index, cell] of this.#cells.entries()) {
      const square = this.#square(index);
      const piece = position.get(square);
      setAttributes(cell, {
        role: legal ? "button" : "img",
        tabindex: legal && (index === this.#focus ? 0 : -1),
        "aria-label": piece ? `${square}, ${pieceName(piece)}` : square,
        "data-square": square,
        "data-rank": index % 8 === 0 ? square[1] : null,
        "data-file": index >= 56 ? square[0] : null,
      });
      cell.classList.toggle(
        "last",
        path.some((one) => one === square),
      );
      cell.classList.toggle("check", square === king);
      cell.classList.toggle("picked", square === this.#picked);
      cell.classList.toggle("movable", this.#movesFrom(square).length > 0);
      cell.classList.remove("under");
      fill(
        cell,
        rings.includes(square) && html("span", "ring"),
        this.#movesTo(square).length > 0 && html("span", piece ? "capture" : "dot"),
        mark && square === path[1] && badge(mark),
      );
    }
    this.#pieces.show(position, (square) => this.#place(square));
  }

  /** @param {Arrow} arrow */
  #arrow({ move, kind }) {
    const [from, to] = [originOf(move), destinationOf(move)];
    // In Chess960 a king may castle without moving.
    const [[x, y], [toX, toY]] = [
      this.#place(from),
      this.#place(to === from ? move.uci.slice(2, 4) : to),
    ];
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    // An arrow stops short of a piece, so as not to hide it.
    const tip = Math.hypot(toX - x, toY - y) - (this.#scene.position.has(to) ? 0.28 : 0.08);
    return svg(
      "g",
      { class: kind, transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` },
      svg("path", { class: "shaft", d: `M${tip - 0.35} 0H0.25` }),
      svg("path", { class: "head", d: `M${tip} 0l-.36 .24v-.48z` }),
    );
  }

  /** @param {string | undefined} square */
  #movesFrom(square) {
    return this.#scene.legal?.filter((move) => originOf(move) === square) ?? [];
  }

  /**
   * What the picked piece can do on a square: one move, or the promotions. A king castles by going
   * to its rook, or to where it ends up unless that is also an ordinary move.
   * @param {string} square
   */
  #movesTo(square) {
    const moves = square === this.#picked ? [] : this.#movesFrom(this.#picked);
    const ordinary = moves.filter((move) => !isCastling(move) && destinationOf(move) === square);
    const castlings = moves.filter(isCastling);
    const onRook = castlings.filter((move) => rookOf(this.#scene.position, move) === square);
    const beside = castlings.filter((move) => destinationOf(move) === square);
    return [ordinary, onRook, beside].find((some) => some.length > 0) ?? [];
  }

  /**
   * Moves the picked piece to a square, or else picks the piece there, or lets go.
   * @param {string} square
   */
  #touch(square) {
    const [move, ...others] = this.#movesTo(square);
    this.#picked = !move && this.#movesFrom(square).length > 0 ? square : undefined;
    if (move && others.length === 0) this.#onMove?.(move);
    else this.#draw();
    if (move && others.length > 0) this.#askPromotion(square, [move, ...others]);
  }

  /**
   * @param {string} square
   * @param {Move[]} moves
   */
  #askPromotion(square, moves) {
    const [column, row] = this.#place(square);
    const order = (/** @type {Move} */ move) => "qnrb".indexOf(move.uci.charAt(4));
    const choices = moves.map((move) => {
      const style = `grid-area: ${1 + Math.abs(row - order(move))} / ${1 + column}`;
      const image = pieceImage(play(this.#scene.position, move).get(square) ?? "");
      return button({ style, "aria-label": move.san }, () => this.#onMove?.(move), image);
    });
    fill(this.#promotion, ...choices);
    choices[moves.findIndex((move) => order(move) === 0)]?.focus({ preventScroll: true });
  }

  /**
   * Where the pointer is, in squares from the top left, and the cell under it, if any.
   * @param {PointerEvent} event
   */
  #locate({ clientX, clientY }) {
    const { left, top, width } = this.#squares.getBoundingClientRect();
    const [x, y] = [(8 * (clientX - left)) / width, (8 * (clientY - top)) / width];
    const isInside = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
    return { x, y, index: isInside ? 8 * Math.floor(y) + Math.floor(x) : undefined };
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const { index } = this.#locate(event);
    if (!this.#scene.legal || event.button !== 0 || !event.isPrimary || index === undefined) return;
    // The keys stay with the game unless the user has tabbed to the board.
    event.preventDefault();
    const wasPicked = this.#picked === this.#square(index);
    this.#squares.setPointerCapture(event.pointerId);
    this.#touch(this.#square(index));
    if (this.#picked)
      this.#drag = { x: event.clientX, y: event.clientY, wasPicked, hasMoved: false };
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const [drag, piece] = [this.#drag, this.#pieces.at(this.#picked ?? "")];
    if (!drag || !piece || !event.isPrimary) return;
    drag.hasMoved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) >= LEAST_DRAG;
    if (!drag.hasMoved) return;
    const { x, y, index } = this.#locate(event);
    piece.style.cssText = `translate: ${100 * x - 50}% ${100 * y - 50}%; transition: none; z-index: 3`;
    for (const [other, cell] of this.#cells.entries())
      cell.classList.toggle("under", other === index);
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const [drag, { index }] = [this.#drag, this.#locate(event)];
    if (!drag || !event.isPrimary) return;
    this.#drag = undefined;
    const square = index === undefined ? "" : this.#square(index);
    if (this.#movesTo(square).length > 0) return this.#touch(square);
    if (square !== this.#picked || drag.wasPicked) this.#picked = undefined;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#scene.legal) return;
    const step = KEY_STEPS[event.key];
    if (step) {
      this.#focus = (this.#focus + step + 64) % 64;
      this.#draw();
      this.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#touch(this.#square(this.#focus));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
