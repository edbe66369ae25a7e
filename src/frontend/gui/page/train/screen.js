// Train: the user's own mistakes, one after another as the schedule has them.

import { button, fill, html } from "../../../web/dom.js";
import { desk, emptyState, keepingFocus, linkButton } from "../parts/layout.js";
import { nothingOfMine } from "../parts/players.js";
import { get, isStale, Latest, post, queryOf } from "../shell/api.js";
import { rebuild } from "../shell/route.js";
import { onChange, refreshStatus } from "../shell/status.js";
import { deckPanel, timeUntil } from "./deck.js";
import { Drill } from "./drill.js";

/** @import { Route, Screen } from "../shell/types.js" */
/** @import { Card, Deck } from "./deck.js" */

class Session {
  /** @type {string[]} The cards that were passed over, as GAME.PLY. */
  #skipped = [];
  /** @type {Card | undefined} */
  #card;
  /** @type {Promise<void> | undefined} The answer to the present card, on its way or in. */
  #answer;
  #kind;
  #work;
  #drill;
  #desk;
  #counts = html("section", { class: "panel deck", "aria-label": "Your mistakes" });
  #source = html("p", "source faint");
  #schedule = html("span");
  #skip = button({}, () => this.advance(), "Skip");
  element = html("div");

  /**
   * @param {string} kind
   * @param {AbortSignal} signal
   */
  constructor(kind, signal) {
    this.#kind = kind;
    this.#work = new Latest(signal);
    this.#drill = new Drill(signal);
    const { board, notes, reveal, entry } = this.#drill;
    this.#desk = desk(
      "train",
      [board.element],
      notes.element,
      html("div", "tools", reveal, this.#skip, entry.element),
      this.#source,
    );
  }

  get hasCard() {
    return this.#card !== undefined;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#card) this.#drill.press(event);
  }

  async advance() {
    if (this.#card && !this.#answer) this.#skipped.push(`${this.#card.game}.${this.#card.ply}`);
    await this.#answer;
    /** @type {Deck} */
    const deck = await get(
      `train?${queryOf({ kind: this.#kind, skip: this.#skipped.join() })}`,
      this.#work.renew(),
    );
    [this.#card, this.#answer] = [deck.card, undefined];
    keepingFocus(this.#counts, () => fill(this.#counts, ...deckPanel(deck, this.#kind)));
    if (deck.card) this.#pose(deck.card);
    else if (deck.kinds.length > 0)
      fill(this.element, html("div", "rest", this.#rest(deck), this.#counts));
    else
      fill(this.element, nothingOfMine("No mistakes to train yet", await refreshStatus(), rebuild));
  }

  /** @param {Card} card */
  #pose(card) {
    const { game, ply, opponent, date, move, previous } = card;
    if (!this.#desk.contains(this.#counts)) {
      this.#desk.lastElementChild?.append(this.#counts);
      fill(this.element, this.#desk);
    }
    fill(this.#schedule);
    const link = html(
      "a",
      { href: `#review/${game}.${ply}` },
      "your game",
      opponent && " against ",
      html("bdi", {}, opponent),
    );
    fill(this.#source, "From ", link, date && `, ${date}`, ". ", this.#schedule);
    const answer = (/** @type {string | undefined} */ uci) =>
      (this.#answer = this.#record(card, uci));
    this.#drill.start({ move, previous, answer, next: () => this.advance() });
  }

  /**
   * @param {Card} card
   * @param {string | undefined} move
   */
  async #record({ game, ply, revision }, move) {
    try {
      const { due } = await post("train/answer", { game, ply, revision, move });
      fill(this.#schedule, `It comes back ${timeUntil(due)}.`);
    } catch (error) {
      this.#answer = undefined;
      if (!isStale(error)) throw error;
      fill(this.#schedule, "You have answered it in another tab.");
    }
  }

  /** @param {Deck} deck */
  #rest({ next_due: next }) {
    const again =
      this.#skipped.length > 0 && button("action primary", rebuild, "Back to those I skipped");
    const text = next
      ? `The next position is due ${timeUntil(next)}.`
      : "New games bring new positions.";
    return emptyState("Done for now", text, again, linkButton("Play", "#play"));
  }
}

/**
 * @param {Route} route It may name a kind of mistake.
 * @returns {Promise<Screen>}
 */
export async function trainScreen({ query, signal }) {
  const [session, status] = [new Session(query.get("kind") ?? "", signal), await refreshStatus()];
  await session.advance();
  onChange(status, () => session.hasCard || session.advance(), signal);
  return session;
}
