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
 * @param {Verdict} review
 * @param {Path} path
 */
function failure({ reason, text, played }, path) {
  const turn = turnAfter(turnOf(path.fen), path.moves.length + 1);
  const answer = movesOf(played)
    .slice(1, 1 + ANSWER)
    .map(({ san }, index) => inLine(turn, index, san));
  return unbroken(
    reason || answer.length === 0 ? text : `It is met by ${answer.join(" ")}. ${text}`,
  );
}

/**
 * It has a verdict and no score, which would disagree with that of the deeper, live line.
 * @param {Candidate} candidate
 * @param {Path} path
 * @param {(moves: Move[]) => void} enter
 */
function candidateRow(candidate, path, enter) {
  const { san, share, review } = candidate;
  const percent = `${Math.round(100 * share)}%`;
  return button(
    { class: "candidate", "aria-label": `${san}, ${percent}` },
    () => enter([candidate]),
    html("strong", {}, san, " ", review?.judgement && badge(review.judgement)),
    html("span", { class: "share", style: `--share: ${percent}` }, percent),
    html("span", "faint", review ? capitalised(review.judgement ?? "fine") : "…"),
    review?.judgement && html("span", "why", failure(review, path)),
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
  const drawer = new Drawer("What people play here", slider, screen, async (path, signal, list) => {
    for await (const frame of stream(
      "people",
      { ...wire(path), rating: settings.rating },
      signal,
    )) {
      /** @type {Candidate[]} */
      const moves = frame.moves;
      const none = moves.length === 0 && html("p", "faint", "There is no move to play.");
      keepingFocus(list, () =>
        fill(list, none, ...moves.map((move) => candidateRow(move, path, enter))),
      );
    }
  });
  slider.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) settings.rating = target.valueAsNumber;
    drawer.visit();
  });
  return drawer;
}
