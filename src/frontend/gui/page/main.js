// The app: it shows the screen that the address names, as #SCREEN/DETAIL?QUERY.

import { obey } from "../../web/controls.js";
import { button, fill, html } from "../../web/dom.js";
import { capitalised } from "../../web/model.js";
import { analyseScreen } from "./analyse/screen.js";
import { acceptDrops } from "./games/add.js";
import { gamesScreen } from "./games/screen.js";
import { emptyState } from "./parts/layout.js";
import { playScreen } from "./play/screen.js";
import { reportScreen } from "./report/screen.js";
import { reviewScreen } from "./review/screen.js";
import { Refusal } from "./shell/api.js";
import { Bar } from "./shell/bar.js";
import { isTaken, showKeys } from "./shell/keys.js";
import { notices, reportFailures } from "./shell/notices.js";
import { followStatus } from "./shell/status.js";
import { trainScreen } from "./train/screen.js";

/** @import { Keys } from "../../web/controls.js" */
/** @import { Route, Screen } from "./shell/types.js" */

/** @type {Map<string, (route: Route) => Promise<Screen>>} */
const SCREENS = new Map([
  ["play", playScreen],
  ["analyse", analyseScreen],
  ["games", gamesScreen],
  ["review", reviewScreen],
  ["train", trainScreen],
  ["report", reportScreen],
]);

const bar = new Bar([...SCREENS.keys()]);
const main = html("main");
/** @type {Screen | undefined} */
let screen;
/** @type {Map<string, number>} How far each address was scrolled when it was left. */
const scrolls = new Map();
let visit = new AbortController();

/**
 * @param {unknown} error
 * @returns {Screen}
 */
function failedScreen(error) {
  if (!(error instanceof Refusal)) throw error;
  const again = button("action primary", route, "Try again");
  return { element: emptyState("This can't be shown", error.message, again) };
}

async function route() {
  const [path = "", query] = location.hash.slice(1).split("?");
  const [wanted = "", detail = ""] = path.split("/");
  const name = SCREENS.has(wanted) ? wanted : "play";
  visit.abort();
  visit = new AbortController();
  screen = undefined;
  main.inert = true;
  bar.show(name);
  document.title = `${capitalised(name)} · Banyan`;
  const { signal } = visit;
  const build = SCREENS.get(name) ?? playScreen;
  const built = await build({ detail, query: new URLSearchParams(query), signal }).catch(
    failedScreen,
  );
  if (signal.aborted) return;
  screen = built;
  fill(main, screen.element);
  main.inert = false;
  scrollTo(0, scrolls.get(location.href) ?? 0);
  screen.open?.();
}

/** @type {Keys} */
const keys = { "?": showKeys };
for (const [index, name] of [...SCREENS.keys()].entries())
  keys[index + 1] = () => location.assign(`#${name}`);

addEventListener("keydown", (event) => {
  if (isTaken(event)) return;
  screen?.press?.(event);
  if (!event.defaultPrevented) obey(keys, event);
});
addEventListener("hashchange", ({ oldURL }) => {
  scrolls.set(oldURL, scrollY);
  route();
});
history.scrollRestoration = "manual";
document.body.append(bar.element, main, notices);
reportFailures();
acceptDrops();
followStatus();
route();
