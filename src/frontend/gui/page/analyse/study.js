// The analysis board: a tree of variations, and the panels that speak of its current position.

import { Board } from "../../../web/board.js";
import { controls, stepKeys } from "../../../web/controls.js";
import { button, html } from "../../../web/dom.js";
import { Gauge } from "../../../web/gauge.js";
import { firstOf, opposite } from "../../../web/model.js";
import { play, readFen } from "../../../web/position.js";
import { entryAt } from "../parts/entry.js";
import { desk } from "../parts/layout.js";
import { Latest, post, queryOf, wire } from "../shell/api.js";
import { recall, remember } from "../shell/memory.js";
import { notify } from "../shell/notices.js";
import { Evaluation } from "./evaluation.js";
import { askForText, showText } from "./exchange.js";
import { Notation } from "./notation.js";
import { peopleDrawer } from "./people.js";
import { tablebaseDrawer } from "./tablebases.js";
import { endOf, Tree } from "./tree.js";

/** @import { Steps } from "../../../web/controls.js" */
/** @import { Color, Move } from "../../../web/model.js" */
/** @import { Situation } from "../shell/types.js" */
/** @import { Settings } from "./evaluation.js" */
/** @import { Branch, Flat } from "./tree.js" */

/** @typedef {{tree: Flat, bottom: Color, settings: Settings & {rating: number}}} Saved */

export class Study {
  #tree;
  #bottom;
  #settings;
  #question;
  /** An offer to undo ends with the next change, which it would throw away. */
  #offer;
  #evaluation;
  #people;
  #drawers;
  #entry;
  /** What this tab has last saved, as JSON. */
  #saved = "";
  /** @type {Situation | undefined} */
  #situation;
  #board = new Board({ move: (move) => this.#enter([move]) });
  #gauge = new Gauge();
  #notation = new Notation((branch) => this.#go(branch));
  #promote = button(
    { title: "Make this variation the main one (P)" },
    () => this.#edit(() => this.#tree.promote()),
    "Promote",
  );
  #prune = button(
    { title: "Delete this move and what follows (Delete)" },
    () => this.#undoably("The moves were deleted.", () => this.#tree.prune()),
    "Delete",
  );
  /** @type {Steps} */
  #steps = {
    start: () => this.#go(this.#tree.root),
    back: () => this.#go(this.#tree.current.parent),
    forward: () => this.#go(this.#tree.current.children[0]),
    end: () => this.#go(endOf(this.#tree.current)),
    flip: () => {
      this.#bottom = opposite(this.#bottom);
      this.#paint();
      this.#save();
    },
  };

  /**
   * @param {Saved} saved
   * @param {Flat} empty
   * @param {[number, number]} ratings
   * @param {AbortSignal} signal
   */
  constructor({ tree, bottom, settings }, empty, ratings, signal) {
    this.#tree = new Tree(tree);
    this.#bottom = bottom;
    this.#settings = settings;
    this.#question = new Latest(signal);
    this.#offer = new Latest(signal);
    const enter = (/** @type {Move[]} */ moves) => this.#enter(moves);
    this.#entry = entryAt(
      () => this.#tree.path,
      (move) => enter([move]),
      signal,
    );
    this.#evaluation = new Evaluation(settings, signal, { enter, onChange: () => this.#paint() });
    this.#people = peopleDrawer(settings, ratings, signal, enter);
    this.#drawers = [
      this.#people,
      tablebaseDrawer(signal, { enter, onChange: () => this.#visit() }),
    ];
    const edit = () => location.assign(`#analyse/edit?${queryOf({ fen: this.#situation?.fen })}`);
    this.element = desk(
      "analyse",
      [this.#gauge.element, this.#board.element],
      this.#evaluation.element,
      this.#notation.element,
      ...this.#drawers.map((drawer) => drawer.element),
      html(
        "div",
        "tools",
        this.#promote,
        this.#prune,
        button({ title: "Start afresh" }, () => this.#load(empty), "New"),
        button({ title: "Set up a position, or play from this one" }, edit, "Set up"),
        button({}, () => askForText((flat) => this.#load(flat)), "Import"),
        button({}, () => showText(this.#tree), "Export"),
      ),
      controls(this.#steps, this.#entry.element),
    );
    signal.addEventListener("abort", () => this.#save());
    addEventListener("focus", () => this.#catchUp(signal), { signal });
  }

  /**
   * @param {Flat | undefined} flat What is to replace the last analysis.
   * @param {number} step So many half-moves into it.
   */
  open(flat, step) {
    if (flat) this.#load(flat, step);
    else this.#edit(() => {});
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const switchLine = (/** @type {1 | -1} */ direction) => () => {
      this.#tree.switchLine(direction);
      this.#visit();
    };
    const { best } = this.#evaluation;
    this.#entry.press(event, {
      ...stepKeys(this.#steps),
      ArrowUp: switchLine(-1),
      ArrowDown: switchLine(1),
      " ": () => best && this.#enter([firstOf(best.line)]),
      l: () => this.#evaluation.switchPower(),
      x: () => this.#evaluation.switchThreat(),
      p: () => this.#promote.click(),
      Delete: () => this.#prune.click(),
    });
  }

  /** @param {Flat} flat */
  #load(flat, step = 0) {
    const replace = () => {
      const tree = new Tree(flat);
      for (let left = step; left > 0 && tree.current.children[0]; left--)
        tree.current = tree.current.children[0];
      this.#tree = tree;
    };
    const news = [...(flat.warnings ?? []), "The last analysis was replaced."];
    if (this.#tree.root.children.length > 0) return this.#undoably(news.join(" "), replace);
    this.#edit(replace);
    if (flat.warnings?.length) notify(flat.warnings.join(" "), { isBad: true });
  }

  /**
   * @param {string} news
   * @param {() => void} change
   */
  #undoably(news, change) {
    const before = this.#tree.flatten();
    this.#edit(change);
    const undo = () => this.#edit(() => (this.#tree = new Tree(before)));
    notify(news, { undo, until: this.#offer.renew() });
  }

  /** @param {Move[]} moves */
  #enter(moves) {
    this.#edit(() => {
      for (const move of moves) this.#tree.play(move);
    });
  }

  /** @param {() => void} change */
  #edit(change) {
    this.#offer.cancel();
    change();
    this.#notation.write(this.#tree);
    this.#visit();
  }

  /** @param {Branch | undefined} branch */
  #go(branch) {
    if (!branch || branch === this.#tree.current) return;
    this.#tree.current = branch;
    this.#visit();
  }

  async #visit() {
    const { path, current, fork } = this.#tree;
    this.#situation = undefined;
    const situation = post("position", wire(path), this.#question.renew());
    for (const panel of [this.#evaluation, ...this.#drawers]) panel.visit(path);
    this.#notation.mark(current);
    this.#entry.clearFault();
    this.#promote.disabled = !fork;
    this.#prune.disabled = !current.parent;
    this.#save();
    /** @type {Situation} */
    const known = await situation;
    this.#situation = known;
    this.#evaluation.learn(known);
    this.#paint();
  }

  /** A tab in which nothing has happened leaves the work of others alone. */
  #save() {
    /** @type {Saved} */
    const saved = { tree: this.#tree.flatten(), bottom: this.#bottom, settings: this.#settings };
    const text = JSON.stringify(saved);
    if (text !== this.#saved) remember("analysis", saved);
    this.#saved = text;
  }

  /**
   * Takes over what another tab has saved meanwhile, which the next step here would overwrite.
   * @param {AbortSignal} signal
   */
  async #catchUp(signal) {
    const before = this.#saved;
    /** @type {Saved | null} */
    const saved = await recall("analysis");
    if (!saved || signal.aborted || before !== this.#saved) return;
    const tree = new Tree(saved.tree);
    if (!tree.equals(this.#tree))
      this.#undoably("The analysis has changed in another tab.", () => (this.#tree = tree));
  }

  #paint() {
    const [{ fen, moves }, { arrows, share, best }, bottom] = [
      this.#tree.path,
      this.#evaluation,
      this.#bottom,
    ];
    const legal = this.#situation?.legal ?? [];
    this.#board.show({
      position: moves.reduce(play, readFen(fen)),
      bottom,
      last: moves.at(-1),
      arrows,
      legal,
    });
    this.#gauge.show(share, bottom);
    this.#people.heed(best && firstOf(best.line).uci);
  }
}
