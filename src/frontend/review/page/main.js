// The offline page: its index, and going between that and a game. An address ends in #GAME,
// #GAME.STEP, or for a move of a line, #GAME.STEP.better.DEPTH or #GAME.STEP.played.DEPTH.

import { html, icon } from "../../web/dom.js";
import { nameOf } from "../../web/overview.js";
import { reportView } from "../../web/report.js";
import { ReviewView } from "../../web/review.js";

/** @import { Game, Report } from "../../web/model.js" */
/** @import { Place } from "../../web/review.js" */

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
/** Browsers limit how often an address may change, so it waits while a key or a pointer is held. */
let isHeld = false;
/** @type {[Place, string] | undefined} */
let unsaved;

function saveAddress() {
  if (!unsaved || isHeld) return;
  const [place, address] = unsaved;
  unsaved = undefined;
  history.replaceState(place, "", address);
}

/**
 * What an address can't say, such as how a practice is going, is in the history's state.
 * @param {Game} game
 * @param {Place} place
 */
function remember(game, place) {
  const line = place.line && !place.screen ? [place.line.name, place.line.depth] : [];
  unsaved = [place, `#${[game.id, place.step, ...line].join(".")}`];
  saveAddress();
}

/**
 * @param {Game} game
 * @param {string[]} parts What follows the game's number in the address.
 * @returns {Place}
 */
function placeIn(game, [step = "", name, depth = ""]) {
  const bottom = report?.games.find((one) => one.game === game.id)?.color ?? "white";
  const place = { step: Number.parseInt(step, 10) || 0, bottom };
  if (name !== "better" && name !== "played") return place;
  return { ...place, line: { name, depth: Number.parseInt(depth, 10) || 1 } };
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
  view = unsaved = undefined;
  index.hidden = Boolean(row);
  document.title = "Game review";
  if (!row) return scrollTo(0, indexScroll);

  /** @type {Game} */
  const game = dataIn(row);
  const place = history.state ?? placeIn(game, parts);
  view = new ReviewView(
    game,
    place,
    (now) => remember(game, now),
    hasIndex ? linksAround(row) : {},
  );
  document.title = `${nameOf(game, "white")} – ${nameOf(game, "black")}`;
  document.body.append(view.element);
  scrollTo(0, 0);
  view.open();
}

addEventListener("keydown", (event) => {
  isHeld = event.repeat;
  view?.press(event);
});
addEventListener("pointerdown", () => (isHeld = true), { capture: true });
for (const release of ["keyup", "pointerup", "pointercancel"]) {
  addEventListener(release, () => {
    isHeld = false;
    saveAddress();
  });
}
addEventListener("hashchange", route);
history.scrollRestoration = "manual";
if (report) index.prepend(reportView(report, (game, ply) => `#${game}.${ply}`));
route();
