// The engine's lines for a position, as they come in.

import { button, fill, html } from "../../../web/dom.js";
import { firstOf, inLine, movesOf, turnAfter } from "../../../web/model.js";
import { turnOf } from "../../../web/position.js";
import { stream, wire } from "../shell/api.js";

/** @import { Arrow } from "../../../web/arrows.js" */
/** @import { Line, Move, Score, Turn } from "../../../web/model.js" */
/** @import { Path } from "../../../web/place.js" */

/** @typedef {{score: Score, wdl: [number, number, number], line: Line}} Variation */
/** @typedef {{depth: number, nodes: number, nps: number, lines: Variation[], done?: true}} Analysis */

/** So many half-moves of a line are shown. */
const LONGEST = 12;
/** A move gets an arrow if its win share is within so many points of the best. */
const NEAR_BEST = 7;

/** @param {Score} score As short as a list needs it. */
export const scoreText = ({ mate, text }) => (mate === undefined ? text : `#${mate || ""}`);

/**
 * @param {Analysis | undefined} analysis
 * @returns {Arrow[]}
 */
export function arrowsOf(analysis, isThreat = false) {
  const [best, ...others] = analysis?.lines ?? [];
  if (!best) return [];
  if (isThreat) return [{ move: firstOf(best.line), kind: "threat" }];
  /** @type {Arrow[]} */
  const near = others
    .filter(({ score }) => Math.abs(score.win_share - best.score.win_share) < NEAR_BEST)
    .map(({ line }) => ({ move: firstOf(line), kind: "other" }));
  return [...near, { move: firstOf(best.line), kind: "better" }];
}

/** Its buttons last, and only their words change, so that a click isn't lost to the next line. */
class Row {
  /** @type {Move[]} */
  #moves = [];
  #score = html("strong");
  #buttons;

  /** @param {(moves: Move[]) => void} enter */
  constructor(enter) {
    this.#buttons = Array.from({ length: LONGEST }, (_, index) =>
      button({ tabindex: index > 0 ? -1 : null, hidden: true }, () =>
        enter(this.#moves.slice(0, index + 1)),
      ),
    );
    this.element = html("div", "line variation", this.#score, ...this.#buttons);
  }

  /**
   * @param {Variation | undefined} variation
   * @param {Turn} turn
   */
  show(variation, turn) {
    this.#moves = variation ? movesOf(variation.line) : [];
    fill(this.#score, variation && scoreText(variation.score));
    this.#score.className = (variation?.score.win_share ?? 50) < 50 ? "black" : "white";
    for (const [index, node] of this.#buttons.entries()) {
      const move = this.#moves[index];
      const text = move ? inLine(turn, index, move.san) : "";
      if (node.textContent !== text) node.textContent = text;
      node.hidden = !move;
    }
  }
}

export class EngineLines {
  element = html("div", "variations");
  /** @type {Row[]} */
  #rows = [];
  #enter;

  /** @param {(moves: Move[]) => void} enter The user chose the start of a line. */
  constructor(enter) {
    this.#enter = enter;
  }

  /** @param {number} count So many empty rows keep the room for the lines. */
  clear(count) {
    if (count !== this.#rows.length) {
      this.#rows = Array.from({ length: count }, () => new Row(this.#enter));
      fill(this.element, ...this.#rows.map((row) => row.element));
    }
    for (const row of this.#rows) row.show(undefined, { number: 1, color: "white" });
  }

  /**
   * @param {Path} path
   * @param {{lines: number, threat?: boolean}} options
   * @param {AbortSignal} signal
   * @param {(analysis: Analysis) => void} onAnalysis
   */
  async follow(path, options, signal, onAnalysis) {
    this.clear(options.lines);
    const turn = turnAfter(turnOf(path.fen), path.moves.length + (options.threat ? 1 : 0));
    for await (const analysis of stream("analysis", { ...wire(path), ...options }, signal)) {
      for (const [index, row] of this.#rows.entries()) row.show(analysis.lines[index], turn);
      onAnalysis(analysis);
    }
  }
}
