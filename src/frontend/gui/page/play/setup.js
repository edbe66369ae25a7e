// The choices for a new game, beside the position that it will start from.

import { Board } from "../../../web/board.js";
import { html } from "../../../web/dom.js";
import { readFen, turnOf } from "../../../web/position.js";
import {
  choice,
  field,
  form,
  input,
  ratingSlider,
  submitButton,
  valuesOf,
} from "../parts/forms.js";
import { desk, linkButton } from "../parts/layout.js";
import { get, Latest, post, Refusal } from "../shell/api.js";
import { recall, remember } from "../shell/memory.js";
import { rebuild, rewrite } from "../shell/route.js";
import { refreshStatus } from "../shell/status.js";

/** @import { Child } from "../../../web/dom.js" */
/** @import { Options, Values } from "../parts/forms.js" */
/** @import { Route, Screen } from "../shell/types.js" */
/** @import { Play } from "./types.js" */

/** @type {Values} */
const DEFAULTS = {
  kind: "level",
  rating: "1200",
  color: "white",
  clock: "",
  minutes: "30",
  increment: "20",
};

/** @type {Record<"kind" | "color" | "clock" | "start", Options>} */
const OPTIONS = {
  kind: [
    ["level", "A level"],
    ["classic", "Classic"],
    ["full", "Full strength"],
  ],
  color: [
    ["white", "White"],
    ["random", "Random"],
    ["black", "Black"],
  ],
  clock: [
    ["", "None"],
    ["3+2", "3+2"],
    ["5+0", "5+0"],
    ["15+10", "15+10"],
    ["other", "Other"],
  ],
  start: [
    ["usual", "Standard"],
    ["chess960", "Chess960"],
    ["fen", "Position"],
  ],
};

/**
 * Fields that are there only while a choice has a certain value.
 * @param {string} name
 * @param {string} value
 * @param {Child[]} children
 */
const when = (name, value, ...children) =>
  html("fieldset", { class: "provided", "data-name": name, "data-value": value }, ...children);

/** @param {Values} values */
function requestOf({ kind, rating, color, clock, minutes, increment, start, number, fen }) {
  const [base, bonus] = clock === "other" ? [minutes, increment] : (clock ?? "").split("+");
  return {
    color,
    opponent: kind === "level" ? { kind, rating: Number(rating) } : { kind },
    clock: clock
      ? { initial: Math.round(60_000 * Number(base)), increment: 1000 * Number(bonus) }
      : undefined,
    chess960: start === "chess960" ? (number ? Number(number) : true) : undefined,
    fen,
  };
}

/**
 * @param {Values} values
 * @param {[number, number]} ratings
 */
function fields(values, ratings) {
  const numeric = { type: "number", required: true, max: 180 };
  return [
    choice("Opponent", "kind", OPTIONS.kind, values.kind),
    when(
      "kind",
      "level",
      ratingSlider("Rating", ratings, values.rating ?? ""),
      html("p", "faint", "Plays, and errs, like a person of this rating."),
    ),
    when(
      "kind",
      "classic",
      html("p", "faint", "Looks three half-moves ahead, and answers in two seconds."),
    ),
    when("kind", "full", html("p", "faint", "As strong as Banyan gets on this computer.")),
    choice("You play", "color", OPTIONS.color, values.color),
    choice("Clock", "clock", OPTIONS.clock, values.clock),
    when(
      "clock",
      "other",
      field("Minutes", input("minutes", values.minutes, { ...numeric, min: 0.05, step: "any" })),
      field("Seconds a move", input("increment", values.increment, { ...numeric, min: 0 })),
    ),
    choice("Start", "start", OPTIONS.start, values.start),
    when(
      "start",
      "chess960",
      field(
        "Number, from 0 to 959",
        input("number", "", { type: "number", min: 0, max: 959, placeholder: "Random" }),
      ),
    ),
    when(
      "start",
      "fen",
      field("FEN", input("fen", values.fen, { required: true })),
      html("a", { href: "#analyse/edit" }, "Set it up on a board"),
    ),
  ];
}

/**
 * @param {Route} route It may name a position.
 * @param {Play | null} current
 * @returns {Promise<Screen>}
 */
export async function setupScreen({ query, signal }, current) {
  const [saved, { limits }] = await Promise.all([recall("new-game"), refreshStatus()]);
  const fen = query.get("fen") ?? "";
  const first = { ...DEFAULTS, ...saved, fen, start: fen ? "fen" : "usual" };
  if (fen) first.color = turnOf(fen).color;
  const [board, previews] = [new Board(), new Latest(signal)];

  const start = async (/** @type {Values} */ values) => {
    await post("play/new", requestOf(values));
    remember("new-game", { ...saved, ...values });
    rewrite("#play");
    rebuild();
  };
  const isUnfinished = current && !current.end;
  const setup = form(
    "panel stack setup",
    start,
    html("h1", {}, "New game"),
    ...fields(first, limits.ratings),
    html(
      "div",
      "buttons",
      submitButton("Start the game"),
      current && linkButton(isUnfinished ? "Back to my game" : "Cancel", "#play"),
    ),
  );

  async function preview() {
    for (const part of setup.querySelectorAll("fieldset")) {
      const { name, value } = part.dataset;
      if (name) part.hidden = part.disabled = valuesOf(setup)[name] !== value;
    }
    const [{ color, fen, number }, until] = [valuesOf(setup), previews.renew()];
    const asked = number
      ? get(`chess960/${number}`, until)
      : post("position", { fen: fen || undefined }, until);
    // What is wrong with a position is said when the game is to start, not at each key.
    const position = await asked.then(
      (situation) => readFen(situation.fen),
      (error) => (error instanceof Refusal ? new Map() : Promise.reject(error)),
    );
    board.show({ position, bottom: color === "black" ? "black" : "white" });
  }
  setup.addEventListener("input", preview);
  await preview();
  return { element: desk("new-game", [board.element], setup) };
}
