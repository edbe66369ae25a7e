// The user's own moves in a review, judged and answered by the live engine.

import { button, html } from "../../../web/dom.js";
import { inLine, markOf, turnAfter, unbroken } from "../../../web/model.js";
import { moveNote, Notes } from "../../../web/notes.js";
import { play, turnOf } from "../../../web/position.js";
import { arrowsOf, EngineLines } from "../parts/engine.js";
import { keepingFocus } from "../parts/layout.js";
import { Latest, post, wire } from "../shell/api.js";

/** @import { Scene } from "../../../web/board.js" */
/** @import { Move, Ply } from "../../../web/model.js" */
/** @import { Explorer } from "../../../web/review.js" */

/** @typedef {NonNullable<Parameters<Explorer["offer"]>[0]>} Origin */

/** @implements {Explorer} */
export class Trial {
  /** @type {Origin | undefined} */
  #origin;
  /** @type {Move[]} */
  #moves = [];
  #depth = 0;
  #work;
  #notes = new Notes();
  #lines = new EngineLines((moves) => this.play(...moves));
  element = html("div", { class: "trial", hidden: true }, this.#notes.element);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#work = new Latest(signal);
  }

  get isAway() {
    return this.#depth > 0;
  }

  get moves() {
    return this.#moves.slice(0, this.#depth);
  }

  /** @param {Origin} [origin] */
  offer(origin) {
    this.#origin = origin;
    this.#go(0);
  }

  /** @param {Move[]} moves */
  play(...moves) {
    this.#moves = [...this.moves, ...moves];
    this.#go(this.#moves.length);
  }

  /** @param {number} plies */
  step(plies) {
    if (this.#depth + plies <= this.#moves.length) this.#go(this.#depth + plies);
  }

  /** @param {number} depth */
  #go(depth) {
    const [origin, signal] = [this.#origin, this.#work.renew()];
    this.#depth = depth;
    this.element.hidden = depth === 0;
    if (!origin) return;
    const own = this.moves;
    const path = { fen: origin.path.fen, moves: [...origin.path.moves, ...own] };
    const { position, bottom } = origin.scene;
    /** @type {Scene} */
    const scene =
      depth === 0
        ? { ...origin.scene }
        : { position: own.reduce(play, position), bottom, last: own.at(-1) };
    /** @type {(more: Partial<Scene>, share?: number) => void} */
    const paint = (more, share) => origin.paint({ ...Object.assign(scene, more) }, share);
    paint({ legal: [] }, depth === 0 ? origin.share : undefined);
    post("position", wire(path), signal).then(({ legal }) => paint({ legal }));
    if (depth === 0) return;

    this.#write(origin);
    this.#lines.follow(path, { lines: 1 }, signal, (analysis) =>
      paint({ arrows: arrowsOf(analysis) }, analysis.lines[0]?.score.win_share),
    );
    post("judge", wire(path), signal).then((/** @type {Ply} */ judged) => {
      paint({ mark: markOf(judged.review) });
      this.#write(origin, judged);
    });
  }

  /**
   * @param {Origin} origin
   * @param {Ply} [judged]
   */
  #write({ path }, judged) {
    const turn = turnAfter(turnOf(path.fen), path.moves.length);
    const steps = this.#moves.map(({ san }, index) =>
      button({}, () => this.#go(index + 1), inLine(turn, index, san)),
    );
    const note = {
      heading: judged ? moveNote(judged, () => {}).heading : ["Judging your move…"],
      // The only score is the live line's, which soon sees further than the verdict did.
      body: [
        html("p", "why", unbroken(judged?.review?.text ?? "")),
        html("p", "line tried", html("span", "label", "Your moves"), ...steps),
        this.#lines.element,
      ],
      action: button("action primary", () => this.#go(0), "Back to the game"),
    };
    const subject = [Boolean(judged), this.#depth, ...this.#moves.map(({ uci }) => uci)].join();
    keepingFocus(this.element, () =>
      this.#notes.show(subject, note, { name: "tried", depth: this.#depth }),
    );
  }
}
