// A panel about the position, which asks the server only while it is open.

import { fill, html } from "../../../web/dom.js";
import { Latest } from "../shell/api.js";

/** @import { Child } from "../../../web/dom.js" */
/** @import { Path } from "../../../web/place.js" */

export class Drawer {
  /** @type {Path | undefined} */
  #path;
  #list = html("div", "candidates");
  #work;
  #load;

  /**
   * @param {string} title
   * @param {Child} settings
   * @param {AbortSignal} signal
   * @param {(path: Path, signal: AbortSignal, list: HTMLElement) => Promise<void>} load
   */
  constructor(title, settings, signal, load) {
    this.#work = new Latest(signal);
    this.#load = load;
    this.element = html(
      "details",
      { class: "panel drawer", name: "drawer" },
      html("summary", {}, title),
      html("div", "contents", settings, this.#list),
    );
    this.element.addEventListener("toggle", () => this.visit());
  }

  visit(path = this.#path) {
    this.#path = path;
    const signal = this.#work.renew();
    fill(this.#list);
    if (path && this.element.open) this.#load(path, signal, this.#list);
  }
}
