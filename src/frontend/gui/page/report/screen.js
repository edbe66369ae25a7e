// Report: the offline page's report on the user, with charts over time.

import { cards } from "../../../web/cards.js";
import { button, fill, html } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";
import { reportView } from "../../../web/report.js";
import { dateRange, valuesOf } from "../parts/forms.js";
import { closeButton, emptyState, linkButton } from "../parts/layout.js";
import { nothingOfMine, whoButton } from "../parts/players.js";
import { get, queryOf } from "../shell/api.js";
import { rebuild } from "../shell/route.js";
import { onChange, refreshStatus } from "../shell/status.js";
import { charts } from "./charts.js";

/** @import { Opener } from "../../../web/report.js" */
/** @import { Slip, Summary } from "../../../web/model.js" */
/** @import { Values } from "../parts/forms.js" */
/** @import { Route, Screen } from "../shell/types.js" */
/** @import { Period } from "./charts.js" */

/** @type {{about: string, element: HTMLElement} | undefined} Coming back from a position finds it as it was left. */
let last;
/** A report doesn't change while it is being read. */
const update = button("action primary", rebuild, "Update");

/** @param {Values} range */
function toolsFor(range) {
  const dates = html("form", {}, dateRange(range), html("button", "action", "Apply"));
  dates.addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = `report?${queryOf(valuesOf(dates))}`;
  });
  return html("div", "filters", dates, whoButton(rebuild), update);
}

/**
 * @param {number} count
 * @param {Values} filter
 */
function positions(count, filter) {
  /** @type {(offset: number, end: number) => Promise<Slip[]>} */
  const slips = async (offset, end) =>
    (await get(`report/errors?${queryOf({ ...filter, offset, limit: end - offset })}`)).errors;
  return cards(count, slips, (game, ply) => `#review/${game}.${ply}`);
}

/**
 * @param {Summary & {periods: Period[]}} report
 * @param {Values} range
 * @param {HTMLElement} tools
 */
function wholeReport(report, range, tools) {
  const games = (/** @type {Values} */ filter) =>
    `#games?${queryOf({ ...range, review: "done", ...filter })}`;
  const chosen = html("section", { class: "panel chosen", tabindex: -1, hidden: true });
  /** @param {Pick<Period, "name" | "errors" | "games"> & {from?: string, to?: string}} period */
  const choose = ({ name, errors, games: count, from = "", to = "" }) => {
    // The first and the last period may reach beyond the dates that were asked for.
    const dates = {
      from: [from, range.from].sort().at(-1) ?? "",
      to: [to, range.to].filter(Boolean).sort()[0] ?? "",
    };
    const title = html(
      "h2",
      {},
      `${name}: ${counted(errors, "error")} in `,
      html("a", { href: games(dates) }, counted(count, "game")),
    );
    fill(
      chosen,
      html(
        "header",
        {},
        title,
        closeButton(() => (chosen.hidden = true)),
      ),
      errors > 0 && positions(errors, dates),
    );
    chosen.hidden = false;
    chosen.focus({ preventScroll: true });
    chosen.scrollIntoView({ block: "start", behavior: "smooth" });
  };
  /** @type {(outcome: string, count: number) => Node} */
  const ending = (outcome, count) => html("a", { href: games({ outcome }) }, String(count));
  const links = {
    games: ending("", report.games),
    wins: ending("win", report.wins),
    draws: ending("draw", report.draws),
    losses: ending("loss", report.losses),
    errors: button({}, () => choose({ ...report, name: "In all" }), String(report.errors)),
  };
  /** @type {Opener} */
  const open = (by, { name, errors }) => positions(errors, { ...range, by, name });
  return reportView(report, open, {
    tools,
    links,
    charts: html("div", {}, charts(report.periods, choose), chosen),
  });
}

/**
 * @param {Route} route It may name dates.
 * @returns {Promise<Screen>}
 */
export async function reportScreen({ query, signal }) {
  const range = { from: query.get("from") ?? "", to: query.get("to") ?? "" };
  const status = await refreshStatus();
  const report = await get(`report?${queryOf(range)}`, signal);
  if (!report && queryOf(range))
    return {
      element: emptyState(
        "Nothing between these dates",
        "None of your reviewed games was played then.",
        linkButton("Show all", "#report"),
      ),
    };
  if (!report) {
    onChange(status, rebuild, signal);
    return { element: nothingOfMine("No report yet", status, rebuild) };
  }
  const about = JSON.stringify([range, report]);
  if (last?.about !== about)
    last = {
      about,
      element: html("article", "sheet", wholeReport(report, range, toolsFor(range))),
    };
  update.hidden = true;
  onChange(status, () => (update.hidden = false), signal);
  return last;
}
