// A page of the games that pass a filter, and what can be done with all or some of them.

import { button, fill, html } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";
import { emptyState, keepingFocus, linkButton, openDialog } from "../parts/layout.js";
import { get, Latest, post, queryOf } from "../shell/api.js";
import { notify } from "../shell/notices.js";
import { refreshStatus } from "../shell/status.js";
import { gameRow } from "./row.js";

/** @import { Values } from "../parts/forms.js" */
/** @import { Row } from "./row.js" */

const PAGE = 50;

/**
 * One game goes at once, since that can be undone. For more, the count is worth a second look.
 * @param {number} count
 * @param {() => void} remove
 */
function askToDelete(count, remove) {
  if (count === 1) return remove();
  const confirm = () => {
    dialog.close();
    remove();
  };
  const answers = [
    button("action", () => dialog.close(), "Keep them"),
    button("action primary", confirm, "Delete them"),
  ];
  const words = html("p", {}, "Their reviews and training go with them.");
  const dialog = openDialog(
    `Delete ${count} games?`,
    html("div", "stack", words, html("div", "buttons", ...answers)),
  );
}

export class GameList {
  /** @type {Values} */
  #filter = {};
  #offset = 0;
  #total = 0;
  #wanted = { filter: this.#filter, offset: 0 };
  /** @type {Set<string>} */
  #selected = new Set();
  /** @type {Map<string, HTMLElement>} A row that hasn't changed keeps its element, and so the focus. */
  #known = new Map();
  #work;
  #onTurn;
  #head = html("header");
  #rows = html("ol", "games");
  #foot = html("footer");
  element = html(
    "section",
    { class: "panel list", "aria-label": "Games" },
    this.#head,
    this.#rows,
    this.#foot,
  );

  /**
   * @param {AbortSignal} signal
   * @param {(offset: number) => void} onTurn The user has gone to another page.
   */
  constructor(signal, onTurn) {
    this.#work = new Latest(signal);
    this.#onTurn = onTurn;
    this.#rows.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      if (target.checked) this.#selected.add(target.value);
      else this.#selected.delete(target.value);
      this.#showActions();
    });
  }

  /**
   * @param {Values} filter
   * @param {number} offset
   */
  async show(filter, offset) {
    this.#unselect();
    await this.reload(filter, offset);
  }

  /**
   * The filter is taken on only with its games, so that an action is about those in sight.
   * @returns {Promise<void>}
   */
  async reload(filter = this.#wanted.filter, offset = this.#wanted.offset) {
    this.#wanted = { filter, offset };
    /** @type {{total: number, games: Row[]}} */
    const { total, games } = await get(
      `games?${queryOf({ ...filter, offset, limit: PAGE })}`,
      this.#work.renew(),
    );
    if (games.length === 0 && offset > 0) return this.reload(filter, 0);
    [this.#filter, this.#offset, this.#total] = [filter, offset, total];
    const rows = games.map((game) => {
      const key = JSON.stringify(game);
      return /** @type {const} */ ([
        key,
        this.#known.get(key) ?? gameRow(game, this.#selected.has(String(game.id))),
      ]);
    });
    this.#known = new Map(rows);
    keepingFocus(this.element, () => {
      this.#arrange([...this.#known.values()]);
      this.#showActions();
      this.#showPages();
    });
  }

  /** @param {HTMLElement[]} rows Those that stay aren't touched, lest a click on one be lost. */
  #arrange(rows) {
    for (const old of Array.from(this.#rows.children))
      if (!rows.some((row) => row === old)) old.remove();
    for (const [index, row] of rows.entries()) {
      const present = this.#rows.children.item(index);
      if (present !== row) this.#rows.insertBefore(row, present);
    }
  }

  #unselect() {
    this.#selected.clear();
    for (const box of this.#rows.querySelectorAll("input")) box.checked = false;
  }

  #showActions() {
    const count = this.#selected.size;
    const scope = queryOf(count > 0 ? { ids: [...this.#selected].join() } : this.#filter);
    const words = count > 0 ? `${count} selected` : counted(this.#total, "game");
    if (this.#head.dataset.about === words + scope) return;
    this.#head.dataset.about = words + scope;
    const all = count > 0 ? "" : " all";
    /** @type {(label: string, annotated: boolean) => HTMLElement} */
    const download = (label, annotated) =>
      html(
        "a",
        { href: `api/games.pgn?${scope}&${queryOf({ annotated })}`, download: "games.pgn" },
        label,
      );
    this.#head.hidden = this.#total === 0;
    fill(
      this.#head,
      html("strong", {}, words),
      html(
        "div",
        "tools",
        button({}, () => this.#review(scope), `Review${all}`),
        download("Export", false),
        download("Export with notes", true),
        button(
          "action",
          () => askToDelete(count || this.#total, () => this.#delete(scope)),
          `Delete${all}`,
        ),
      ),
    );
  }

  #showPages() {
    const [start, end] = [this.#offset, Math.min(this.#offset + PAGE, this.#total)];
    /** @type {(label: string, offset: number, isPossible: boolean) => HTMLElement} */
    const turn = (label, offset, isPossible) =>
      button({ class: "action", disabled: !isPossible || null }, () => this.#onTurn(offset), label);
    if (this.#total === 0)
      fill(
        this.#foot,
        emptyState(
          "No game matches",
          "Try fewer words, or other filters.",
          linkButton("Show all games", "#games"),
        ),
      );
    else if (this.#total <= PAGE) fill(this.#foot);
    else
      fill(
        this.#foot,
        turn("Newer", start - PAGE, start > 0),
        html("span", "faint", `${start + 1}–${end} of ${this.#total}`),
        turn("Older", end, end < this.#total),
      );
  }

  /** @param {string} scope */
  async #review(scope) {
    const { count } = await post(`reviews/start?${scope}`);
    notify(
      count > 0
        ? `${counted(count, "game")} will be reviewed.`
        : "None of these is waiting for a review.",
    );
    await refreshStatus();
  }

  /** @param {string} scope */
  async #delete(scope) {
    const { count, undo } = await post(`games/delete?${scope}`);
    this.#unselect();
    const restore = () => post("games/restore", { undo }).then(refreshStatus);
    notify(`${counted(count, "game")} deleted.`, { undo: restore });
    await refreshStatus();
  }
}
