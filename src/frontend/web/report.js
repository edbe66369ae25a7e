// The report about a player. Each figure opens to the positions that it counts.

import { Board } from "./board.js";
import { button, html, outwardLink } from "./dom.js";
import { badge, counted, numbered, unbroken } from "./model.js";
import { readFen } from "./position.js";

/** @import { Group, Report, Slip } from "./model.js" */

/** @typedef {(game: number, ply: number) => string} Address Where a move's review is. */

/** @type {[keyof Report["by"], string][]} */
const BREAKDOWNS = [
  ["kind", "By kind"],
  ["phase", "By phase"],
  ["color", "By colour"],
  ["time_left", "By time left"],
  ["opening", "By opening"],
];
/** So many boards, or rows, are shown before the user asks for more. */
const BATCH = 12;

/**
 * Appends a batch of items, and a button for the next.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} build
 */
function inBatches(parent, items, build) {
  parent.append(...items.slice(0, BATCH).map(build));
  const rest = items.slice(BATCH);
  if (rest.length === 0) return;
  const showMore = () => {
    more.remove();
    inBatches(parent, rest, build);
  };
  const more = button("action more", showMore, `Show more (${rest.length})`);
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

/** @param {Group} group */
const weight = ({ errors, moves }) => (moves ? (100 * errors.length) / moves : errors.length);

/**
 * @param {Group} group
 * @param {number} heaviest
 * @param {(index: number) => HTMLElement} cardOf
 */
function groupRow(group, heaviest, cardOf) {
  const { name, errors, moves } = group;
  const cells = [
    html(
      "span",
      "what",
      html("bdi", {}, name),
      html("span", { class: "bar", style: `width: ${(100 * weight(group)) / heaviest}%` }),
    ),
    html("strong", {}, String(errors.length)),
    moves !== undefined &&
      html(
        "span",
        { class: "rate", title: `in ${counted(moves, "move")}` },
        weight(group).toFixed(1),
      ),
  ];
  if (errors.length === 0) return html("div", "group", ...cells);
  const cards = html("div", "cards");
  const row = html("details", {}, html("summary", "group", ...cells), cards);
  row.addEventListener("toggle", () => inBatches(cards, errors, cardOf), { once: true });
  return row;
}

/**
 * @param {Report} report
 * @param {Address} address
 */
export function reportView(report, address) {
  const { names, games, wins, draws, losses, accuracy, errors, moves } = report;
  const cardOf = (/** @type {number} */ index) =>
    errors[index] ? card(errors[index], address) : html("div");
  const sections = BREAKDOWNS.map(([key, heading]) => {
    const groups = report.by[key];
    const heaviest = groups.reduce((most, group) => Math.max(most, weight(group)), 1);
    const rate = groups[0]?.moves !== undefined && html("span", "rate", "Per 100 moves");
    const section = html(
      "section",
      `breakdown ${key}`,
      html("header", "group", html("h2", "what", heading), html("span", {}, "Errors"), rate),
    );
    inBatches(section, groups, (group) => groupRow(group, heaviest, cardOf));
    return groups.length > 0 && section;
  });
  /**
   * @param {string | number} value
   * @param {string} label
   */
  const total = (value, label) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, String(value)));
  const scope = `Errors are the mistakes and blunders in ${counted(moves, "move")}, leaving out ${report.decided_moves} made when the game was already decided.`;
  return html(
    "section",
    "report",
    html("h1", {}, "Report on ", html("bdi", {}, names.join(" / "))),
    html(
      "dl",
      "totals",
      total(games.length, "Games"),
      total(`${wins}–${draws}–${losses}`, "Won, drawn, lost"),
      total(accuracy === undefined ? "–" : `${Math.round(accuracy)}%`, "Accuracy"),
      total(errors.length, "Errors"),
    ),
    html("p", "scope", scope),
    ...sections,
  );
}
