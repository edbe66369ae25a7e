// The words beside the board: about a move, a position to solve, or a try at it.

import { button, fill, html, markCurrent } from "./dom.js";
import {
  badge,
  capitalised,
  clockText,
  firstOf,
  inLine,
  markOf,
  movesOf,
  numbered,
  unbroken,
} from "./model.js";
import { isPass } from "./position.js";

/** @import { Child } from "./dom.js" */
/** @import { Move, Ply, Try } from "./model.js" */

/** @typedef {"better" | "played" | "tried"} LineName */
/** @typedef {(line: LineName, depth: number) => void} Enter */
/** @typedef {{heading: Child[], body: Child[], action?: Child}} Note */

/**
 * Buttons for the moves of a line that branches off before a move of the game.
 * @param {Ply} start
 * @param {LineName} name
 * @param {string} label
 * @param {Move[]} moves
 * @param {Enter} enter
 */
function lineButtons(start, name, label, moves, enter) {
  const steps = moves.map(({ san }, index) =>
    button({}, () => enter(name, index + 1), inLine(start, index, san)),
  );
  const marked = start.review?.judgement ? " marked" : "";
  return html("p", `line ${name}${marked}`, html("span", "label", label), ...steps);
}

/** @returns {Note} */
export function startNote() {
  const hint =
    "Step through the game with the buttons or the arrow keys, or pick a moment on the graph.";
  return { heading: ["The start"], body: [html("p", {}, hint)] };
}

/**
 * @param {Ply} move
 * @param {Enter} enter
 * @returns {Note}
 */
export function moveNote(move, enter) {
  const { review, clock, comments = [] } = move;
  const quotes = comments.map((comment) => html("blockquote", { dir: "auto" }, comment));
  if (!review) {
    const words = isPass(move) ? "A pass, which is not judged." : "Not reviewed yet.";
    return { heading: [numbered(move)], body: [html("p", {}, words), ...quotes] };
  }
  const { judgement, score, best_score: bestScore } = review;
  const [mark, best] = [markOf(review), movesOf(review.best)];
  const scores = judgement ? `${bestScore.text} → ${score.text}` : score.text;
  const details = [scores, clock !== undefined && `${clockText(clock)} left`]
    .filter(Boolean)
    .join(" · ");
  const played = movesOf(review.played);
  return {
    heading: [
      mark && badge(mark),
      html(
        "span",
        {},
        numbered(move),
        mark && ` · ${judgement ? capitalised(judgement) : "Good move"}`,
      ),
    ],
    body: [
      html("p", "why", unbroken(review.text), " ", html("span", "score", details)),
      ...quotes,
      best[0]?.uci !== move.uci &&
        lineButtons(move, "better", judgement ? "Better" : "Best", best, enter),
      played.length > 1 && lineButtons(move, "played", "Played", played, enter),
    ],
  };
}

/**
 * @param {Ply} move
 * @returns {Note}
 */
export function puzzleNote(move, player = capitalised(move.color)) {
  const words = `${player} played ${numbered(move)} here. Find a better move.`;
  return { heading: ["Your move"], body: [html("p", {}, words)] };
}

/**
 * The verdict is the review's own: a try is right if it would have got no mark.
 * @param {Ply} move
 * @param {Try} attempt
 * @param {Enter} enter
 * @returns {Note}
 */
export function attemptNote(move, { good, score, line }, enter) {
  const [{ san, uci }, moves, review] = [firstOf(line), movesOf(line), move.review];
  const best = review && firstOf(review.best);
  const isBest = uci === best?.uci;
  const praise = isBest ? "It is Banyan's choice too." : `Banyan's choice was ${best?.san}.`;
  const answer = moves[1]
    ? `${move.color === "white" ? "Black" : "White"} answers ${moves[1].san}.`
    : "It ends the game in a draw.";
  // What the played move misses would give the answer away.
  const why = uci === move.uci && review?.reason?.missed === false ? review.reason.text : answer;
  const wrong = uci === move.uci ? `${san} was played` : `Not ${san}`;
  const scores = html("span", "score", `${review?.best_score.text} → ${score.text}`);
  return {
    heading: [
      badge(good ? "right" : "wrong"),
      html("span", {}, good ? `${san} is ${isBest ? "best" : "good"}` : wrong),
    ],
    body: [
      html("p", "why", good ? praise : `${unbroken(why)} There is a better move.`, " ", scores),
      lineButtons(move, "tried", "Your move", moves, enter),
    ],
  };
}

/** A box of a fixed size, so that nothing moves when its words change. */
export class Notes {
  #heading = html("h2");
  #action = html("div");
  #body = html("div", "words");
  element = html(
    "section",
    { class: "notes", "aria-live": "polite" },
    html("header", {}, this.#heading, this.#action),
    this.#body,
  );
  #subject = "";

  /**
   * The words are built anew only for a new subject, so that a line keeps its place under the finger.
   * @param {string} subject
   * @param {Note} note
   * @param {{name: LineName, depth: number} | undefined} line
   */
  show(subject, { heading, body, action }, line) {
    if (subject !== this.#subject) {
      this.#subject = subject;
      fill(this.#heading, ...heading);
      fill(this.#body, ...body);
      this.#body.scrollTop = 0;
    }
    fill(this.#action, action);
    const current = line && this.#body.querySelectorAll(`.${line.name} button`)[line.depth - 1];
    markCurrent(this.#body.querySelectorAll(".line button"), current);
  }

  revealCurrentMove() {
    this.#body.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}
