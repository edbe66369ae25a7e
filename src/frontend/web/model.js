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

/** @typedef {{name: string, moves?: number, errors: number[]}} Group */

/**
 * @typedef {object} Report
 * @property {string[]} names
 * @property {{game: number, color: Color}[]} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} [accuracy]
 * @property {number} moves
 * @property {number} decided_moves
 * @property {Slip[]} errors
 * @property {Record<"kind" | "phase" | "opening" | "color" | "time_left", Group[]>} by
 */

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
