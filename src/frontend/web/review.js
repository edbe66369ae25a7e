// One reviewed game. All that it shows follows from its `Place`, which whoever shows it may store.

import { Board } from "./board.js";
import { controls, obey, stepKeys } from "./controls.js";
import { button, fill, html } from "./dom.js";
import { Gauge } from "./gauge.js";
import { Graph } from "./graph.js";
import { markOf, opposite } from "./model.js";
import { MoveList } from "./moves.js";
import { attemptNote, moveNote, Notes, puzzleNote, startNote } from "./notes.js";
import { gameTitle, overview } from "./overview.js";
import { along, lineAt, pathAt, refuteSoon, sceneOf, shareOnBoard, tryOf } from "./place.js";
import { readFen } from "./position.js";
import { newPractice, nextTask, practiceBar, practiceResult, record } from "./practice.js";

/** @import { Scene } from "./board.js" */
/** @import { Keys, Steps } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { Game, Move } from "./model.js" */
/** @import { LineName, Note } from "./notes.js" */
/** @import { Path, Place } from "./place.js" */
/** @import { Practice } from "./practice.js" */

/** @typedef {(scene: Scene, share?: number) => void} Paint */

/**
 * @typedef {object} Explorer Lets the user leave the game by any move, where an engine is at hand.
 * @property {HTMLElement} element
 * @property {boolean} isAway Whether the user's own moves are on the board.
 * @property {Move[]} moves Those moves.
 * @property {(from?: {path: Path, scene: Scene, share: number, paint: Paint}) => void} offer
 *   Tells it what the board now shows, or that it is to keep off.
 * @property {(move: Move) => void} play
 * @property {(plies: number) => void} step
 */

export class ReviewView {
  #game;
  #place;
  #onChange;
  #explorer;
  #board = new Board({ move: (move) => this.play(move) });
  /** @type {Scene | undefined} */
  #scene;
  #notes = new Notes();
  #gauge = new Gauge();
  #practiceBar = html("section", { class: "practice", "aria-label": "Practice" });
  #graph;
  #moves;
  #timer = 0;
  /** @type {Steps} */
  #steps = {
    start: () => this.#go(0),
    back: () => this.#step(-1),
    forward: () => this.#step(1),
    end: () => this.#go(this.#game.moves.length),
    flip: () => this.#flip(),
  };

  /**
   * @param {Game} game
   * @param {Place} place
   * @param {(place: Place) => void} onChange
   * @param {{before?: Child, after?: Child, entry?: Child, explorer?: Explorer}} extras
   *   The first two stand on both sides of the title, and the third among the controls.
   */
  constructor(game, place, onChange, { before, after, entry, explorer } = {}) {
    this.#game = game;
    this.#place = place;
    this.#onChange = onChange;
    this.#explorer = explorer;
    const go = (/** @type {number} */ step) => this.#go(step);
    this.#graph = new Graph(game, go);
    this.#moves = new MoveList(game.moves, go, "Summary");
    const nextMark = { class: "wide", title: "Next mark (↓), previous mark (↑)" };
    this.element = html(
      "article",
      "review",
      html("header", {}, before, gameTitle(game), after),
      html("div", "stage", this.#gauge.element, this.#board.element),
      this.#graph.element,
      this.#practiceBar,
      this.#notes.element,
      explorer?.element,
      overview(game, { go, practise: (color) => this.#practise(newPractice(game, color)) }),
      this.#moves.element,
      controls(
        this.#steps,
        button(nextMark, () => this.#toMark(1), "Next mark"),
        entry,
      ),
    );
    // A tap on the board takes a wrong try back.
    const retry = () => this.#attempt?.good === false && this.#pose(this.#place.step);
    this.#board.element.addEventListener("pointerdown", retry, { capture: true });
  }

  /** Shows the first place. The element has to be in the document. */
  open() {
    this.#show(this.#place);
  }

  close() {
    clearTimeout(this.#timer);
  }

  /** @returns {Keys} */
  get keys() {
    return {
      ...stepKeys(this.#steps),
      ArrowUp: () => this.#toMark(-1),
      ArrowDown: () => this.#toMark(1),
      Escape: () => this.#escape(),
    };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    obey(this.keys, event);
  }

  /**
   * The position in which the user's next move is made. Each try at a puzzle starts afresh.
   * @returns {Path}
   */
  get path() {
    const { step, bottom, screen } = this.#place;
    const place = screen === "puzzle" ? { step: step - 1, bottom } : this.#place;
    const { fen, moves } = pathAt(this.#game, place);
    return { fen, moves: [...moves, ...(this.#explorer?.moves ?? [])] };
  }

  /** @param {Move} move The user's. */
  play(move) {
    if (this.#place.screen === "result") this.#stop();
    const { step, line, screen } = this.#place;
    const next = line ? lineAt(this.#move, this.#place)[line.depth] : this.#game.moves[step];
    if (screen === "puzzle") this.#answer(move);
    else if (move.uci === next?.uci && !this.#explorer?.isAway) this.#step(1);
    else this.#explorer?.play(move);
  }

  get #move() {
    return this.#game.moves[this.#place.step - 1];
  }

  get #attempt() {
    return tryOf(this.#move, this.#place.attempt);
  }

  get #task() {
    return this.#place.practice?.find((task) => task.ply === this.#place.task);
  }

  /**
   * Goes to a step's review, or to what else is given there. A practice goes on meanwhile.
   * @param {number} step
   * @param {Partial<Place>} [more]
   */
  #go(step, more) {
    const { bottom, practice, task } = this.#place;
    this.#show({ step, bottom, practice, task, ...more });
  }

  /** @param {1 | -1} plies */
  #step(plies) {
    const { step, line, screen } = this.#place;
    if (this.#explorer?.isAway) this.#explorer.step(plies);
    else if (line?.depth === 1 && plies < 0) this.#leaveLine();
    else if (line) this.#show(along(this.#move, this.#place, plies));
    else if (screen !== "puzzle" || plies < 0) this.#go(step + plies);
    this.#notes.revealCurrentMove();
  }

  /** @param {1 | -1} direction */
  #toMark(direction) {
    const marks = this.#game.moves.filter((move) => markOf(move.review)).map((move) => move.ply);
    if (direction < 0) marks.reverse();
    const { step } = this.#place;
    this.#go(marks.find((mark) => Math.sign(mark - step) === direction) ?? marks[0] ?? step);
  }

  #flip() {
    this.#place = { ...this.#place, bottom: opposite(this.#place.bottom) };
    if (this.#scene) this.#paint(this.#scene);
    this.#onChange(this.#place);
  }

  /**
   * @param {LineName} name
   * @param {number} depth
   */
  #enter(name, depth) {
    this.#show({ ...this.#place, line: { name, depth } });
  }

  #escape() {
    if (this.#explorer?.isAway) this.#show(this.#place);
    else if (this.#place.line) this.#leaveLine();
    else this.#stop();
  }

  #leaveLine() {
    if (this.#attempt) this.#pose(this.#place.step);
    else this.#go(this.#place.step);
  }

  /**
   * @param {Practice} practice
   * @param {number} [step]
   */
  #practise(practice, step = practice[0]?.ply ?? 0) {
    const bottom = this.#game.moves[step - 1]?.color ?? this.#place.bottom;
    this.#go(step, { practice, task: step, screen: "puzzle", bottom });
  }

  /**
   * Takes back the move that led to a step, and asks for a better one.
   * @param {number} step
   */
  #pose(step) {
    const [{ practice }, move] = [this.#place, this.#game.moves[step - 1]];
    if (practice?.some((task) => task.ply === step))
      this.#go(step, { task: step, screen: "puzzle" });
    else if (move) this.#practise(newPractice(this.#game, move.color), step);
  }

  /** @param {Move} move */
  #answer({ uci }) {
    record(this.#task, tryOf(this.#move, uci)?.good ? "right" : "wrong");
    this.#go(this.#place.step, {
      screen: "puzzle",
      attempt: uci,
      line: { name: "tried", depth: 1 },
    });
    this.#refute();
  }

  /** Goes on through the line by itself, until the user does anything. */
  #refute() {
    this.#timer = refuteSoon(this.#move, this.#place, () => {
      this.#show(along(this.#move, this.#place, 1));
      this.#refute();
    });
  }

  #next() {
    const { practice = [], task = 0 } = this.#place;
    record(this.#task, "given up");
    const next = nextTask(practice, task);
    if (next) this.#pose(next.ply);
    else this.#go(task, { task: undefined, screen: "result" });
  }

  #stop() {
    this.#go(this.#place.step, { practice: undefined, task: undefined });
  }

  /** @param {Place} wanted It may come from an address, and is brought within the game. */
  #show(wanted) {
    const [game, hadFocus] = [this.#game, this.#hasFocus()];
    this.close();
    const step = Math.max(0, Math.min(wanted.step, game.moves.length));
    const place = along(game.moves[step - 1], { ...wanted, step }, 0);
    this.#place = place;
    const { bottom, practice, screen, attempt, line } = place;
    // The step's review tells the answer.
    if (!screen && step === place.task) record(this.#task, "given up");

    this.element.classList.toggle("at-start", step === 0);
    this.element.classList.toggle("practising", Boolean(practice));
    this.element.classList.toggle("in-line", Boolean(line) && !screen);
    const scene = this.#move
      ? sceneOf(this.#move, place, game.moves[step - 2])
      : { position: readFen(game.fen), bottom };
    const [share, paint] = [shareOnBoard(game, place), this.#paint];
    paint(scene, share);
    this.#explorer?.offer(screen ? undefined : { path: pathAt(game, place), scene, share, paint });
    this.#notes.show([step, screen, attempt].join(), this.#note(), line);
    this.#moves.show(step);
    this.#graph.show(step);
    const actions = {
      pose: (/** @type {number} */ ply) => this.#pose(ply),
      next: () => this.#next(),
      stop: () => this.#stop(),
    };
    fill(this.#practiceBar, ...(practice ? practiceBar(practice, this.#task, actions) : []));
    if (hadFocus && !this.#hasFocus()) this.#focusNextStep();
    this.#onChange(place);
  }

  #hasFocus() {
    return this.element.querySelector(":is(a, button, [tabindex]):focus") !== null;
  }

  /** What the keyboard was on has gone, so it goes to what the user is likely to do next. */
  #focusNextStep() {
    const action =
      this.element.querySelector(".primary") ?? this.element.querySelector(".action:not(a)");
    if (this.#place.screen === "puzzle" && !this.#attempt) this.#board.focus();
    else if (action instanceof HTMLElement) action.focus({ preventScroll: true });
  }

  /** @type {Paint} */
  #paint = (scene, share) => {
    this.#scene = scene;
    this.#board.show({ ...scene, bottom: this.#place.bottom });
    this.#gauge.show(share, this.#place.bottom);
  };

  /** @returns {Note} */
  #note() {
    const [{ step, line, screen, practice }, move, attempt] = [
      this.#place,
      this.#move,
      this.#attempt,
    ];
    const enter = this.#enter.bind(this);
    const [pose, show] = [() => this.#pose(step), () => this.#go(step)];
    if (!move) return startNote();
    if (screen === "result" && practice) {
      return practiceResult(this.#game, practice, {
        go: (ply) => this.#go(ply, { task: ply }),
        practise: (plies) => this.#practise(plies.map((ply) => ({ ply, state: "open" }))),
        stop: () => this.#stop(),
      });
    }
    if (attempt) {
      const action = !attempt.good
        ? button("action primary", pose, "Try again")
        : button("action", show, "Show why");
      return { ...attemptNote(move, attempt, enter), action };
    }
    if (screen === "puzzle")
      return { ...puzzleNote(move), action: button("action", show, "Show the answer") };
    const retry =
      move.review?.tries && button(practice ? "action" : "action primary", pose, "Try it yourself");
    return {
      ...moveNote(move, enter),
      action: line ? button("action primary", show, "Back to the game") : retry,
    };
  }
}
