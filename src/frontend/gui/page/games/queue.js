// How the reviews in the background are going.

import { button, fill, html } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";
import { post } from "../shell/api.js";
import { onStatus, refreshStatus } from "../shell/status.js";

/** @import { Status } from "../shell/types.js" */

/**
 * @param {Status} first
 * @param {AbortSignal} signal
 */
export function queuePanel(first, signal) {
  const [words, bar] = [html("span"), html("progress", { "aria-label": "The game under review" })];
  const cancel = button(
    "action",
    () => post("reviews/cancel").then(refreshStatus),
    "Cancel reviews",
  );
  const element = html("section", "panel queue", words, bar, cancel);
  const show = (/** @type {Status} */ { queued, reviewing, failure }) => {
    element.hidden = queued === 0;
    const pause = reviewing?.paused ? ", paused while you play or analyse" : "";
    fill(words, failure ?? `${counted(queued, "game")} to review${pause}`);
    words.className = failure ? "fault" : "";
    bar.value = reviewing?.progress ?? 0;
  };
  show(first);
  onStatus(show, signal);
  return element;
}
