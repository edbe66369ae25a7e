// Games: adding them, finding them, and the reviews that go on in the background.

import { obey } from "../../../web/controls.js";
import { button, html } from "../../../web/dom.js";
import { valuesOf } from "../parts/forms.js";
import { queryOf } from "../shell/api.js";
import { rewrite } from "../shell/route.js";
import { onChange, onStatus, refreshStatus } from "../shell/status.js";
import { addPanel } from "./add.js";
import { filterForm } from "./filters.js";
import { importLog } from "./imports.js";
import { GameList } from "./list.js";
import { queuePanel } from "./queue.js";

/** @import { Route, Screen, Status } from "../shell/types.js" */

/**
 * @param {Route} route Its query is the filter.
 * @returns {Promise<Screen>}
 */
export async function gamesScreen({ query, signal }) {
  const status = await refreshStatus();
  const filters = filterForm(Object.fromEntries(query));
  const turnTo = (/** @type {number} */ offset) => {
    rewrite(`#games?${queryOf({ ...valuesOf(filters), offset: offset || undefined })}`);
    return list.show(valuesOf(filters), offset);
  };
  const list = new GameList(signal, (offset) => turnTo(offset).then(() => scrollTo(0, 0)));
  filters.addEventListener("input", () => turnTo(0));
  await list.show(valuesOf(filters), Number(query.get("offset")) || 0);
  onChange(status, () => list.reload(), signal);

  const adding = addPanel();
  const showAdding = (/** @type {boolean} */ isShown) => {
    adding.hidden = !isShown;
    add.ariaExpanded = String(isShown);
  };
  const add = button("action primary", () => showAdding(Boolean(adding.hidden)), "Add games");
  const welcome = html(
    "p",
    "faint",
    "Bring your games in. Banyan reviews them, and makes training out of your mistakes.",
  );
  showAdding(false);
  const showCount = (/** @type {Status} */ { games }) => {
    filters.hidden = list.element.hidden = add.hidden = games === 0;
    welcome.hidden = games > 0;
    if (games === 0) showAdding(true);
  };
  showCount(status);
  onStatus(showCount, signal);

  const head = html("header", {}, html("h1", {}, "Games"), add);
  return {
    element: html(
      "article",
      "sheet",
      head,
      welcome,
      adding,
      importLog,
      queuePanel(status, signal),
      filters,
      list.element,
    ),
    press: (event) => obey({ "/": () => filters.querySelector("input")?.focus() }, event),
  };
}
