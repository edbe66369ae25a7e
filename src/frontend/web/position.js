// Where the pieces stand. The rules stay in Rust: this only carries out moves that are known to be
// legal, and reads castling and check off their SAN.

/** @import { Move, Turn } from "./model.js" */

/** @typedef {ReadonlyMap<string, string>} Position From a square's name to a piece's letter in FEN. */

export const FILES = "abcdefgh";

/** @param {string} piece */
export const colorOf = (piece) => (piece === piece.toUpperCase() ? "white" : "black");

/** @param {Move} move */
const isCastling = (move) => move.san.startsWith("O-O");

/** @param {Move} move */
export const originOf = (move) => move.uci.slice(0, 2);

/** @param {Move} move */
export const isPass = (move) => move.uci === "0000";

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
function rookOf(position, move) {
  const named = move.uci.slice(2, 4);
  return position.has(named) ? named : (isLong(move) ? "a" : "h") + move.uci[1];
}

/**
 * The two squares between which a move is drawn, or none for a pass.
 * @param {Move} move
 */
export const pathOf = (move) => (isPass(move) ? [] : [originOf(move), destinationOf(move)]);

/**
 * What a gesture from one square to another can mean: one move, or the promotions. A king castles by
 * going to its rook, or to where it ends up unless that is also an ordinary move.
 * @param {Position} position
 * @param {Move[]} legal
 * @param {string} from
 * @param {string} to
 */
export function movesBetween(position, legal, from, to) {
  const moves = from === to ? [] : legal.filter((move) => originOf(move) === from);
  const ordinary = moves.filter((move) => !isCastling(move) && destinationOf(move) === to);
  const castlings = moves.filter(isCastling);
  const onRook = castlings.filter((move) => rookOf(position, move) === to);
  const beside = castlings.filter((move) => destinationOf(move) === to);
  return [ordinary, onRook, beside].find((some) => some.length > 0) ?? [];
}

/**
 * @param {Position} one
 * @param {Position} other
 */
export const isSame = (one, other) =>
  one.size === other.size && [...one].every(([square, piece]) => other.get(square) === piece);

/**
 * @param {string} fen
 * @returns {Turn}
 */
export function turnOf(fen) {
  const [, side, , , , number] = fen.split(" ");
  return { number: Number(number) || 1, color: side === "b" ? "black" : "white" };
}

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
