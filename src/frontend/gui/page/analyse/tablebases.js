// What the tablebases say about each move, and where they are.

import { button, fill, html } from "../../../web/dom.js";
import { capitalised, counted, opposite, turnAfter } from "../../../web/model.js";
import { turnOf } from "../../../web/position.js";
import { field, form, input, submitButton } from "../parts/forms.js";
import { openDialog } from "../parts/layout.js";
import { get, post, put, wire } from "../shell/api.js";
import { notify } from "../shell/notices.js";
import { Drawer } from "./drawer.js";

/** @import { Color, Move } from "../../../web/model.js" */

/** @typedef {"win" | "draw" | "loss"} Result For the side to move. */
/** @typedef {{folders: string, count: number, notices: string[]}} Tables */

/**
 * @param {Result} result
 * @param {Color} mover
 */
const verdict = (result, mover) =>
  result === "draw" ? "Draw" : `${capitalised(result === "win" ? mover : opposite(mover))} wins`;

/**
 * @param {Tables} tables
 * @param {() => void} onChange
 */
function askFolders({ folders }, onChange) {
  const save = async (/** @type {Record<string, string>} */ values) => {
    /** @type {Tables} */
    const { count, notices } = await put("tablebases", values);
    dialog.close();
    notify([`Found ${counted(count, "table")}.`, ...notices].join(" "), {
      isBad: notices.length > 0,
    });
    onChange();
  };
  const dialog = openDialog(
    "Tablebases",
    form(
      "stack",
      save,
      field("The folder with your Syzygy files", input("folders", folders)),
      html("div", "buttons", submitButton("Save")),
    ),
  );
}

/**
 * @param {AbortSignal} screen
 * @param {{enter: (moves: Move[]) => void, onChange: () => void}} actions
 */
export function tablebaseDrawer(screen, { enter, onChange }) {
  return new Drawer("Tablebases", undefined, screen, async (path, signal, list) => {
    /** @type {[{moves: (Move & {result: Result})[]} | null, Tables]} */
    const [entry, tables] = await Promise.all([
      post("tablebase", wire(path), signal),
      get("tablebases", signal),
    ]);
    const { color } = turnAfter(turnOf(path.fen), path.moves.length);
    const rows = (entry?.moves ?? []).map((move) =>
      button(
        `candidate ${move.result}`,
        () => enter([move]),
        html("strong", {}, move.san),
        html("span", {}, verdict(move.result, color)),
      ),
    );
    const absence =
      tables.count > 0
        ? "This position is not in your tablebases."
        : "Syzygy tablebases give the true result of endings with few pieces.";
    fill(
      list,
      ...rows,
      !entry && html("p", "faint", absence),
      button("action", () => askFolders(tables, onChange), "Choose their folder"),
    );
  });
}
