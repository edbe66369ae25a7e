// One position to solve. Only the first try goes to the schedule; a wrong one is refuted on the board.

import { Board } from "../../../web/board.js";
import { button } from "../../../web/dom.js";
import { opposite } from "../../../web/model.js";
import { attemptNote, moveNote, Notes, puzzleNote } from "../../../web/notes.js";
import { along, refuteSoon, sceneOf, tryOf } from "../../../web/place.js";
import { Entry, readMove } from "../parts/entry.js";
import { keepingFocus } from "../parts/layout.js";

/** @import { Move, Ply } from "../../../web/model.js" */
/** @import { Enter, Note } from "../../../web/notes.js" */
/** @import { View } from "../../../web/place.js" */

/**
 * @typedef {object} Task
 * @property {Ply} move The mistake.
 * @property {Ply} [previous]
 * @property {(uci?: string) => void} answer Hears of the first try, or that the user gave up.
 * @property {() => void} next
 */

export class Drill {
  /** @type {Task | undefined} */
  #task;
  /** @type {View} */
  #view = { bottom: "white" };
  #isAnswered = false;
  /** Whoever moves with the arrow keys gets the board back for the next try. */
  #usesArrows = false;
  #timer = 0;
  #signal;
  board = new Board({
    move: (move) => this.#try(move),
    // A tap on the board takes a wrong try back.
    touch: () => {
      if (this.#attempt?.good === false) this.#pose();
      return false;
    },
  });
  notes = new Notes();
  entry = new Entry((text) => this.#type(text));
  reveal = button({}, () => this.#reveal(), "Show the answer");

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Task} task */
  start(task) {
    this.#task = task;
    this.#isAnswered = false;
    this.entry.clearFault();
    this.#show({ bottom: task.move.color, screen: "puzzle" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @param {1 | -1} plies */
    const step = (plies) => () => {
      const view = along(this.#task?.move, this.#view, plies);
      if (view.line || !view.attempt) this.#show(view);
    };
    this.entry.press(event, {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      f: () => this.#show({ ...this.#view, bottom: opposite(this.#view.bottom) }),
      Enter: () => this.notes.element.querySelector("header")?.querySelector("button")?.click(),
    });
  }

  get #attempt() {
    return tryOf(this.#task?.move, this.#view.attempt);
  }

  #pose() {
    this.#show({ bottom: this.#view.bottom, screen: "puzzle" });
  }

  /** @param {string} [uci] */
  #answer(uci) {
    if (!this.#isAnswered) this.#task?.answer(uci);
    this.#isAnswered = true;
  }

  #reveal() {
    this.#answer();
    this.#show({ bottom: this.#view.bottom });
  }

  /** @param {string} text */
  async #type(text) {
    const task = this.#task;
    const move = task && (await readMove({ fen: task.move.fen, moves: [] }, text, this.#signal));
    if (move && task === this.#task) this.#try(move);
  }

  /** @param {Move} move */
  #try({ uci }) {
    this.#usesArrows = this.board.element.contains(document.activeElement);
    this.#answer(uci);
    this.#refute({
      bottom: this.#view.bottom,
      screen: "puzzle",
      attempt: uci,
      line: { name: "tried", depth: 1 },
    });
  }

  /** @param {View} view */
  #refute(view) {
    this.#show(view);
    this.#timer = refuteSoon(this.#task?.move, view, () =>
      this.#refute(along(this.#task?.move, view, 1)),
    );
  }

  /** @param {View} view */
  #show(view) {
    if (!this.#task) return;
    const [task, { move, previous }] = [this.#task, this.#task];
    clearTimeout(this.#timer);
    this.#view = view;
    this.board.show(sceneOf(move, view, previous));
    const subject = [move.fen, move.uci, view.screen, view.attempt].join();
    keepingFocus(this.notes.element, () => this.notes.show(subject, this.#note(task), view.line));
    if (this.#usesArrows && view.screen && !view.attempt) this.board.focus();
    this.reveal.disabled = !view.screen;
    this.reveal.textContent = this.#attempt?.good ? "Show why" : "Show the answer";
  }

  /**
   * @param {Task} task
   * @returns {Note}
   */
  #note({ move, next }) {
    /** @type {Enter} */
    const enter = (name, depth) => this.#show({ ...this.#view, line: { name, depth } });
    const [attempt, onward] = [this.#attempt, button("action primary", next, "Next")];
    if (!this.#view.screen) return { ...moveNote(move, enter), action: onward };
    if (!attempt) return puzzleNote(move, "You");
    const action = attempt.good
      ? onward
      : button("action primary", () => this.#pose(), "Try again");
    return { ...attemptNote(move, attempt, enter), action };
  }
}
