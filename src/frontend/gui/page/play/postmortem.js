// The review of the game that has just ended. It comes to the table, where the last position stays.

import { html } from "../../../web/dom.js";
import { Graph } from "../../../web/graph.js";
import { opposite } from "../../../web/model.js";
import { moments } from "../../../web/overview.js";
import { awaitReview } from "../review/wait.js";
import { refreshStatus } from "../shell/status.js";

/** @import { Child } from "../../../web/dom.js" */
/** @import { Color, Game, Ply } from "../../../web/model.js" */

/**
 * @param {Game} game
 * @param {Color} human
 */
function accuracies(game, human) {
  const parts = Object.entries({ you: human, Banyan: opposite(human) }).flatMap(([who, color]) => {
    const { figures } = game[color];
    return figures ? `${who} ${Math.round(figures.accuracy)}%` : [];
  });
  return html("p", {}, `Accuracy: ${parts.join(", ")}.`);
}

export class Postmortem {
  /** @type {Ply[] | undefined} The moves with their verdicts. */
  moves;
  /** @type {Graph | undefined} */
  graph;
  /** @type {Child[]} How the review goes, and then what it has found. */
  summary;

  /**
   * @param {number} id
   * @param {Color} human
   * @param {AbortSignal} signal
   * @param {{go: (step: number) => void, onDone: () => void}} actions
   */
  constructor(id, human, signal, { go, onDone }) {
    const wait = awaitReview(id, signal, (game) => {
      const graph = new Graph(game, go);
      signal.addEventListener("abort", () => graph.element.remove());
      this.moves = game.moves;
      this.graph = graph;
      this.summary = [accuracies(game, human), moments(game, go)];
      onDone();
    });
    this.summary = [html("p", "queue faint", ...wait)];
    refreshStatus();
  }
}
