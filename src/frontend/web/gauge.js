// The bar beside a board, which White's chances fill.

import { html } from "./dom.js";

/** @import { Color } from "./model.js" */

export class Gauge {
  element = html("div", { class: "gauge", "aria-hidden": true });

  /**
   * @param {number | undefined} share White's win share. Without one, the last stays.
   * @param {Color} bottom
   */
  show(share, bottom) {
    if (share !== undefined) this.element.style.setProperty("--share", `${share}%`);
    this.element.dataset.bottom = bottom;
  }
}
