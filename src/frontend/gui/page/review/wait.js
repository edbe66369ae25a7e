// The wait for a game's review.

import { html } from "../../../web/dom.js";
import { get } from "../shell/api.js";
import { onStatus } from "../shell/status.js";

/** @import { Game } from "../../../web/model.js" */
/** @import { ReviewState, Status } from "../shell/types.js" */

/**
 * @param {number} id
 * @param {ReviewState} state
 * @param {Status} status
 */
function standing(id, state, { reviewing, failure }) {
  if (state === "none") return "The review was cancelled.";
  const isUnderWay = reviewing?.game === id && !reviewing.paused;
  return failure ?? (isUnderWay ? "Reviewing…" : "Waiting for the review…");
}

/**
 * Gives words and a bar that tell how a review goes, and hands the game over once it is reviewed.
 * @param {number} id
 * @param {AbortSignal} signal
 * @param {(game: Game) => void} onDone
 */
export function awaitReview(id, signal, onDone) {
  const words = html("span", {}, "Reviewing…");
  const bar = html("progress", { value: 0, "aria-label": "Review" });
  const done = new AbortController();
  const until = AbortSignal.any([signal, done.signal]);
  /** @type {{stamp?: number, state: ReviewState}} */
  const seen = { state: "queued" };
  onStatus(async (status) => {
    if (status.stamp !== seen.stamp) {
      seen.stamp = status.stamp;
      const { game, review } = await get(`games/${id}`, until);
      seen.state = review;
      if (review === "done") {
        done.abort();
        return onDone(game);
      }
    }
    const text = standing(id, seen.state, status);
    if (words.textContent !== text) words.textContent = text;
    if (status.reviewing?.game === id) bar.value = status.reviewing.progress;
  }, until);
  return [words, bar];
}
