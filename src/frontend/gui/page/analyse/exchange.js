// FEN and PGN, in and out.

import { button, html } from "../../../web/dom.js";
import { field, form, input, submitButton } from "../parts/forms.js";
import { openDialog } from "../parts/layout.js";
import { post, wire } from "../shell/api.js";

/** @import { Flat, Tree } from "./tree.js" */

/** @param {(flat: Flat) => void} load */
export function askForText(load) {
  const read = async (/** @type {Record<string, string>} */ values) => {
    load(await post("pgn/read", values));
    dialog.close();
  };
  const text = html("textarea", { name: "text", rows: 10, required: true, spellcheck: false });
  const dialog = openDialog(
    "Import",
    form(
      "stack",
      read,
      field("A game in PGN, or a position in FEN", text),
      html("div", "buttons", submitButton("Load")),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} text
 */
function copyButton(name, text) {
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    node.textContent = `${name} copied`;
  };
  const node = button("action", copy, `Copy ${name}`);
  return node;
}

/** @param {Tree} tree */
export async function showText(tree) {
  const [{ fen }, { pgn }] = await Promise.all([
    post("position", wire(tree.path)),
    post("pgn/write", tree.flatten()),
  ]);
  const file = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  const download = html(
    "a",
    { class: "action", href: file, download: "analysis.pgn" },
    "Download PGN",
  );
  const dialog = openDialog(
    "Export",
    html(
      "div",
      "stack",
      field("This position, in FEN", input("fen", fen, { readonly: true })),
      field("All moves, in PGN", html("textarea", { rows: 10, readonly: true }, pgn)),
      html("div", "buttons", copyButton("FEN", fen), copyButton("PGN", pgn), download),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(file));
}
