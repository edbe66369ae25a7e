// A tree of variations as a book prints it.

import { button, centre, fill, html, markCurrent } from "../../../web/dom.js";
import { numbered, turnAfter } from "../../../web/model.js";
import { turnOf } from "../../../web/position.js";

/** @import { Turn } from "../../../web/model.js" */
/** @import { Branch, Tree } from "./tree.js" */

/** @type {Record<number, string>} The signs of PGN's commoner glyphs. */
const GLYPHS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  10: " =",
  13: " ∞",
  14: " +=",
  15: " =+",
  16: " ±",
  17: " ∓",
  18: " +−",
  19: " −+",
};

/** @param {string[]} comments Commands such as `[%clk …]` are for programs. */
const remarks = (comments) =>
  comments
    .map((comment) => comment.replace(/\[%[^\]]*\]/g, "").trim())
    .filter(Boolean)
    .map((comment) => html("bdi", "remark", comment));

export class Notation {
  element = html("nav", { class: "panel notation", "aria-label": "Moves" });
  /** @type {Map<Branch, HTMLElement>} */
  #buttons = new Map();
  #go;

  /** @param {(branch: Branch) => void} go */
  constructor(go) {
    this.#go = go;
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** @param {Tree} tree */
  write({ root, fen, tags }) {
    this.#buttons.clear();
    const players = tags.filter(
      ([name, value]) => ["White", "Black"].includes(name) && value !== "?",
    );
    const [first] = root.children;
    fill(
      this.element,
      players.length > 0 && html("h2", {}, players.map(([, name]) => name).join(" – ")),
      ...remarks(root.comments),
      first
        ? this.#line(first, turnOf(fen))
        : html(
            "p",
            "faint",
            "Make moves for both sides. A new move in the middle of a line starts a variation.",
          ),
    );
  }

  /** @param {Branch} branch */
  mark(branch) {
    markCurrent(this.#buttons.values(), this.#buttons.get(branch));
    this.#reveal();
  }

  #reveal() {
    const current = this.element.querySelector("[aria-current]");
    if (current) centre(this.element, current);
    else this.element.scrollTop = 0;
  }

  /**
   * @param {Branch} first
   * @param {Turn} start
   */
  #line(first, start) {
    const line = html("div", "line");
    const branches = [first];
    for (const [index, branch] of branches.entries()) {
      const [turn, san] = [turnAfter(start, index), branch.move?.san ?? ""];
      line.append(...remarks(branch.before));
      const isNumbered = turn.color === "white" || !line.lastElementChild?.matches("button");
      const signs = branch.glyphs.map((glyph) => GLYPHS[glyph]);
      const node = button(
        { tabindex: -1 },
        () => this.#go(branch),
        isNumbered ? numbered({ ...turn, san }) : san,
        ...signs,
      );
      this.#buttons.set(branch, node);
      const [main, ...others] = branch.parent?.children ?? [];
      const variations = branch === main ? others.map((other) => this.#line(other, turn)) : [];
      line.append(node, ...remarks(branch.comments), ...variations);
      branches.push(...branch.children.slice(0, 1));
    }
    return line;
  }
}
