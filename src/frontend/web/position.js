// Where the pieces stand. The rules stay in Rust: this only carries out moves that are known to be
// legal, and reads castling and check off their SAN.

/** @import { Move } from "./model.js" */

/** @typedef {ReadonlyMap<string, string>} Position From a square's name to a piece's letter in FEN. */

export const FILES = "abcdefgh";

/** @param {string} piece */
export const colorOf = (piece) => (piece === piece.toUpperCase() ? "white" : "black");

/** @param {Move} move */
export const isCastling = (move) => move.san.startsWith("O-O");

/** @param {Move} move */
export const originOf = (move) => move.uci.slice(0, 2);

/** @param {Move} move */
const isPass = (move) => move.uci === "0000";

/** @param {Move} move */
const isLong = (move) => move.san.startsWith("O-O-O");

/**
 * Where the piece ends up.
 * @param {Move} move
 */
export function destinationOf(move) {
  return isCastling(move) ? (isLong(move) ? "c" : "g") + move.uci[1] : move.uci.slice(2, 4);
}

/**
 * Where the rook of a castling starts. In Chess960 the move names it, and otherwise it is a corner.
 * @param {Position} position
 * @param {Move} move
 */
export function rookOf(position, move) {
  const named = move.uci.slice(2, 4);
  return position.has(named) ? named : (isLong(move) ? "a" : "h") + move.uci[1];
}

/**
 * The two squares between which a move is drawn, or none for a pass.
 * @param {Move} move
 */
export const pathOf = (move) => (isPass(move) ? [] : [originOf(move), destinationOf(move)]);

/**
 * @param {string} fen
 * @returns {Position}
 */
export function readFen(fen) {
  const position = new Map();
  const cells = fen.replace(/ .*|\//g, "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  for (const [index, piece] of [...cells].entries()) {
    if (piece !== " ") position.set(FILES.charAt(index % 8) + (8 - (index >> 3)), piece);
  }
  return position;
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function play(position, move) {
  const [from, to] = [originOf(move), destinationOf(move)];
  const [next, piece] = [new Map(position), position.get(from)];
  if (!piece) return position;
  const own = (/** @type {string} */ kind) =>
    colorOf(piece) === "white" ? kind.toUpperCase() : kind;
  next.delete(from);
  if (isCastling(move)) {
    next.delete(rookOf(position, move));
    next.set((isLong(move) ? "d" : "f") + from[1], own("r"));
  } else if (piece === own("p") && from[0] !== to[0] && !position.has(to)) {
    next.delete(to.charAt(0) + from[1]);
  }
  return next.set(to, own(move.uci[4] ?? piece));
}

/**
 * The square of the king that a move has put in check, if it has.
 * @param {Position} after
 * @param {Move} move
 */
export function checkedKing(after, move) {
  if (!/[+#]$/.test(move.san)) return undefined;
  const king = colorOf(after.get(destinationOf(move)) ?? "") === "white" ? "k" : "K";
  return [...after].find(([, piece]) => piece === king)?.[0];
}
