// Analyse: the last analysis, a game or a position that the address names, or the editor.

import { get, post } from "../shell/api.js";
import { recall } from "../shell/memory.js";
import { rewrite } from "../shell/route.js";
import { refreshStatus } from "../shell/status.js";
import { editorScreen } from "./editor.js";
import { Study } from "./study.js";
import { treeFrom } from "./tree.js";

/** @import { Route, Screen } from "../shell/types.js" */
/** @import { Saved } from "./study.js" */
/** @import { Flat } from "./tree.js" */

/**
 * @param {Route} route
 * @returns {Promise<Flat | undefined>}
 */
async function wanted({ query, signal }) {
  const [game, fen] = [query.get("game"), query.get("fen")];
  if (game) return get(`games/${Number(game)}/tree`, signal);
  return fen ? treeFrom((await post("position", { fen }, signal)).fen) : undefined;
}

/**
 * @param {Route} route
 * @returns {Promise<Screen>}
 */
export async function analyseScreen(route) {
  if (route.detail === "edit") return editorScreen(route);
  const { query, signal } = route;
  const [saved, usual, { limits }, flat] = await Promise.all([
    recall("analysis"),
    post("position", {}, signal),
    refreshStatus(),
    wanted(route),
  ]);
  const empty = treeFrom(usual.fen);
  /** @type {Saved} */
  const state = saved ?? {
    tree: empty,
    bottom: "white",
    settings: { isOn: true, lines: 3, rating: 1500 },
  };
  if (flat) state.bottom = query.get("bottom") === "black" ? "black" : "white";
  const study = new Study(state, empty, limits.ratings, signal);
  const open = () => {
    // A reload is to keep the variations that are added from now on.
    rewrite("#analyse");
    study.open(flat, Number(query.get("step")));
  };
  return { element: study.element, open, press: (event) => study.press(event) };
}
