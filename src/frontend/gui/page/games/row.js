// One game in the list.

import { html } from "../../../web/dom.js";
import { COLORS, counted, resultText } from "../../../web/model.js";
import { who } from "../../../web/overview.js";

/** @import { Color, Player } from "../../../web/model.js" */
/** @import { ReviewState } from "../shell/types.js" */

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {Player & {accuracy?: number}} white
 * @property {Player & {accuracy?: number}} black
 * @property {string} result
 * @property {string} [date]
 * @property {string} [event]
 * @property {string} [opening]
 * @property {number} plies
 * @property {Color} [me]
 * @property {ReviewState} review
 */

/** @type {Record<string, Color>} */
const WINNERS = { "1-0": "white", "0-1": "black" };
const STATES = { none: "Not reviewed", queued: "In the queue", done: "" };

/**
 * @param {Row} game
 * @param {boolean} isSelected
 */
export function gameRow(game, isSelected) {
  const { id, result, me, review } = game;
  const label = `${COLORS.map((color) => game[color].name ?? "?").join(" – ")}, game ${id}`;
  const players = COLORS.map((color) => {
    const { accuracy } = game[color];
    const figure =
      accuracy !== undefined &&
      html("span", { class: "accuracy", title: "Accuracy" }, `${Math.round(accuracy)}%`);
    return html("span", color === me ? "player me" : "player", who(game[color], color), figure);
  });
  const outcome = me && WINNERS[result] ? (WINNERS[result] === me ? "won" : "lost") : "";
  const topic = [game.opening ?? game.event, counted(Math.ceil(game.plies / 2), "move")];
  const tick = html("input", {
    type: "checkbox",
    value: id,
    checked: isSelected || null,
    "aria-label": `Select ${label}`,
  });
  return html(
    "li",
    {},
    html("label", "tick", tick),
    html(
      "a",
      { href: `#review/${id}` },
      html("span", "players", ...players),
      html("span", `result ${outcome}`, resultText(result)),
      html("span", "topic", ...topic.map((part) => html("bdi", {}, part))),
      html("span", "when", html("span", {}, game.date), html("span", {}, STATES[review])),
    ),
  );
}
