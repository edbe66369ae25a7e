// The pieces of furniture that several screens have.

import { button, html, icon } from "../../../web/dom.js";

/** @import { Child } from "../../../web/dom.js" */

/** @param {() => void} close */
export const closeButton = (close) =>
  button(
    { class: "plain", type: "button", "aria-label": "Close" },
    close,
    icon("M6 6l12 12M18 6 6 18"),
  );

/**
 * @param {string} label
 * @param {string} href
 */
export const linkButton = (label, href, kind = "action") => html("a", { class: kind, href }, label);

/**
 * What stands where there is nothing to show: why, and what to do about it.
 * @param {string} heading
 * @param {Child} text
 * @param {Child[]} actions
 */
export function emptyState(heading, text, ...actions) {
  const parts = [html("h2", {}, heading), html("p", {}, text), html("div", "buttons", ...actions)];
  return html("section", "empty", ...parts);
}

/**
 * A board with a column beside it, or below it on a phone.
 * @param {string} name
 * @param {Child[]} stage
 * @param {Child[]} column
 */
export function desk(name, stage, ...column) {
  return html(
    "article",
    `desk ${name}`,
    html("div", "stage", ...stage),
    html("div", "column", ...column),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  // The button comes last, so that the first field gets the focus.
  const dialog = html(
    "dialog",
    { "aria-label": title },
    html("h2", {}, title),
    ...children,
    closeButton(close),
  );
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A button that is on or off.
 * @param {string} label
 * @param {string} title
 * @param {() => void} action
 */
export const toggle = (label, title, action) =>
  button({ class: "toggle", title, "aria-pressed": false }, action, label);

/**
 * Rebuilds a part of the page. If the keyboard was in it, it goes to the control of the same name,
 * or else to the one that the user is likely to want next.
 * @param {HTMLElement} part
 * @param {() => void} rebuild
 */
export function keepingFocus(part, rebuild) {
  const before = document.activeElement;
  const hadFocus = part.contains(before);
  rebuild();
  if (!hadFocus || !before || part.contains(document.activeElement)) return;
  const nameOf = (/** @type {Element} */ node) => node.ariaLabel ?? node.textContent;
  const same = [...part.querySelectorAll(before.tagName)].find(
    (node) => nameOf(node) === nameOf(before),
  );
  const next = same ?? part.querySelector(".primary");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
