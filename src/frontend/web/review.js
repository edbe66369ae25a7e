// One reviewed game. All that it shows follows from its `Place`, which whoever shows it may store.

import { Board } from "./board.js";
import { button, fill, html, icon } from "./dom.js";
import { Graph, shareAt } from "./graph.js";
import { firstOf, markOf, movesOf } from "./model.js";
import { MoveList } from "./moves.js";
import { attemptNote, moveNote, Notes, puzzleNote, startNote } from "./notes.js";
import { gameTitle, overview } from "./overview.js";
import { play, readFen } from "./position.js";
import { newPractice, nextTask, practiceBar, practiceResult, record } from "./practice.js";

/** @import { Arrow, Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Color, Game, Move, Reason } from "./model.js" */
/** @import { LineName, Note } from "./notes.js" */
/** @import { Practice } from "./practice.js" */

/**
 * @typedef {object} Place
 * @property {number} step The number of half-moves that have been played.
 * @property {Color} bottom
 * @property {{name: LineName, depth: number}} [line] So far into a line that replaces the step's move.
 * @property {Practice} [practice]
 * @property {number} [task] The step that the practice has got to, or none at its end.
 * @property {"puzzle" | "result"} [screen] What is shown in place of the step's review.
 * @property {string} [attempt] The move that was tried in the puzzle.
 */

/** The milliseconds between the moves that refute a try. */
const PACE = 750;
/** So many half-moves of it are played by themselves: the try, and two answers. */
const REFUTATION = 4;

/**
 * The squares to point out so far into a reason's line. Those of a distant mate or draw mean
 * nothing before its end.
 * @param {Reason | undefined} reason
 * @param {number} depth
 */
function ringsAt(reason, depth) {
  if (!reason || depth > reason.plies) return [];
  const isAtTheEnd = reason.kind === "mate" || reason.kind === "draw";
  return isAtTheEnd && depth < reason.plies - 1 ? [] : reason.squares;
}

export class ReviewView {
  #game;
  #place;
  #onChange;
  #board = new Board((move) => this.#answer(move));
  #notes = new Notes();
  #gauge = html("div", { class: "gauge", "aria-hidden": true });
  #practiceBar = html("section", { class: "practice", "aria-label": "Practice" });
  #graph;
  #moves;
  #timer = 0;

  /**
   * @param {Game} game
   * @param {Place} place
   * @param {(place: Place) => void} onChange
   * @param {{before?: Child, after?: Child}} links What stands on both sides of the title.
   */
  constructor(game, place, onChange, { before, after } = {}) {
    this.#game = game;
    this.#place = place;
    this.#onChange = onChange;
    const go = (/** @type {number} */ step) => this.#go(step);
    this.#graph = new Graph(game, go);
    this.#moves = new MoveList(game, go);
    this.element = html(
      "article",
      "review",
      html("header", {}, before, gameTitle(game), after),
      html("div", "stage", this.#gauge, this.#board.element),
      this.#graph.element,
      this.#practiceBar,
      this.#notes.element,
      overview(game, { go, practise: (color) => this.#practise(newPractice(game, color)) }),
      this.#moves.element,
      this.#controls(),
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

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#back(),
      ArrowRight: () => this.#forward(),
      ArrowUp: () => this.#toMark(-1),
      ArrowDown: () => this.#toMark(1),
      Home: () => this.#go(0),
      End: () => this.#go(this.#game.moves.length),
      Escape: () => (this.#place.line ? this.#leaveLine() : this.#stop()),
      f: () => this.#flip(),
      F: () => this.#flip(),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  #controls() {
    /**
     * @param {string} label
     * @param {string} key
     * @param {string} outline
     * @param {() => void} action
     */
    const control = (label, key, outline, action) =>
      button({ "aria-label": label, title: `${label} (${key})` }, action, icon(outline));
    return html(
      "nav",
      { class: "controls", "aria-label": "Board" },
      control("Start", "Home", "M7 6v12M17 6l-6 6 6 6", () => this.#go(0)),
      control("Back", "←", "m15 6-6 6 6 6", () => this.#back()),
      control("Forward", "→", "m9 6 6 6-6 6", () => this.#forward()),
      control("End", "End", "M17 6v12M7 6l6 6-6 6", () => this.#go(this.#game.moves.length)),
      button(
        { class: "wide", title: "Next mark (↓), previous mark (↑)" },
        () => this.#toMark(1),
        "Next mark",
      ),
      control("Flip the board", "F", "M8 19V5L4 9M16 5v14l4-4", () => this.#flip()),
    );
  }

  get #move() {
    return this.#game.moves[this.#place.step - 1];
  }

  get #attempt() {
    return this.#tryOf(this.#place.attempt);
  }

  /** @param {string | undefined} uci */
  #tryOf(uci) {
    const move = this.#move;
    const found = move?.review?.tries?.find(({ line }) => firstOf(line).uci === uci);
    // The game's own move is refuted as far as its reason goes.
    return found && move?.review && uci === move.uci
      ? { ...found, line: move.review.played }
      : found;
  }

  get #task() {
    return this.#place.practice?.find((task) => task.ply === this.#place.task);
  }

  /**
   * @param {LineName} name
   * @returns {Move[]}
   */
  #line(name) {
    const review = this.#move?.review;
    const line = { better: review?.best, played: review?.played, tried: this.#attempt?.line }[name];
    return line ? movesOf(line) : [];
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

  #back() {
    const { step, line } = this.#place;
    if (!line) this.#go(step - 1);
    else if (line.depth > 1) this.#enter(line.name, line.depth - 1);
    else this.#leaveLine();
    this.#notes.revealCurrentMove();
  }

  #forward() {
    const { step, line, screen } = this.#place;
    if (line) this.#enter(line.name, line.depth + 1);
    else if (screen !== "puzzle") this.#go(step + 1);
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
    this.#show({ ...this.#place, bottom: this.#place.bottom === "white" ? "black" : "white" });
  }

  /**
   * @param {LineName} name
   * @param {number} depth
   */
  #enter(name, depth) {
    this.#show({ ...this.#place, line: { name, depth } });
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
    const isGood = this.#tryOf(uci)?.good;
    record(this.#task, isGood ? "right" : "wrong");
    this.#go(this.#place.step, {
      screen: "puzzle",
      attempt: uci,
      line: { name: "tried", depth: 1 },
    });
    if (!isGood) this.#playOut();
  }

  /** Goes on through the line by itself, until the user does anything. */
  #playOut() {
    const { line } = this.#place;
    if (!line || line.depth >= Math.min(REFUTATION, this.#line(line.name).length)) return;
    this.#timer = setTimeout(() => {
      this.#enter(line.name, line.depth + 1);
      this.#playOut();
    }, PACE);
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

  /** @param {Place} place It may come from an address, and is brought within the game. */
  #show(place) {
    const hadFocus = this.#hasFocus();
    this.close();
    this.#place = place;
    place.step = Math.max(0, Math.min(place.step, this.#game.moves.length));
    if (place.line) {
      const depth = Math.min(place.line.depth, this.#line(place.line.name).length);
      place.line = depth > 0 ? { ...place.line, depth } : undefined;
    }
    const { step, bottom, practice, screen, attempt, line } = place;
    // The step's review tells the answer.
    if (!screen && step === place.task) record(this.#task, "given up");

    this.element.classList.toggle("at-start", step === 0);
    this.element.classList.toggle("practising", Boolean(practice));
    this.element.classList.toggle("in-line", Boolean(line) && !screen);
    this.#board.show(this.#scene());
    this.#notes.show([step, screen, attempt].join(), this.#note(), line);
    this.#moves.show(step);
    this.#graph.show(step);
    this.#gauge.style.setProperty("--share", `${this.#share()}%`);
    this.#gauge.dataset.bottom = bottom;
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
    const action = this.element.querySelector(".primary") ?? this.element.querySelector(".action");
    if (this.#place.screen === "puzzle" && !this.#attempt) this.#board.focus();
    else if (action instanceof HTMLElement) action.focus({ preventScroll: true });
  }

  /** White's win share on the board. */
  #share() {
    const { step, line, screen } = this.#place;
    const isUndone = screen === "puzzle" || line?.name === "better";
    const score = this.#attempt?.score ?? (isUndone ? this.#move?.review?.best_score : undefined);
    return score?.win_share ?? shareAt(this.#game, step);
  }

  /** @returns {Scene} */
  #scene() {
    const [{ bottom, line, screen }, move] = [this.#place, this.#move];
    if (!move) return { position: readFen(this.#game.fen), bottom };
    const [before, review] = [readFen(move.fen), move.review];
    if (line) return this.#lineScene(before, line);
    /** @type {Arrow[]} */
    const arrows = review?.judgement ? [{ move, kind: "played" }] : [];
    if (screen === "puzzle") {
      const last = this.#game.moves[move.ply - 2];
      return {
        position: before,
        bottom,
        last,
        arrows,
        legal: review?.tries?.map(({ line }) => firstOf(line)),
      };
    }
    const [best] = review?.judgement ? this.#line("better") : [];
    if (best) arrows.push({ move: best, kind: "better" });
    const rings = ringsAt(review?.reason, 1);
    return {
      position: play(before, move),
      bottom,
      last: move,
      mark: markOf(review),
      arrows,
      rings,
    };
  }

  /**
   * @param {Scene["position"]} start
   * @param {{name: LineName, depth: number}} line
   * @returns {Scene}
   */
  #lineScene(start, { name, depth }) {
    const [moves, attempt] = [this.#line(name).slice(0, depth), this.#attempt];
    const scene = {
      position: moves.reduce(play, start),
      bottom: this.#place.bottom,
      last: moves.at(-1),
    };
    const { reason, judgement } = this.#move?.review ?? {};
    const isEvidence = !attempt && reason?.missed === (name === "better");
    if (attempt && depth === 1) return { ...scene, mark: attempt.good ? "right" : "wrong" };
    const isBad = attempt ? !attempt.good : name === "played" && judgement;
    /** @type {Arrow[] | undefined} */
    const arrows = scene.last && [{ move: scene.last, kind: isBad ? "played" : "better" }];
    return { ...scene, arrows, rings: isEvidence ? ringsAt(reason, depth) : [] };
  }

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
