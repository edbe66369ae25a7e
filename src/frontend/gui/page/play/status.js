// The words beside a game in play.

import { html } from "../../../web/dom.js";
import { numbered, resultText } from "../../../web/model.js";
import { linkButton } from "../parts/layout.js";

/** @import { Child } from "../../../web/dom.js" */
/** @import { Note } from "../../../web/notes.js" */
/** @import { LiveGame } from "./game.js" */

/**
 * @param {string} heading
 * @param {string | false | undefined} [text]
 * @returns {Note}
 */
export const plainNote = (heading, text) => ({
  heading: [heading],
  body: [text && html("p", "faint", text)],
});

/**
 * @param {LiveGame} game
 * @param {Child[]} review What there is to say of it, once the game is over.
 * @returns {Note}
 */
export function statusNote({ state, premove, isUsersTurn }, review) {
  const { end, moves, position } = state;
  if (end) {
    const action =
      end.game !== undefined && linkButton("Full review", `#review/${end.game}`, "action primary");
    return {
      heading: [`Game over, ${resultText(end.result)}`],
      body: [html("p", {}, end.text), ...review],
      action,
    };
  }
  if (!isUsersTurn) {
    const planned = typeof premove === "string" ? premove : premove?.join("–");
    return plainNote("Banyan is thinking…", planned && `Then you play ${planned}, if you can.`);
  }
  const last = moves.at(-1);
  const news = last
    ? `Banyan played ${numbered(last)}.`
    : "Drag a piece, click two squares, or type a move.";
  return plainNote(position.check ? "Your move: check" : "Your move", news);
}
