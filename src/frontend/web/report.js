// The report about a player. Each figure opens to the positions that it counts.

import { inBatches } from "./cards.js";
import { html } from "./dom.js";
import { counted } from "./model.js";

/** @import { Child } from "./dom.js" */
/** @import { Breakdown, Group, Summary } from "./model.js" */

/** @typedef {(by: Breakdown, group: Group) => HTMLElement} Opener Builds a group's positions. */
/**
 * @typedef {Partial<Record<"games" | "wins" | "draws" | "losses" | "errors", Node>>} Links
 *   What stands for a total, and leads to what it counts.
 */

/** @type {[Breakdown, string][]} */
export const BREAKDOWNS = [
  ["kind", "By kind"],
  ["phase", "By phase"],
  ["color", "By colour"],
  ["time_left", "By time left"],
  ["opening", "By opening"],
];

/** @param {Group} group */
const weight = ({ errors, moves }) => (moves ? (100 * errors) / moves : errors);

/**
 * @param {Group} group
 * @param {number} heaviest
 * @param {() => HTMLElement} open
 */
function groupRow(group, heaviest, open) {
  const { name, errors, moves } = group;
  const cells = [
    html(
      "span",
      "what",
      html("bdi", {}, name),
      html("span", { class: "bar", style: `width: ${(100 * weight(group)) / heaviest}%` }),
    ),
    html("strong", {}, String(errors)),
    moves !== undefined &&
      html(
        "span",
        { class: "rate", title: `in ${counted(moves, "move")}` },
        weight(group).toFixed(1),
      ),
  ];
  if (errors === 0) return html("div", "group", ...cells);
  const row = html("details", {}, html("summary", "group", ...cells));
  row.addEventListener("toggle", () => row.append(open()), { once: true });
  return row;
}

/**
 * @param {Summary} report
 * @param {Links} links
 */
function totals(report, links) {
  const figure = (/** @type {keyof Links} */ name) => links[name] ?? String(report[name]);
  /**
   * @param {string} label
   * @param {Child[]} value
   */
  const total = (label, ...value) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, ...value));
  return html(
    "dl",
    "totals",
    total("Games", figure("games")),
    total("Won, drawn, lost", figure("wins"), "–", figure("draws"), "–", figure("losses")),
    total("Accuracy", report.accuracy === undefined ? "–" : `${Math.round(report.accuracy)}%`),
    total("Errors", figure("errors")),
  );
}

/**
 * @param {Summary} report
 * @param {Opener} open
 * @param {{tools?: Child, charts?: Child, links?: Links}} extras
 */
export function reportView(report, open, { tools, charts, links = {} } = {}) {
  const sections = BREAKDOWNS.map(([by, heading]) => {
    const groups = report.by[by];
    const heaviest = groups.reduce((most, group) => Math.max(most, weight(group)), 1);
    const rate = groups[0]?.moves !== undefined && html("span", "rate", "Per 100 moves");
    const section = html(
      "section",
      `breakdown ${by}`,
      html("header", "group", html("h2", "what", heading), html("span", {}, "Errors"), rate),
    );
    inBatches(section, groups.length, (start, end) =>
      groups.slice(start, end).map((group) => groupRow(group, heaviest, () => open(by, group))),
    );
    return groups.length > 0 && section;
  });
  const scope = `Errors are the mistakes and blunders in ${counted(report.moves, "move")}, leaving out ${report.decided_moves} made when the game was already decided.`;
  return html(
    "section",
    "report",
    html("h1", {}, "Report on ", html("bdi", {}, report.names.join(" / "))),
    tools,
    totals(report, links),
    html("p", "scope", scope),
    charts,
    ...sections,
  );
}
