// What is said of a game as a whole: who played it, how well, and where it was decided.

import { button, html, outwardLink } from "./dom.js";
import { badge, COLORS, capitalised, disc, numbered, resultText } from "./model.js";
import { mistakesOf } from "./practice.js";

/** @import { Child } from "./dom.js" */
/** @import { Color, Figures, Game, Player } from "./model.js" */

/**
 * @param {Game} game
 * @param {Color} color
 */
export const nameOf = (game, color) => game[color].name ?? capitalised(color);

/**
 * @param {Player} player
 * @param {Color} color
 */
export function who({ name, rating }, color) {
  return html(
    "span",
    "who",
    disc(color),
    html("bdi", "name", name ?? capitalised(color)),
    rating && html("bdi", "rating", rating),
  );
}

/** @param {Game} game */
export function gameTitle(game) {
  const [white, black] = COLORS.map((color) => who(game[color], color));
  return html("h1", {}, white, html("span", "result", resultText(game.result)), black);
}

/** @param {Game} game */
function facts({ event, site, date, opening, url, comments = [] }) {
  const known = [event, site === url ? undefined : site, date, opening];
  return [
    html("p", "facts", ...known.map((fact) => fact && html("span", {}, html("bdi", {}, fact)))),
    url && outwardLink(url, url.replace(/^https?:\/\/(www\.)?/i, "")),
    ...comments.map((comment) => html("blockquote", { dir: "auto" }, comment)),
  ];
}

/**
 * @param {Game} game
 * @param {(color: Color) => void} practise
 */
function figures(game, practise) {
  /**
   * @param {Child[]} label
   * @param {(figures: Figures) => string | number} value
   */
  const row = (label, value) => {
    const cells = COLORS.map((color) => game[color].figures).map((side) =>
      html("td", {}, side ? `${value(side)}` : "–"),
    );
    return html("tr", {}, html("th", { scope: "row" }, ...label), ...cells);
  };
  const offers = COLORS.map((color) => {
    const attributes = { class: "action", "aria-label": `Practise ${color}'s mistakes` };
    return html(
      "td",
      {},
      mistakesOf(game, color).length > 0 && button(attributes, () => practise(color), "Practise"),
    );
  });
  const heads = COLORS.map((color) =>
    html("th", { scope: "col" }, disc(color), ` ${capitalised(color)}`),
  );
  return html(
    "table",
    "figures",
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html(
      "tbody",
      {},
      row(["Accuracy"], (side) => `${Math.round(side.accuracy)}%`),
      html("tr", {}, html("td"), ...offers),
      row([badge("blunder"), " Blunders"], (side) => side.blunders),
      row([badge("mistake"), " Mistakes"], (side) => side.mistakes),
      row([badge("inaccuracy"), " Inaccuracies"], (side) => side.inaccuracies),
      row([html("abbr", { title: "Average centipawn loss" }, "Avg. loss")], (side) =>
        Math.round(side.average_loss),
      ),
    ),
  );
}

/**
 * @param {Game} game
 * @param {(step: number) => void} go
 */
export function moments(game, go) {
  const buttons = game.moves
    .filter((move) => game.moments.includes(move.ply))
    .map((move) =>
      button(
        {},
        () => go(move.ply),
        numbered(move),
        move.review?.judgement && badge(move.review.judgement),
      ),
    );
  return (
    buttons.length > 0 && html("div", "moments", html("h2", {}, "Deciding moments"), ...buttons)
  );
}

/**
 * @param {Game} game
 * @param {{go: (step: number) => void, practise: (color: Color) => void}} actions
 */
export function overview(game, { go, practise }) {
  return html(
    "section",
    { class: "overview", "aria-label": "Summary" },
    figures(game, practise),
    moments(game, go),
    ...facts(game),
  );
}
