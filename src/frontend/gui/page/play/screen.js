// Play: the game in progress, or the choices for a new one.

import { get } from "../shell/api.js";
import { setupScreen } from "./setup.js";
import { Table } from "./table.js";

/** @import { Route, Screen } from "../shell/types.js" */

/**
 * @param {Route} route
 * @returns {Promise<Screen>}
 */
export async function playScreen(route) {
  const play = await get("play", route.signal);
  return play && route.detail !== "new" ? new Table(play, route.signal) : setupScreen(route, play);
}
