// The game in play, as the server sends it.

/** @import { Color, Ply } from "../../../web/model.js" */
/** @import { Situation } from "../shell/types.js" */

/** @typedef {{white: number, black: number, running?: Color}} Clock Milliseconds that are left. */

/**
 * @typedef {object} Play
 * @property {number} revision It grows with each change, and a request names the one that it is about.
 * @property {Color} human
 * @property {string} name The opponent's.
 * @property {string} fen The start.
 * @property {Ply[]} moves
 * @property {Situation} position
 * @property {boolean} waiting Whether the opponent is to move.
 * @property {boolean} can_undo
 * @property {Clock} [clock]
 * @property {{result: string, text: string, game?: number}} [end]
 */

export {};
