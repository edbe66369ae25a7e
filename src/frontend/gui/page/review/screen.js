// Review: a stored game in the view that the offline page has, with the live engine at hand.

import { recallPlace, rememberPlace } from "../../../web/address.js";
import { html } from "../../../web/dom.js";
import { nameOf } from "../../../web/overview.js";
import { ReviewView } from "../../../web/review.js";
import { entryAt } from "../parts/entry.js";
import { emptyState, linkButton } from "../parts/layout.js";
import { get, post, queryOf } from "../shell/api.js";
import { rebuild } from "../shell/route.js";
import { Trial } from "./trial.js";
import { awaitReview } from "./wait.js";

/** @import { Color, Game } from "../../../web/model.js" */
/** @import { Place } from "../../../web/place.js" */
/** @import { ReviewState, Route, Screen } from "../shell/types.js" */

/** @type {{id: number, step: number} | undefined} */
let lastSeen;

/**
 * The place that was last looked at, unless its game has been deleted, or else the newest game.
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
async function likeliest(signal) {
  const [game] = (await get(`games?${queryOf({ ids: lastSeen?.id, limit: 1 })}`, signal)).games;
  if (game || !lastSeen) return game && `${game.id}.${lastSeen?.step ?? 0}`;
  lastSeen = undefined;
  return likeliest(signal);
}

function noGame() {
  const text = "Add your games or play one, and Banyan shows where each was decided, and why.";
  return emptyState(
    "No game to review",
    text,
    linkButton("Add games", "#games", "action primary"),
    linkButton("Play", "#play"),
  );
}

/**
 * @param {Route} route Its detail is a game's number, and a place in it.
 * @returns {Promise<Screen>}
 */
export async function reviewScreen({ detail, signal }) {
  const [id, ...parts] = (detail || (await likeliest(signal)))?.split(".") ?? [];
  if (!id) return { element: noGame() };
  /** @type {{game: Game, review: ReviewState, me?: Color}} */
  const { game, review, me = "white" } = await get(`games/${encodeURIComponent(id)}`, signal);
  const analyse = linkButton("Analyse", "#analyse");
  const onChange = (/** @type {Place} */ place) => {
    entry.clearFault();
    rememberPlace(`#review/${game.id}`, place);
    lastSeen = { id: game.id, step: place.step };
    analyse.href = `#analyse?${queryOf({ game: game.id, step: place.step, bottom: place.bottom })}`;
  };
  const entry = entryAt(
    () => view.path,
    (move) => view.play(move),
    signal,
  );
  /** @type {ReviewView} */
  const view = new ReviewView(game, recallPlace(parts, me), onChange, {
    after: analyse,
    entry: entry.element,
    explorer: new Trial(signal),
  });
  if (review !== "done") {
    await post(`reviews/start?ids=${game.id}`, {}, signal);
    view.element.append(html("section", "panel queue", ...awaitReview(game.id, signal, rebuild)));
  }
  signal.addEventListener("abort", () => view.close());
  document.title = `${nameOf(game, "white")} – ${nameOf(game, "black")} · Banyan`;
  return {
    element: view.element,
    open: () => view.open(),
    press: (event) => entry.press(event, view.keys),
  };
}
