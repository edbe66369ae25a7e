// What a screen is, and what the server sends to more than one of them.

/** @import { Color, Move } from "../../../web/model.js" */

/**
 * @typedef {object} Route
 * @property {string} detail
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the user leaves the screen.
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [open] Called once the element is in the document.
 * @property {(event: KeyboardEvent) => void} [press]
 */

/**
 * @typedef {object} Situation A position, and what the rules say about it.
 * @property {string} fen
 * @property {Color} turn
 * @property {number} number
 * @property {boolean} check
 * @property {Move[]} legal
 * @property {Move} [last]
 * @property {{result: string, text: string}} [outcome]
 */

/**
 * @typedef {object} Status
 * @property {number} games
 * @property {number} reviewed
 * @property {number} queued
 * @property {number} due
 * @property {{game: number, progress: number, paused: boolean}} [reviewing]
 * @property {string} [failure] Why the reviews can't go on.
 * @property {number} stamp It changes whenever games or reviews do.
 * @property {number} play The revision of the game in play.
 * @property {{upload: number, ratings: [number, number]}} limits
 */

/** @typedef {"none" | "queued" | "done"} ReviewState */

export {};
