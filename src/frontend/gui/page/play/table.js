// A game against Banyan: the board, the seats, the moves and advice.

import { Board } from "../../../web/board.js";
import { controls, stepKeys } from "../../../web/controls.js";
import { button, html } from "../../../web/dom.js";
import { opposite } from "../../../web/model.js";
import { MoveList } from "../../../web/moves.js";
import { moveNote, Notes } from "../../../web/notes.js";
import { along, sceneOf } from "../../../web/place.js";
import { readFen } from "../../../web/position.js";
import { Entry } from "../parts/entry.js";
import { desk, keepingFocus, linkButton } from "../parts/layout.js";
import { Latest, post, wire } from "../shell/api.js";
import { LiveGame } from "./game.js";
import { Postmortem } from "./postmortem.js";
import { Seat } from "./seat.js";
import { plainNote, statusNote } from "./status.js";

/** @import { Scene } from "../../../web/board.js" */
/** @import { Steps } from "../../../web/controls.js" */
/** @import { Move, Ply } from "../../../web/model.js" */
/** @import { Note } from "../../../web/notes.js" */
/** @import { View } from "../../../web/place.js" */
/** @import { Play } from "./types.js" */

/**
 * @typedef {object} Look What is shown in place of the game as it stands.
 * @property {number} [step] An earlier position.
 * @property {boolean} [isAsking] Whether advice is on its way.
 * @property {Move} [hint]
 * @property {Ply} [judged]
 * @property {View["line"]} [line] A line of the judged move.
 */

/** The milliseconds between two looks at the clocks. */
const TICK = 100;

export class Table {
  #game;
  #advice;
  #reviewing;
  /** @type {Postmortem | undefined} */
  #postmortem;
  #signal;
  #isFlipped = false;
  /** The length of the game when it was last shown. */
  #plies = 0;
  /** @type {Look} */
  #look = {};
  #board = new Board({
    move: (move) => this.#game.move(move),
    shift: (from, to) => this.#game.plan(to ? [from, to] : undefined),
    touch: () => {
      if (this.#game.premove || this.#look.step !== undefined) this.#return();
      return false;
    },
  });
  #seats = { far: new Seat(), near: new Seat() };
  #notes = new Notes();
  #moves = new MoveList([], () => {}, "");
  #entry = new Entry((text) => this.#game.type(text));
  #buttons = {
    hint: button({ title: "Suggest a move (Shift+H)" }, () => this.#hint(), "Hint"),
    why: button({ title: "Judge your last move, or the one shown (W)" }, () => this.#why(), "Why"),
    undo: button({ title: "Take back (U)" }, () => this.#game.act("undo"), "Take back"),
    resign: button({}, () => this.#game.act("resign"), "Resign"),
  };
  /** @type {Steps} */
  #steps = {
    start: () => this.#go(0),
    back: () => this.#stepBy(-1),
    forward: () => this.#stepBy(1),
    end: () => this.#show({}),
    flip: () => {
      this.#isFlipped = !this.#isFlipped;
      this.#show(this.#look);
    },
  };

  /**
   * @param {Play} play
   * @param {AbortSignal} signal
   */
  constructor(play, signal) {
    this.#signal = signal;
    this.#advice = new Latest(signal);
    this.#reviewing = new Latest(signal);
    this.#game = new LiveGame(play, signal, (isNew) =>
      isNew ? this.#renew() : this.#show(this.#look),
    );
    this.element = desk(
      "play",
      [this.#board.element],
      this.#seats.far.element,
      this.#moves.element,
      this.#notes.element,
      html("div", "tools", ...Object.values(this.#buttons), linkButton("New", "#play/new", "")),
      controls(this.#steps, this.#entry.element),
      this.#seats.near.element,
    );
    this.#board.element.addEventListener("contextmenu", () => this.#game.plan(undefined));
  }

  open() {
    this.#renew();
    const ticker = setInterval(() => this.#tick(), TICK);
    this.#signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { hint, why, undo } = this.#buttons;
    this.#entry.press(event, {
      ...stepKeys(this.#steps),
      h: () => hint.click(),
      w: () => why.click(),
      u: () => undo.click(),
      Escape: () => this.#return(),
      Enter: () => this.#notes.element.querySelector("a")?.click(),
    });
  }

  /** The game has changed. A verdict stays through the opponent's answer to the move. */
  #renew() {
    const { moves, end, human } = this.#game.state;
    const signal = this.#reviewing.renew();
    this.#postmortem =
      end?.game === undefined
        ? undefined
        : new Postmortem(end.game, human, signal, {
            go: (step) => this.#go(step),
            onDone: () => this.#showReview(),
          });
    this.#list(moves);
    this.#entry.clearFault();
    const isAnswered = this.#game.isUsersTurn && moves.length === this.#plies + 1;
    const isKept = isAnswered && this.#look.step === this.#plies;
    this.#plies = moves.length;
    if (!isKept) this.#advice.cancel();
    this.#show(isKept ? this.#look : {});
  }

  /** @param {Ply[]} moves */
  #list(moves) {
    const list = new MoveList(moves, (step) => this.#go(step), "Start");
    this.#moves.element.replaceWith(list.element);
    this.#moves = list;
  }

  /** The board stays as it is. */
  #showReview() {
    const { moves = [], graph } = this.#postmortem ?? {};
    this.#list(moves);
    if (graph) this.#moves.element.after(graph.element);
    this.#show(this.#look);
  }

  #return() {
    this.#advice.cancel();
    this.#look = {};
    this.#game.plan(undefined);
  }

  /** @param {number} step */
  #go(step) {
    this.#advice.cancel();
    const judged = this.#postmortem?.moves?.[step - 1];
    this.#show(step < this.#game.state.moves.length ? { step: Math.max(0, step), judged } : {});
  }

  /** @param {1 | -1} plies */
  #stepBy(plies) {
    const { step = this.#game.state.moves.length, judged, line } = this.#look;
    if (line)
      this.#show({ ...this.#look, line: along(judged, { bottom: "white", line }, plies).line });
    else this.#go(step + plies);
  }

  async #hint() {
    this.#show({ isAsking: true });
    const { move } = await post("hint", wire(this.#game.state), this.#advice.renew());
    this.#show({ hint: move });
  }

  /** The move that is shown, or else the user's last. */
  get #questioned() {
    const { moves, human } = this.#game.state;
    return this.#look.step ?? moves.findLastIndex((move) => move.color === human) + 1;
  }

  async #why() {
    const [{ fen, moves }, step] = [this.#game.state, this.#questioned];
    const judged = this.#postmortem?.moves?.[step - 1];
    this.#show({ step, judged, isAsking: !judged });
    if (judged) return;
    const path = wire({ fen, moves: moves.slice(0, step) });
    this.#show({ step, judged: await post("judge", path, this.#advice.renew()) });
  }

  /** @param {Look} look */
  #show(look) {
    this.#look = look;
    const { state, isUsersTurn } = this.#game;
    const [scene, note] = [this.#scene(), this.#note()];
    this.#board.show(scene);
    this.element.classList.toggle("in-line", look.step !== undefined);
    for (const part of [this.#moves, this.#postmortem?.graph])
      part?.show(look.step ?? state.moves.length);
    const subject = [...note.heading, ...note.body].map((part) =>
      part instanceof Node ? part.textContent : part,
    );
    keepingFocus(this.#notes.element, () => this.#notes.show(subject.join(), note, look.line));
    for (const [seat, color] of this.#seating())
      seat.show(color === state.human ? "You" : state.name, color, scene.position);
    this.#buttons.hint.disabled = !isUsersTurn;
    this.#buttons.why.disabled = this.#questioned === 0;
    this.#buttons.undo.disabled = !state.can_undo;
    this.#buttons.resign.disabled = Boolean(state.end);
    this.#tick();
  }

  get #bottom() {
    const { human } = this.#game.state;
    return this.#isFlipped ? opposite(human) : human;
  }

  #seating() {
    return new Map([
      [this.#seats.near, this.#bottom],
      [this.#seats.far, opposite(this.#bottom)],
    ]);
  }

  #tick() {
    const { clock, end, position } = this.#game.state;
    for (const [seat, color] of this.#seating())
      seat.showTime(this.#game.timeLeft(color), !end && position.turn === color);
    // The server says whether the flag has fallen.
    if (clock?.running && this.#game.timeLeft(clock.running) === 0) this.#game.refresh();
  }

  /** @returns {Scene} */
  #scene() {
    const [{ step, hint, judged, line }, bottom] = [this.#look, this.#bottom];
    const { state, position, pending, premove, isUsersTurn } = this.#game;
    if (step !== undefined) {
      const move = judged ?? state.moves[step - 1];
      return move ? sceneOf(move, { bottom, line }) : { position: readFen(state.fen), bottom };
    }
    const scene = { position, bottom, last: pending ?? state.moves.at(-1) };
    if (state.end) return scene;
    if (!isUsersTurn)
      return { ...scene, loose: [state.human], planned: Array.isArray(premove) ? premove : [] };
    return {
      ...scene,
      legal: state.position.legal,
      arrows: hint && [{ move: hint, kind: "better" }],
    };
  }

  /** @returns {Note} */
  #note() {
    const { step, isAsking, hint, judged } = this.#look;
    const action =
      step !== undefined && button("action primary", () => this.#return(), "Back to the game");
    if (isAsking) return { ...plainNote("Looking…"), action };
    if (hint) return plainNote("Your move", `Banyan would play ${hint.san}.`);
    if (judged)
      return {
        ...moveNote(judged, (name, depth) => this.#show({ ...this.#look, line: { name, depth } })),
        action,
      };
    return action
      ? { ...plainNote("An earlier position", step > 0 && "“Why” judges this move."), action }
      : statusNote(this.#game, this.#postmortem?.summary ?? []);
  }
}
