// Which of the names in the games are the user's. Train and Report are about those.

import { button, html } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";
import { get, put } from "../shell/api.js";
import { checkbox, field, form, input, submitButton } from "./forms.js";
import { emptyState, linkButton, openDialog } from "./layout.js";

/** @import { Status } from "../shell/types.js" */

/** @typedef {{me: string[], guessed: boolean, players: {name: string, games: number}[]}} Players */

/** @param {() => void} onChange */
async function askWho(onChange) {
  /** @type {Players} */
  const { me, players } = await get("players");
  const names = [...new Set([...me, ...players.map(({ name }) => name)])];
  const rows = names.map((name, index) => {
    const games = players.find((player) => player.name === name)?.games;
    const row = checkbox(name, String(index), me.includes(name));
    if (games) row.append(html("span", "faint", counted(games, "game")));
    return row;
  });
  const save = async (/** @type {Record<string, string>} */ values) => {
    const chosen = [...names.filter((_, index) => values[index]), values.other?.trim()];
    await put("players", { me: chosen.filter(Boolean) });
    dialog.close();
    onChange();
  };
  const dialog = openDialog(
    "Which names are yours?",
    form(
      "stack",
      save,
      html("p", "faint", "Train and Report go by them. Games that you play here always count."),
      html("div", "names", ...rows),
      field("Another name", input("other", "")),
      html("div", "buttons", submitButton("Save")),
    ),
  );
}

/** @param {() => void} onChange */
export const whoButton = (onChange) => button("action", () => askWho(onChange), "My names");

/**
 * Says why there is nothing about the user yet.
 * @param {string} heading
 * @param {Status} status
 * @param {() => void} onChange
 */
export function nothingOfMine(heading, { games, reviewed, queued }, onChange) {
  if (games === 0) {
    const text = "Add your games, or play one. Banyan reviews them and finds your mistakes.";
    return emptyState(
      heading,
      text,
      linkButton("Add games", "#games", "action primary"),
      linkButton("Play", "#play"),
    );
  }
  const toGames = linkButton("Games", "#games");
  if (queued > 0)
    return emptyState(
      heading,
      "Your games are being reviewed. This fills as they are done.",
      toGames,
      whoButton(onChange),
    );
  if (reviewed === 0) return emptyState(heading, "None of your games has been reviewed.", toGames);
  const text = "The reviewed games have nothing to show under your names. Are those right?";
  return emptyState(heading, text, whoButton(onChange), toGames);
}
