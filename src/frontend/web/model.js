// The types of what `src/review/model` and `src/review/player` write, and how their parts look.
// docs/review.md describes each field.

import { html } from "./dom.js";

/** @typedef {"white" | "black"} Color */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement */
/** @typedef {{cp?: number, mate?: number, win_share: number, text: string}} Score */
/** @typedef {{san: string, uci: string}} Move */
/** @typedef {{san: string, uci: string}} Line Its moves, between spaces. */
/** @typedef {{kind: string, missed: boolean, text: string, squares: string[], plies: number}} Reason */
/** @typedef {{kind: string, text: string}} Praise */
/** @typedef {{good: boolean, score: Score, line: Line}} Try */

/**
 * @typedef {object} Verdict
 * @property {Score} score
 * @property {Judgement} [judgement]
 * @property {Reason} [reason]
 * @property {Praise} [praise]
 * @property {Line} best
 * @property {Line} played
 * @property {Score} best_score
 * @property {string} text
 * @property {Try[]} [tries]
 */

/**
 * @typedef {object} Ply
 * @property {number} ply
 * @property {number} number
 * @property {Color} color
 * @property {string} fen
 * @property {string} san
 * @property {string} uci
 * @property {number} [clock]
 * @property {string[]} [comments]
 * @property {Verdict} [review]
 */

/**
 * @typedef {object} Figures
 * @property {number} accuracy
 * @property {number} average_loss
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 */

/** @typedef {{name?: string, rating?: string, figures?: Figures}} Player */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {Player} white
 * @property {Player} black
 * @property {string} result
 * @property {string} [event]
 * @property {string} [site]
 * @property {string} [date]
 * @property {string} [opening]
 * @property {string} [url]
 * @property {string} fen
 * @property {string[]} [comments]
 * @property {Ply[]} moves
 * @property {number[]} moments
 */

/**
 * @typedef {object} Slip
 * @property {number} game
 * @property {number} ply
 * @property {number} number
 * @property {Color} color
 * @property {string} fen
 * @property {string} san
 * @property {string} uci
 * @property {Judgement} judgement
 * @property {string} text
 * @property {string} [opponent]
 * @property {string} [url]
 */

/** @typedef {"kind" | "phase" | "opening" | "color" | "time_left"} Breakdown */
/** @typedef {{name: string, moves?: number, errors: number}} Group */

/**
 * @typedef {object} Summary A report's figures, without the games and positions that they count.
 * @property {string[]} names
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} [accuracy]
 * @property {number} moves
 * @property {number} decided_moves
 * @property {number} errors
 * @property {Record<Breakdown, Group[]>} by
 */

/**
 * @typedef {object} Lists
 * @property {{game: number, color: Color}[]} games
 * @property {Slip[]} errors
 * @property {Record<Breakdown, {name: string, moves?: number, errors: number[]}[]>} by
 */

/** @typedef {Omit<Summary, keyof Lists> & Lists} Report */

/** @type {readonly Color[]} */
export const COLORS = ["white", "black"];
export const SIGNS = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  praise: "!",
  right: "✓",
  wrong: "✕",
};

/** @typedef {keyof typeof SIGNS} Mark */

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @param {string} result As in PGN. */
export const resultText = (result) => result.replaceAll("1/2", "½").replace(/[-*]/, "–");

/** @param {number} seconds */
export function clockText(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), Math.floor(seconds % 60)];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes % 60)}`}:${padded(rest)}`;
}

/** @param {string} word */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Verdict | undefined} verdict
 * @returns {Mark | undefined}
 */
export const markOf = (verdict) => verdict?.judgement ?? (verdict?.praise && "praise");

/**
 * The sign tells the marks apart, and so do shape and colour.
 * @param {Mark} mark
 */
export function badge(mark) {
  return html(
    "abbr",
    { class: `badge ${mark}`, title: mark === "praise" ? "Good move" : capitalised(mark) },
    SIGNS[mark],
  );
}

/** @param {Color} color */
export const disc = (color) => html("span", { class: `side ${color}`, title: capitalised(color) });

/** @param {{number: number, color: Color, san: string}} move */
export function numbered({ number, color, san }) {
  return `${number}${color === "white" ? "." : "..."}\u00a0${san}`;
}

/** @typedef {{number: number, color: Color}} Turn Whose move it is, and its number. */

/**
 * @param {Turn} turn
 * @param {number} plies
 * @returns {Turn}
 */
export function turnAfter({ number, color }, plies) {
  const half = plies + (color === "white" ? 0 : 1);
  return { number: number + (half >> 1), color: half % 2 === 0 ? "white" : "black" };
}

/**
 * A move as it stands in a line, where Black's has a number only if it comes first.
 * @param {Turn} start
 * @param {number} index
 * @param {string} san
 */
export function inLine(start, index, san) {
  const turn = turnAfter(start, index);
  return index === 0 || turn.color === "white" ? numbered({ ...turn, san }) : san;
}

/**
 * Keeps a sentence from breaking between a move's number and the move.
 * @param {string} text
 */
export const unbroken = (text) => text.replace(/((?:^| )\d+\.(?:\.\.)?) /g, "$1\u00a0");

/**
 * @param {Line} line
 * @returns {Move[]}
 */
export function movesOf(line) {
  const names = line.san.split(" ");
  return line.uci.split(" ").map((uci, index) => ({ uci, san: names[index] ?? uci }));
}

/**
 * The move that a line starts with.
 * @param {Line} line
 * @returns {Move}
 */
export function firstOf({ san, uci }) {
  return { san: san.replace(/ .*/, ""), uci: uci.replace(/ .*/, "") };
}
