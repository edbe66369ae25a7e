// Setting up a position. Its FEN is the one truth, of which each control rewrites a field.

import { Board } from "../../../web/board.js";
import { obey } from "../../../web/controls.js";
import { button, html } from "../../../web/dom.js";
import { COLORS, opposite } from "../../../web/model.js";
import { colorOf, FILES, readFen } from "../../../web/position.js";
import { checkbox, choice, field, form, input, submitButton, valuesOf } from "../parts/forms.js";
import { desk, linkButton } from "../parts/layout.js";
import { post, queryOf } from "../shell/api.js";
import { Palette } from "./palette.js";

/** @import { Color } from "../../../web/model.js" */
/** @import { Position } from "../../../web/position.js" */
/** @import { Route, Screen } from "../shell/types.js" */

/** Each castling right, with the squares on which its king and its rook start. */
const RIGHTS = [
  { right: "K", label: "White O-O", homes: { e1: "K", h1: "R" } },
  { right: "Q", label: "White O-O-O", homes: { e1: "K", a1: "R" } },
  { right: "k", label: "Black O-O", homes: { e8: "k", h8: "r" } },
  { right: "q", label: "Black O-O-O", homes: { e8: "k", a8: "r" } },
];
const FIELDS = { pieces: 0, turn: 1, rights: 2 };

/** @param {Position} position */
function placement(position) {
  const ranks = [..."87654321"].map((rank) =>
    [...FILES].map((file) => position.get(file + rank) ?? " ").join(""),
  );
  return ranks.join("/").replace(/ +/g, (gap) => String(gap.length));
}

/**
 * @param {Position} position
 * @param {string} right
 */
function isAtHome(position, right) {
  const homes = RIGHTS.find((one) => one.right === right)?.homes;
  return Boolean(
    homes && Object.entries(homes).every(([square, piece]) => position.get(square) === piece),
  );
}

class Editor {
  /** @type {Color} */
  #bottom = "white";
  #fen = input("fen", "", { required: true });
  #palette = new Palette();
  #turn = choice(
    "To move",
    "turn",
    [
      ["w", "White"],
      ["b", "Black"],
    ],
    "w",
  );
  #rights = html(
    "fieldset",
    "rights",
    html("legend", {}, "Castling"),
    ...RIGHTS.map(({ right, label }) => checkbox(label, right, false)),
  );
  #board = new Board({
    shift: (from, to) =>
      this.#put([
        [from, ""],
        [to ?? from, to ? this.#position.get(from) : ""],
      ]),
    touch: (square) => {
      const { brush } = this.#palette;
      if (brush !== undefined)
        this.#put([[square, this.#position.get(square) === brush ? "" : brush]]);
      return brush !== undefined;
    },
  });

  /**
   * @param {string} fen
   * @param {string} usual The usual start.
   */
  constructor(fen, usual) {
    let goal = "analyse";
    const leave = async () => {
      const checked = await post("position", { fen: this.#fen.value });
      location.hash = `${goal}?${queryOf({ fen: checked.fen })}`;
    };
    const tool = (/** @type {string} */ label, /** @type {() => void} */ action) =>
      button({ type: "button" }, action, label);
    const panel = form(
      "panel stack editor",
      leave,
      html("h1", {}, "Set up a position"),
      this.#palette.element,
      html(
        "div",
        "tools",
        tool("Usual start", () => this.#show(usual)),
        tool("Clear", () => this.#show("8/8/8/8/8/8/8/8 w - - 0 1")),
        tool("Flip", () => this.#flip()),
      ),
      this.#turn,
      this.#rights,
      field("FEN", this.#fen),
      html(
        "div",
        "buttons",
        submitButton("Analyse"),
        html("button", { class: "action", value: "play/new" }, "Play from here"),
        linkButton("Cancel", "#analyse", "action quiet"),
      ),
    );
    panel.addEventListener(
      "submit",
      ({ submitter }) => (goal = submitter?.getAttribute("value") ?? "analyse"),
      { capture: true },
    );
    this.#fen.addEventListener("input", () => this.#show(this.#fen.value));
    this.#turn.addEventListener("input", () => this.#set("turn", valuesOf(panel).turn ?? "w"));
    this.#rights.addEventListener("input", () =>
      this.#set(
        "rights",
        RIGHTS.map(({ right }) => right)
          .filter((right) => valuesOf(panel)[right])
          .join("") || "-",
      ),
    );
    this.#board.element.addEventListener("dragover", (event) => event.preventDefault());
    this.#board.element.addEventListener("drop", ({ target, dataTransfer }) => {
      const [square, piece] = [
        target instanceof HTMLElement && target.dataset.square,
        dataTransfer?.getData("piece"),
      ];
      if (square && piece) this.#put([[square, piece]]);
    });
    this.element = desk("edit", [this.#board.element], panel);
    this.#show(fen);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    obey({ f: () => this.#flip() }, event);
  }

  get #fields() {
    return this.#fen.value.trim().split(/\s+/);
  }

  /** A FEN that is being typed may have anything in it. */
  get #position() {
    const cells = [...readFen(this.#fields[FIELDS.pieces] ?? "")];
    return new Map(cells.filter(([square, piece]) => /^[a-h][1-8][kqrbnp]$/i.test(square + piece)));
  }

  /**
   * A side whose king or rook is moved keeps only the usual rights. Any other would be read as Chess960's.
   * @param {[square: string, piece: string | undefined][]} changes
   */
  #put(changes) {
    const [before, position] = [this.#position, this.#position];
    for (const [square, piece] of changes) {
      if (piece) position.set(square, piece);
      else position.delete(square);
    }
    const touched = changes.flatMap(([square]) => {
      const [old = "", now = ""] = [before.get(square), position.get(square)];
      return old === now ? [] : [...old, ...now];
    });
    const disturbed = touched.filter((piece) => /[kr]/i.test(piece)).map(colorOf);
    const rights = [...(this.#fields[FIELDS.rights] ?? "")].filter(
      (right) => !disturbed.includes(colorOf(right)) || isAtHome(position, right),
    );
    this.#set("pieces", placement(position));
    this.#set("rights", rights.join("") || "-");
  }

  /**
   * An edited position has no past, and so no capture en passant.
   * @param {keyof typeof FIELDS} name
   * @param {string} value
   */
  #set(name, value) {
    const [pieces = "", turn = "w", rights = "-"] = this.#fields;
    this.#show(`${[pieces, turn, rights].with(FIELDS[name], value).join(" ")} - 0 1`);
  }

  #flip() {
    this.#bottom = opposite(this.#bottom);
    this.#show(this.#fen.value);
  }

  /** @param {string} fen */
  #show(fen) {
    if (this.#fen.value !== fen) this.#fen.value = fen;
    const [, turn = "w", rights = ""] = this.#fields;
    for (const radio of this.#turn.querySelectorAll("input")) radio.checked = radio.value === turn;
    for (const box of this.#rights.querySelectorAll("input")) {
      box.checked = rights.includes(box.name);
      box.disabled = !box.checked && !isAtHome(this.#position, box.name);
    }
    this.#board.show({ position: this.#position, bottom: this.#bottom, loose: COLORS });
  }
}

/**
 * @param {Route} route It may name the position to begin with.
 * @returns {Promise<Screen>}
 */
export async function editorScreen({ query, signal }) {
  const usual = await post("position", {}, signal);
  return new Editor(query.get("fen") ?? usual.fen, usual.fen);
}
