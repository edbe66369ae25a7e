// Which keys are the screens', and the list of them.

import { html } from "../../../web/dom.js";
import { openDialog } from "../parts/layout.js";

/** @type {Record<string, [string, string][]>} */
const KEYS = {
  Everywhere: [
    ["1 … 6", "Go to a screen"],
    ["← →", "Step through the moves"],
    ["Home End", "The first and the last position"],
    ["Nf3 Enter", "Just start typing a move"],
    ["Shift+F", "Flip the board"],
    ["Tab", "Reach the board; then arrows and Enter move a piece"],
    ["Right-drag", "Draw an arrow"],
  ],
  Play: [
    ["Shift+H", "Hint"],
    ["W", "Why: judge a move"],
    ["U", "Take back"],
    ["Esc", "Cancel a premove"],
  ],
  Analyse: [
    ["↑ ↓", "Switch between variations"],
    ["Space", "Play the best move"],
    ["L", "Turn the engine on or off"],
    ["X", "Show the threat"],
    ["P", "Promote the variation"],
    ["Delete", "Delete from this move"],
  ],
  Review: [
    ["↑ ↓", "The previous and the next mark"],
    ["Esc", "Back to the game"],
  ],
  Train: [["Enter", "Try again, or the next position"]],
  Games: [["/", "Search"]],
};

export function showKeys() {
  const groups = Object.entries(KEYS).map(([heading, keys]) => {
    const rows = keys.flatMap(([key, effect]) => [
      html("dt", {}, html("kbd", {}, key)),
      html("dd", {}, effect),
    ]);
    return html("section", {}, html("h3", {}, heading), html("dl", {}, ...rows));
  });
  openDialog("Keys", html("div", "keys", ...groups));
}

/**
 * Whether a key is meant for the control that has the focus. The box for moves keeps its own.
 * @param {KeyboardEvent} event
 */
export function isTaken({ key, target }) {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("a, button, summary, [type=checkbox]")) return key === "Enter" || key === " ";
  return target.matches("input:not(.entry input), select, textarea");
}
