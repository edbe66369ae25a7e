// A board: it shows a scene, and takes a move by dragging, by two taps or from the keyboard.

import { Arrows } from "./arrows.js";
import { fill, html, setAttributes } from "./dom.js";
import { followPointer } from "./hand.js";
import { badge } from "./model.js";
import { Pieces, pieceName } from "./pieces.js";
import { checkedKing, colorOf, FILES, isSame, movesBetween, originOf, pathOf } from "./position.js";
import { Promotion } from "./promotion.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Point } from "./hand.js" */
/** @import { Color, Mark, Move } from "./model.js" */
/** @import { Placer } from "./pieces.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Color} bottom The side that plays up the screen.
 * @property {Move} [last] The move that led here.
 * @property {Mark} [mark] What that move is worth.
 * @property {Arrow[]} [arrows]
 * @property {string[]} [rings] Squares to point out.
 * @property {Move[]} [legal] The moves that the user may make.
 * @property {readonly Color[]} [loose] The sides whose pieces may be put anywhere, as in a premove.
 * @property {string[]} [planned] The squares of a premove.
 */

/**
 * @typedef {object} Listener
 * @property {(move: Move) => void} [move] A legal move was made.
 * @property {(from: string, to?: string) => void} [shift] A loose piece was moved, or taken off.
 * @property {(square: string) => boolean} [touch] Hears of a press first, and may keep it.
 */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

export class Board {
  #cells = Array.from({ length: 64 }, (_, index) =>
    html("div", (index + (index >> 3)) % 2 ? "dark" : "light"),
  );
  #squares = html("div", "squares", ...this.#cells);
  #pieces = new Pieces();
  #arrows = new Arrows();
  #promotion = new Promotion();
  element = html(
    "div",
    "board",
    this.#squares,
    this.#pieces.element,
    this.#arrows.element,
    this.#promotion.element,
  );

  /** @type {Scene} */
  #scene = { position: new Map(), bottom: "white" };
  /** @type {string | undefined} */
  #picked;
  /** A second tap on the picked piece lets go of it. */
  #isTappedAgain = false;
  /** @type {Point | undefined} */
  #carried;
  /** The one cell that Tab reaches. */
  #focus = 52;
  #listener;

  /** @param {Listener} listener */
  constructor(listener = {}) {
    this.#listener = listener;
    followPointer(this.#squares, {
      grab: (cell) => this.#grab(this.#square(cell)),
      carry: (point) => this.#carry(point),
      drop: (cell, isCarried) => this.#drop(cell, isCarried),
      cancel: () => this.#pick(undefined),
      sketch: (from, to) => {
        this.#arrows.sketch(this.#square(from), this.#square(to));
        this.#draw();
      },
    });
    this.#squares.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * A piece stays in the hand while the engine redraws its arrows, or the opponent moves.
   * @param {Scene} scene
   */
  show(scene) {
    const [before, held] = [this.#scene, this.#picked ?? ""];
    this.#scene = scene;
    if (!isSame(before.position, scene.position)) this.#arrows.wipe();
    if (!isSame(before.position, scene.position) || before.bottom !== scene.bottom || !scene.legal)
      this.#promotion.close();
    this.element.classList.toggle("open", this.#isOpen);
    const isKept = before.position.get(held) === scene.position.get(held) && this.#isMovable(held);
    this.#pick(isKept ? held : undefined);
  }

  /** Hands the keyboard to the board. */
  focus() {
    this.#cells[this.#focus]?.focus({ preventScroll: true });
  }

  get #isOpen() {
    return Boolean(this.#scene.legal ?? this.#scene.loose);
  }

  /** @type {Placer} */
  #place = (square) => {
    const [column, row] = [FILES.indexOf(square.charAt(0)), 8 - Number(square[1])];
    return this.#scene.bottom === "white" ? [column, row] : [7 - column, 7 - row];
  };

  /** @param {number} cell Counted from the top left. */
  #square(cell) {
    const turned = this.#scene.bottom === "white" ? cell : 63 - cell;
    return FILES.charAt(turned % 8) + (8 - (turned >> 3));
  }

  #draw() {
    const { position, last, mark, arrows = [], rings = [], planned = [] } = this.#scene;
    /** @type {string[]} */
    const path = last ? pathOf(last) : [];
    const king = last && checkedKing(position, last);
    for (const [index, cell] of this.#cells.entries()) {
      const square = this.#square(index);
      const piece = position.get(square);
      setAttributes(cell, {
        role: this.#isOpen ? "button" : "img",
        tabindex: this.#isOpen ? (index === this.#focus ? 0 : -1) : null,
        "aria-label": piece ? `${square}, ${pieceName(piece)}` : square,
        "data-square": square,
        "data-rank": index % 8 === 0 ? square[1] : null,
        "data-file": index >= 56 ? square[0] : null,
      });
      cell.classList.toggle("last", path.includes(square));
      cell.classList.toggle("planned", planned.includes(square));
      cell.classList.toggle("check", square === king);
      cell.classList.toggle("picked", square === this.#picked);
      cell.classList.toggle("movable", this.#isMovable(square));
      cell.classList.remove("under");
      fill(
        cell,
        rings.includes(square) && html("span", "ring"),
        this.#movesTo(square).length > 0 && html("span", piece ? "capture" : "dot"),
        mark && square === path[1] && badge(mark),
      );
    }
    this.#pieces.show(position, this.#place);
    this.#arrows.show(arrows, position, this.#place);
    if (this.#carried) this.#carry(this.#carried);
  }

  /** @param {string | undefined} square */
  #isLoose(square = "") {
    const piece = this.#scene.position.get(square);
    return Boolean(piece && this.#scene.loose?.includes(colorOf(piece)));
  }

  /** @param {string} square */
  #isMovable(square) {
    const { legal = [] } = this.#scene;
    return this.#isLoose(square) || legal.some((move) => originOf(move) === square);
  }

  /** @param {string} square */
  #movesTo(square) {
    const { position, legal = [] } = this.#scene;
    return this.#picked ? movesBetween(position, legal, this.#picked, square) : [];
  }

  /** @param {string | undefined} square */
  #pick(square) {
    this.#picked = square;
    if (!square) this.#carried = undefined;
    this.#draw();
  }

  /**
   * Moves the picked piece to a square, and tells whether it could.
   * @param {string} square
   */
  #moveTo(square) {
    const [from, moves] = [this.#picked, this.#movesTo(square)];
    if (!from || from === square || (moves.length === 0 && !this.#isLoose(from))) return false;
    this.#picked = this.#carried = undefined;
    const isByKeys = this.#squares.contains(document.activeElement);
    const choose = (/** @type {Move | undefined} */ move) => {
      if (isByKeys) this.focus();
      if (move) this.#listener.move?.(move);
    };
    if (moves.length === 0) this.#listener.shift?.(from, square);
    else if (moves.length === 1) choose(moves[0]);
    else this.#promotion.ask(moves, this.#scene.position, this.#place, choose);
    this.#draw();
    return true;
  }

  /**
   * Moves the picked piece to a square, or else picks the piece there, or lets go.
   * @param {string} square
   */
  #touch(square) {
    if (this.#listener.touch?.(square)) return;
    const isOtherLoose = this.#isLoose(square) && this.#isLoose(this.#picked);
    if (isOtherLoose || !this.#moveTo(square))
      this.#pick(this.#isMovable(square) ? square : undefined);
  }

  /** @param {string} square */
  #grab(square) {
    this.#arrows.wipe();
    this.#isTappedAgain = this.#picked === square;
    this.#touch(square);
    return this.#isOpen;
  }

  /** @param {Point} point */
  #carry(point) {
    const piece = this.#pieces.at(this.#picked ?? "");
    if (!piece) return;
    this.#carried = point;
    const { x, y, cell } = point;
    piece.style.cssText = `translate: ${100 * x - 50}% ${100 * y - 50}%; transition: none; z-index: 3`;
    for (const [index, node] of this.#cells.entries())
      node.classList.toggle("under", index === cell);
  }

  /**
   * @param {number | undefined} cell
   * @param {boolean} isCarried
   */
  #drop(cell, isCarried) {
    const [from, to] = [this.#picked, cell === undefined ? undefined : this.#square(cell)];
    this.#carried = undefined;
    if (!from || (to && this.#moveTo(to))) return;
    this.#pick(to === from && (isCarried || !this.#isTappedAgain) ? from : undefined);
    if (!to && this.#isLoose(from)) this.#listener.shift?.(from);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [step, square] = [KEY_STEPS[event.key], this.#square(this.#focus)];
    if (!this.#isOpen) return;
    if (step) {
      this.#focus = (this.#focus + step + 64) % 64;
      this.#draw();
      this.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (square === this.#picked) this.#pick(undefined);
      else this.#touch(square);
    } else if (event.key === "Escape" && this.#picked) {
      this.#pick(undefined);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
