// The page's copy of the game in play. The server decides everything; this shows a move before its
// answer is in, holds a premove, and follows what other tabs do.

import { movesBetween, play, readFen } from "../../../web/position.js";
import { get, isStale, post } from "../shell/api.js";
import { onStatus } from "../shell/status.js";

/** @import { Color, Move } from "../../../web/model.js" */
/** @import { Play } from "./types.js" */

export class LiveGame {
  /** @type {Move | undefined} A move of the user's that the server has yet to confirm. */
  pending;
  /** @type {[string, string] | string | undefined} Two squares, or what was typed. */
  premove;
  #receivedAt = performance.now();
  /** The revision for which the opponent has been asked. */
  #asked = -1;
  #isRefreshing = false;
  #signal;
  #onChange;

  /**
   * @param {Play} state
   * @param {AbortSignal} signal
   * @param {(isNew: boolean) => void} onChange It is told whether the game itself has changed.
   */
  constructor(state, signal, onChange) {
    this.state = state;
    this.#signal = signal;
    this.#onChange = onChange;
    onStatus((status) => status.play > this.state.revision && this.refresh(), signal);
    this.#askOpponent();
  }

  get isUsersTurn() {
    return !this.state.end && !this.state.waiting && !this.pending;
  }

  get position() {
    const confirmed = readFen(this.state.position.fen);
    return this.pending ? play(confirmed, this.pending) : confirmed;
  }

  /** @param {Color} color */
  timeLeft(color) {
    const { clock } = this.state;
    const spent = clock?.running === color ? performance.now() - this.#receivedAt : 0;
    return clock && Math.max(0, clock[color] - spent);
  }

  /** @param {Move} move */
  async move(move) {
    this.pending = move;
    this.#onChange(false);
    try {
      await this.#send("move", { move: move.uci });
    } finally {
      if (this.pending === move) {
        this.pending = undefined;
        this.#onChange(false);
      }
    }
  }

  /** @param {string} text */
  async type(text) {
    if (this.isUsersTurn || this.state.end) await this.#send("move", { move: text });
    else this.plan(text);
  }

  /** @param {LiveGame["premove"]} premove */
  plan(premove) {
    this.premove = premove;
    this.#onChange(false);
  }

  /** @param {"undo" | "resign"} action */
  async act(action) {
    this.premove = undefined;
    const { waiting, moves } = this.state;
    const isDone = await this.#send(action);
    // The opponent may have moved in the same instant, which changes neither wish.
    if (!isDone && waiting && this.state.moves.length === moves.length + 1)
      await this.#send(action);
  }

  async refresh() {
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    this.#accept(await get("play").finally(() => (this.#isRefreshing = false)));
  }

  /**
   * Tells whether the request was about the game as it stands. If not, this catches up.
   * @param {string} action
   */
  async #send(action, content = {}) {
    try {
      this.#accept(await post(`play/${action}`, { revision: this.state.revision, ...content }));
      return true;
    } catch (error) {
      if (!isStale(error)) throw error;
      this.#accept(await get("play"));
      return false;
    }
  }

  /** @param {Play} state Answers can overtake each other. */
  #accept(state) {
    if (state.revision < this.state.revision) return;
    const isNew = state.revision > this.state.revision;
    this.state = state;
    this.#receivedAt = performance.now();
    if (isNew) this.pending = undefined;
    const premove = this.isUsersTurn ? this.premove : undefined;
    if (premove || state.end) this.premove = undefined;
    // Its clock runs, so it is asked even if the user has gone to another screen.
    this.#askOpponent();
    if (this.#signal.aborted) return;
    this.#onChange(isNew);
    if (premove) this.#playPremove(premove);
  }

  /** @param {[string, string] | string} premove One on the board is dropped if it isn't legal. */
  #playPremove(premove) {
    if (typeof premove === "string") return this.type(premove);
    const moves = movesBetween(this.position, this.state.position.legal, ...premove);
    const move = moves.find(({ uci }) => uci.endsWith("q")) ?? moves[0];
    return move && this.move(move);
  }

  #askOpponent() {
    if (!this.state.waiting || this.#asked === this.state.revision) return;
    this.#asked = this.state.revision;
    this.#send("reply");
  }
}
