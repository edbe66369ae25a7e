// The offline page: its index, and going between that and a game, whose address starts with #GAME.

import { recallPlace, rememberPlace } from "../../web/address.js";
import { cards } from "../../web/cards.js";
import { html, icon } from "../../web/dom.js";
import { nameOf } from "../../web/overview.js";
import { BREAKDOWNS, reportView } from "../../web/report.js";
import { ReviewView } from "../../web/review.js";

/** @import { Game, Report } from "../../web/model.js" */

/** @param {Element | null} holder An element with JSON in it. It is read only when it is needed. */
const dataIn = (holder) =>
  JSON.parse(holder?.querySelector(":scope > script")?.textContent ?? "null");

/** @param {Element} row */
const gameId = (row) => row.id.slice("game-".length);

const index = document.getElementById("index") ?? html("main");
const rows = index.querySelectorAll("#games > li");
/** @type {Report | null} */
const report = dataIn(document.getElementById("report"));
const hasIndex = rows.length > 1 || report !== null;

/** @type {ReviewView | undefined} */
let view;
/** How far the index was scrolled when a game was opened. */
let indexScroll = 0;

/** @param {Report} report */
function wholeReport({ games, errors, by, ...figures }) {
  const counts = BREAKDOWNS.map(([key]) => [
    key,
    by[key].map((group) => ({ ...group, errors: group.errors.length })),
  ]);
  const summary = { games: games.length, errors: errors.length, by: Object.fromEntries(counts) };
  return reportView({ ...figures, ...summary }, (key, { name }) => {
    const indices = by[key].find((group) => group.name === name)?.errors ?? [];
    const slips = indices.flatMap((index) => errors[index] ?? []);
    return cards(
      slips.length,
      (start, end) => slips.slice(start, end),
      (game, ply) => `#${game}.${ply}`,
    );
  });
}

/** @param {Element} row */
function linksAround(row) {
  /**
   * @param {string} label
   * @param {string} outline
   * @param {string | null} id
   */
  const link = (label, outline, id) =>
    html(
      "a",
      { class: "plain", href: id === null ? null : `#${id}`, "aria-label": label, title: label },
      icon(outline),
    );
  const [previous, next] = [row.previousElementSibling, row.nextElementSibling];
  return {
    before: link("All games", "M4 7h16M4 12h16M4 17h16", ""),
    after: html(
      "nav",
      { class: "neighbours", "aria-label": "Games" },
      link("Previous game", "m6 15 6-6 6 6", previous && gameId(previous)),
      link("Next game", "m6 9 6 6 6-6", next && gameId(next)),
    ),
  };
}

function route() {
  const [id, ...parts] = location.hash.slice(1).split(".");
  const row = hasIndex ? document.getElementById(`game-${id}`) : rows[0];
  if (!view) indexScroll = scrollY;
  view?.close();
  view?.element.remove();
  view = undefined;
  index.hidden = Boolean(row);
  document.title = "Game review";
  if (!row) return scrollTo(0, indexScroll);

  /** @type {Game} */
  const game = dataIn(row);
  const bottom = report?.games.find((one) => one.game === game.id)?.color ?? "white";
  view = new ReviewView(
    game,
    recallPlace(parts, bottom),
    (place) => rememberPlace(`#${game.id}`, place),
    hasIndex ? linksAround(row) : {},
  );
  document.title = `${nameOf(game, "white")} – ${nameOf(game, "black")}`;
  document.body.append(view.element);
  scrollTo(0, 0);
  view.open();
}

addEventListener("keydown", (event) => view?.press(event));
addEventListener("hashchange", route);
history.scrollRestoration = "manual";
if (report) index.prepend(wholeReport(report));
route();
