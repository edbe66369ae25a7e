// Short messages at the foot of the window.

import { button, fill, html } from "../../../web/dom.js";
import { closeButton } from "../parts/layout.js";
import { Refusal, Stopped } from "./api.js";

/** The milliseconds for which plain news stays. Faults and offers stay until they are closed. */
const LIFE = 4000;

const stopped = html("div", { class: "notice bad", role: "alert", hidden: true });
/** Only the newest is in sight. Offers to undo wait under it, so that each can be taken. */
const pile = html("div", { class: "pile", role: "status" });
export const notices = html("div", "notices", stopped, pile);

/**
 * @param {string} text
 * @param {{isBad?: boolean, undo?: () => void, until?: AbortSignal}} options
 */
export function notify(text, { isBad, undo, until } = {}) {
  const close = () => notice.remove();
  const takeBack = () => {
    close();
    undo?.();
  };
  const notice = html(
    "div",
    isBad ? "notice bad" : "notice",
    html("span", {}, text),
    undo && button("undo", takeBack, "Undo"),
    closeButton(() => (undo ? fill(pile) : close())),
  );
  pile.querySelector(".notice:not(:has(.undo))")?.remove();
  pile.append(notice);
  until?.addEventListener("abort", close);
  if (!isBad && !undo) setTimeout(close, LIFE);
}

/** @param {boolean} isStopped */
export function showStopped(isStopped) {
  if (isStopped && stopped.hidden) fill(stopped, new Stopped().message);
  stopped.hidden = !isStopped;
}

/** Tells the user of each refusal that no screen has a better place for. */
export function reportFailures() {
  addEventListener("unhandledrejection", (event) => {
    const { reason } = event;
    if (reason instanceof Stopped) showStopped(true);
    else if (reason instanceof Refusal) notify(reason.message, { isBad: true });
    else if (reason?.name !== "AbortError") return;
    event.preventDefault();
  });
}
