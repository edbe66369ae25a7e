// A player's errors as small boards, each of which leads to its review.

import { Board } from "./board.js";
import { button, html, outwardLink } from "./dom.js";
import { badge, numbered, unbroken } from "./model.js";
import { readFen } from "./position.js";

/** @import { Slip } from "./model.js" */

/** @typedef {(game: number, ply: number) => string} Address Where a move's review is. */

/** So many boards, or rows, are shown before the user asks for more. */
const BATCH = 12;

/**
 * Appends a batch of items, and a button for the next.
 * @param {HTMLElement} parent
 * @param {number} total
 * @param {(start: number, end: number) => HTMLElement[] | Promise<HTMLElement[]>} build
 */
export async function inBatches(parent, total, build, start = 0) {
  const end = start + BATCH;
  parent.append(...(await build(start, end)));
  if (end >= total) return;
  const showMore = () => {
    more.remove();
    inBatches(parent, total, build, end);
  };
  const more = button("action more", showMore, `Show more (${total - end})`);
  parent.append(more);
}

/**
 * @param {Slip} slip
 * @param {Address} address
 */
function card(slip, address) {
  const board = new Board();
  board.show({
    position: readFen(slip.fen),
    bottom: slip.color,
    arrows: [{ move: slip, kind: "played" }],
  });
  board.element.setAttribute("aria-hidden", "true");
  const link = html(
    "a",
    { class: "position", href: address(slip.game, slip.ply) },
    board.element,
    html("strong", {}, numbered(slip), " ", badge(slip.judgement)),
    html(
      "span",
      "against",
      `Game ${slip.game}`,
      slip.opponent && ", against ",
      html("bdi", {}, slip.opponent),
    ),
    html("span", {}, unbroken(slip.text)),
  );
  return html("div", "card", link, slip.url && outwardLink(slip.url, "The game's site"));
}

/**
 * @param {number} total
 * @param {(start: number, end: number) => Slip[] | Promise<Slip[]>} slips
 * @param {Address} address
 */
export function cards(total, slips, address) {
  const element = html("div", "cards");
  inBatches(element, total, async (start, end) =>
    (await slips(start, end)).map((slip) => card(slip, address)),
  );
  return element;
}
