// The bar at the top: the screens, and the reviews that go on behind them.

import { button, fill, html, icon, setAttributes } from "../../../web/dom.js";
import { capitalised, counted } from "../../../web/model.js";
import { showKeys } from "./keys.js";
import { onStatus } from "./status.js";

const KEYBOARD =
  "M4 6h16a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V7a1 1 0 0 1 1-1zM8 14h8M7.5 10h.01M12 10h.01M16.5 10h.01";

export class Bar {
  #tabs;

  /** @param {string[]} names */
  constructor(names) {
    const due = html("span", { class: "due", "aria-hidden": true });
    const work = html("a", { class: "work", href: "#games" });
    this.#tabs = names.map((name) =>
      html("a", { href: `#${name}` }, capitalised(name), name === "train" && due),
    );
    this.element = html(
      "header",
      "top",
      html("span", "brand", html("img", { src: "gui/page/icon.svg", alt: "" }), "Banyan"),
      html("nav", { "aria-label": "Screens" }, ...this.#tabs),
      work,
      button({ class: "plain", "aria-label": "Keys", title: "Keys (?)" }, showKeys, icon(KEYBOARD)),
    );
    onStatus((status) => {
      fill(due, status.due > 0 && String(status.due));
      fill(work, status.queued > 0 && `${counted(status.queued, "game")} to review`);
    });
  }

  /** @param {string} name */
  show(name) {
    for (const tab of this.#tabs)
      setAttributes(tab, { "aria-current": tab.hash === `#${name}` ? "page" : null });
  }
}
