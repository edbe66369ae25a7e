// Going through one side's mistakes again: which is next, and how each went.

import { button, html, icon } from "./dom.js";
import { numbered } from "./model.js";

/** @import { Color, Game } from "./model.js" */

const STATES = {
  open: "Not tried yet",
  tried: "Not found yet",
  first: "Found at once",
  later: "Found at a later try",
  missed: "Not found",
};

/** @typedef {{ply: number, state: keyof typeof STATES}} Task */
/** @typedef {Task[]} Practice Plain data, so that it can be stored. */

/**
 * The moves of one side that can be tried again.
 * @param {Game} game
 * @param {Color} color
 */
export function mistakesOf(game, color) {
  return game.moves.filter((move) => move.color === color && move.review?.tries);
}

/**
 * @param {Game} game
 * @param {Color} color
 * @returns {Practice}
 */
export const newPractice = (game, color) =>
  mistakesOf(game, color).map(({ ply }) => ({ ply, state: "open" }));

/** @param {Task} task */
export const isPending = ({ state }) => state === "open" || state === "tried";

/**
 * Only the first outcome of a task counts.
 * @param {Task | undefined} task
 * @param {"right" | "wrong" | "given up"} event
 */
export function record(task, event) {
  if (!task || !isPending(task)) return;
  if (event === "right") task.state = task.state === "open" ? "first" : "later";
  else task.state = event === "wrong" ? "tried" : "missed";
}

/**
 * The next task that is still to do, going round to those that were passed over.
 * @param {Practice} practice
 * @param {number} ply
 */
export function nextTask(practice, ply) {
  const pending = practice.filter((task) => isPending(task) && task.ply !== ply);
  return pending.find((task) => task.ply > ply) ?? pending[0];
}

/** @param {Task} task */
const stateDot = ({ state }) => html("span", { class: `state ${state}`, title: STATES[state] });

/**
 * What stays in sight as long as the practice lasts.
 * @param {Practice} practice
 * @param {Task | undefined} task The present one, or none at the end.
 * @param {{pose: (ply: number) => void, next: () => void, stop: () => void}} actions
 */
export function practiceBar(practice, task, { pose, next, stop }) {
  const dots = html("span", { class: "states", "aria-hidden": true }, ...practice.map(stateDot));
  const close = button(
    { class: "plain", "aria-label": "Stop practising" },
    stop,
    icon("M6 6l12 12M18 6 6 18"),
  );
  if (!task) return [html("span", "count", "Done", dots), close];
  const place = `${practice.indexOf(task) + 1} of ${practice.length}`;
  const onward = nextTask(practice, task.ply) ? "Next" : "Result";
  return [
    button({ class: "count", title: "Back to this position" }, () => pose(task.ply), place, dots),
    isPending(task) ? button("action", next, "Skip") : button("action primary", next, onward),
    close,
  ];
}

/**
 * @param {Game} game
 * @param {Practice} practice
 * @param {{go: (step: number) => void, practise: (plies: number[]) => void, stop: () => void}} actions
 */
export function practiceResult(game, practice, { go, practise, stop }) {
  const count = (/** @type {Task["state"]} */ state) =>
    practice.filter((task) => task.state === state).length;
  const [first, later] = [count("first"), count("later")];
  const again = practice.filter((task) => task.state !== "first").map((task) => task.ply);
  const rows = practice.map((task) => {
    const move = game.moves[task.ply - 1];
    return move && button({}, () => go(task.ply), stateDot(task), numbered(move));
  });
  return {
    heading: [`You found ${first + later} of ${practice.length}`],
    action:
      again.length > 0
        ? button("action primary", () => practise(again), "Repeat the hard ones")
        : button("action", stop, "Back to the game"),
    body: [
      html("p", {}, `${first} at the first try, ${later} later, ${count("missed")} not found.`),
      html("div", "moments", ...rows),
    ],
  };
}
