// Searching and filtering the games. The names are those of the server's filter.

import { html } from "../../../web/dom.js";
import { dateRange, input, select } from "../parts/forms.js";

/** @import { Options, Values } from "../parts/forms.js" */

/** @type {[name: string, label: string, options: Options][]} */
const MENUS = [
  [
    "color",
    "Colour",
    [
      ["", "Any colour"],
      ["white", "As White"],
      ["black", "As Black"],
    ],
  ],
  [
    "outcome",
    "Outcome",
    [
      ["", "Any result"],
      ["win", "Won"],
      ["draw", "Drawn"],
      ["loss", "Lost"],
    ],
  ],
  [
    "review",
    "Review",
    [
      ["", "Any review"],
      ["done", "Reviewed"],
      ["queued", "In the queue"],
      ["none", "Not reviewed"],
    ],
  ],
];

/** @param {Values} values */
export function filterForm(values) {
  const search = input("search", values.search, {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search names, events and openings",
  });
  const menus = MENUS.map(([name, label, options]) =>
    select(name, options, values[name], { "aria-label": label }),
  );
  const element = html(
    "form",
    { class: "filters", role: "search" },
    search,
    ...menus,
    dateRange(values),
  );
  element.addEventListener("submit", (event) => event.preventDefault());
  return element;
}
