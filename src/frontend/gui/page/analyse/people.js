// The moves that a player of some rating would try, and why they fail.

import { button, fill, html } from "../../../web/dom.js";
import { badge, capitalised, inLine, movesOf, turnAfter, unbroken } from "../../../web/model.js";
import { turnOf } from "../../../web/position.js";
import { ratingSlider } from "../parts/forms.js";
import { keepingFocus } from "../parts/layout.js";
import { stream, wire } from "../shell/api.js";
import { Drawer } from "./drawer.js";

/** @import { Move, Verdict } from "../../../web/model.js" */
/** @import { Path } from "../../../web/place.js" */

/** @typedef {Move & {share: number, review?: Verdict}} Candidate */

/** So many half-moves of the answer are told where a move fails for no simple reason. */
const ANSWER = 4;

/**
 * Which move is best is left to the live lines.
 * @param {Verdict} review
 * @param {Path} path
 */
function failure({ reason, played }, path) {
  const turn = turnAfter(turnOf(path.fen), path.moves.length + 1);
  const answer = movesOf(played)
    .slice(1, 1 + ANSWER)
    .map(({ san }, index) => inLine(turn, index, san));
  const plain = answer.length > 0 ? `It is met by ${answer.join(" ")}.` : "It ends the game.";
  return unbroken(reason?.text ?? plain);
}

/**
 * It has a verdict and no score, which would disagree with that of the deeper, live line.
 * @param {Candidate} candidate
 * @param {boolean} isBest Whether that line starts with it, which overrules a mark.
 * @param {Path} path
 * @param {(moves: Move[]) => void} enter
 */
function candidateRow(candidate, isBest, path, enter) {
  const { san, share, review } = candidate;
  const judgement = isBest ? undefined : review?.judgement;
  const percent = `${Math.round(100 * share)}%`;
  return button(
    { class: "candidate", "aria-label": `${san}, ${percent}` },
    () => enter([candidate]),
    html("strong", {}, san, " ", judgement && badge(judgement)),
    html("span", { class: "share", style: `--share: ${percent}` }, percent),
    html("span", "faint", review ? capitalised(judgement ?? "fine") : "…"),
    review && judgement && html("span", "why", failure(review, path)),
  );
}

/**
 * @param {{rating: number}} settings
 * @param {[number, number]} ratings
 * @param {AbortSignal} screen
 * @param {(moves: Move[]) => void} enter
 */
export function peopleDrawer(settings, ratings, screen, enter) {
  const slider = ratingSlider("Rating", ratings, String(settings.rating));
  /** @type {string | undefined} */
  let best;
  let draw = () => {};
  const drawer = new Drawer("What people play here", slider, screen, async (path, signal, list) => {
    for await (const frame of stream(
      "people",
      { ...wire(path), rating: settings.rating },
      signal,
    )) {
      /** @type {Candidate[]} */
      const moves = frame.moves;
      const none = moves.length === 0 && html("p", "faint", "There is no move to play.");
      const rows = () => moves.map((move) => candidateRow(move, move.uci === best, path, enter));
      draw = () => signal.aborted || keepingFocus(list, () => fill(list, none, ...rows()));
      draw();
    }
  });
  slider.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) settings.rating = target.valueAsNumber;
    drawer.visit();
  });
  /** @param {string | undefined} uci The live engine's choice. */
  const heed = (uci) => {
    if (uci === best) return;
    best = uci;
    draw();
  };
  return Object.assign(drawer, { heed });
}
