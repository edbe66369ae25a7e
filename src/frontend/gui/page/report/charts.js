// A player's figures over time. Each period is a button for its positions.

import { button, html, svg } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";

/**
 * @typedef {object} Period
 * @property {string} name
 * @property {string} from
 * @property {string} to
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} [accuracy]
 * @property {number} [rating]
 * @property {number} moves
 * @property {number} errors
 */

/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {(period: Period) => number | undefined} of
 * @property {number} step The axis ends on multiples of this.
 * @property {string} [unit]
 * @property {boolean} [isBars] Bars start from 0.
 */

const DAY = 86_400_000;

/** @type {Measure[]} */
const MEASURES = [
  { title: "Accuracy", of: ({ accuracy }) => accuracy, step: 10, unit: "%" },
  {
    title: "Errors per 100 moves",
    of: ({ errors, moves }) => (moves ? (100 * errors) / moves : undefined),
    step: 2,
    isBars: true,
  },
  {
    title: "Score",
    of: ({ wins, draws, games }) => (100 * (wins + draws / 2)) / games,
    step: 100,
    unit: "%",
    isBars: true,
  },
  { title: "Rating", of: ({ rating }) => rating, step: 50 },
];

/**
 * The number of a period among all years, months or days, whichever its name tells.
 * @param {Period} period
 */
function ordinal({ name }) {
  const [year = 0, month, day] = name.split("-").map(Number);
  if (month === undefined) return year;
  return day === undefined ? 12 * year + month : Date.parse(name) / DAY;
}

/**
 * An even axis of time, in percent. A column is as wide as the nearest two periods allow.
 * @param {Period[]} periods
 */
function timeAxis(periods) {
  const times = periods.map(ordinal);
  const [first, span] = [Math.min(...times), Math.max(...times) - Math.min(...times)];
  const gap = Math.min(
    span || 1,
    ...times.slice(1).map((time, index) => time - (times[index] ?? 0)),
  );
  const scale = 100 / (span + gap);
  const middle = (/** @type {Period} */ period) => (ordinal(period) - first + gap / 2) * scale;
  return { middle, width: gap * scale };
}

/**
 * @param {Measure} measure
 * @param {Period[]} periods
 * @param {(period: Period) => void} choose
 */
function chart({ title, of, step, unit = "", isBars }, periods, choose) {
  const known = periods.flatMap((period) => of(period) ?? []);
  if (known.length === 0) return undefined;
  const low = isBars ? 0 : step * (Math.ceil(Math.min(...known) / step) - 1);
  const high = Math.max(step * Math.ceil(Math.max(...known) / step), low + step);
  const height = (/** @type {number} */ value) => (100 * (value - low)) / (high - low);
  const { middle, width } = timeAxis(periods);
  const columns = periods.map((period) => {
    const value = of(period);
    const figure = value === undefined ? "none" : `${value.toFixed(step < 10 ? 1 : 0)}${unit}`;
    const label = `${period.name}: ${figure}, in ${counted(period.games, "game")}`;
    const mark = value !== undefined && html("span", { style: `--value: ${height(value)}%` });
    return button(
      {
        "aria-label": label,
        title: label,
        "data-period": period.name,
        style: `left: ${middle(period)}%; width: ${width}%`,
      },
      () => choose(period),
      mark,
    );
  });
  const points = periods.flatMap((period) => {
    const value = of(period);
    return value === undefined ? [] : `${middle(period)},${100 - height(value)}`;
  });
  const frame = {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  const labels = (/** @type {string} */ kind, /** @type {(string | undefined)[]} */ texts) =>
    html("div", kind, ...[...new Set(texts)].map((text) => html("span", {}, text)));
  return html(
    "figure",
    `panel chart ${isBars ? "bars" : "dots"}`,
    html("figcaption", {}, title),
    labels(
      "scale",
      [high, (high + low) / 2, low].map((value) => value + unit),
    ),
    html(
      "div",
      "columns",
      !isBars && svg("svg", frame, svg("polyline", { points: points.join(" ") })),
      ...columns,
    ),
    labels("span", [periods[0]?.name, periods.at(-1)?.name]),
  );
}

/**
 * @param {Period[]} periods
 * @param {(period: Period) => void} choose
 */
export const charts = (periods, choose) =>
  html("div", "charts", ...MEASURES.map((measure) => chart(measure, periods, choose)));
