// The user's mistakes as a deck of cards: its counts and kinds, and when a card is due.

import { html } from "../../../web/dom.js";
import { select } from "../parts/forms.js";
import { whoButton } from "../parts/players.js";
import { queryOf } from "../shell/api.js";
import { rebuild, rewrite } from "../shell/route.js";

/** @import { Ply } from "../../../web/model.js" */
/** @import { Options } from "../parts/forms.js" */

/**
 * @typedef {object} Card
 * @property {number} game
 * @property {number} ply
 * @property {number} revision The number of answers so far.
 * @property {number} [due] None if it is new.
 * @property {string} [opponent]
 * @property {string} [date]
 * @property {Ply} move
 * @property {Ply} [previous]
 */

/** @typedef {{total: number, due: number, fresh: number}} Counts */
/** @typedef {Counts & {next_due?: number, kinds: (Counts & {name: string})[], card?: Card}} Deck */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** @param {number} moment As "in 3 days". */
export function timeUntil(moment) {
  const wait = moment - Date.now();
  const [unit, length] = UNITS.find(([, length]) => wait > 0.95 * length) ?? ["minute", 60_000];
  return new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.round(wait / length)), unit);
}

/**
 * @param {Deck} deck
 * @param {string} kind
 */
export function deckPanel({ due, fresh, total, kinds }, kind) {
  /** @type {Options} */
  const options = kinds.map(({ name, total }) => [name, `${name} (${total})`]);
  const menu = select("kind", [["", "All kinds of mistake"], ...options], kind, {
    "aria-label": "Kind",
  });
  menu.addEventListener("change", () => {
    rewrite(`#train?${queryOf({ kind: menu.value })}`);
    rebuild();
  });
  const counts = Object.entries({ Due: due, New: fresh, "In all": total }).map(([label, count]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, String(count))),
  );
  const download = html(
    "a",
    { class: "action", href: `api/train.pgn?${queryOf({ kind })}`, download: "mistakes.pgn" },
    "Export",
  );
  return [
    html("dl", "counts", ...counts),
    html("div", "buttons", menu, download, whoButton(rebuild)),
  ];
}
