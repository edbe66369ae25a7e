// Bringing games in, and the log of how that goes. It goes on while other screens are used.

import { button, fill, html } from "../../../web/dom.js";
import { counted } from "../../../web/model.js";
import { closeButton } from "../parts/layout.js";
import { queryOf, Refusal, stream } from "../shell/api.js";
import { refreshStatus } from "../shell/status.js";

/**
 * @typedef {object} Progress
 * @property {number} added
 * @property {number} duplicates
 * @property {number} broken
 * @property {string[]} faults What is wrong with the first of the broken games.
 * @property {string} [error] Why it ended early.
 */

export const importLog = html("div", { class: "imports", role: "log" });

/** A browser keeps few connections to one server, so imports take turns. */
let queue = Promise.resolve(true);

/** @param {Progress} progress */
function tally({ added, duplicates, broken }) {
  const parts = [
    `${counted(added, "game")} added`,
    duplicates > 0 && `${duplicates} already here`,
    broken > 0 && `${broken} broken`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Progress} progress */
function problems({ faults, broken, error }) {
  const more = broken - faults.length;
  const items = [...faults, more > 0 && `…and ${more} more.`].map(
    (fault) => fault && html("li", {}, fault),
  );
  return [error && html("p", "fault", error), faults.length > 0 && html("ul", {}, ...items)];
}

/**
 * @param {string} source Its name in the log.
 * @param {(signal: AbortSignal) => AsyncIterable<Progress>} start
 * @returns {Promise<boolean>} Whether all of it was read.
 */
function logImport(source, start) {
  const work = new AbortController();
  const [counts, details] = [html("span", "faint", "Reading…"), html("div")];
  const stop = button("action", () => work.abort(), "Stop");
  const entry = html(
    "section",
    "panel import",
    html("header", {}, html("bdi", "name", source), counts, stop),
    details,
  );
  importLog.prepend(entry);
  const run = async () => {
    /** @type {Progress} */
    let progress = { added: 0, duplicates: 0, broken: 0, faults: [] };
    try {
      for await (progress of start(work.signal)) fill(counts, `${tally(progress)}…`);
    } catch (error) {
      if (!(error instanceof Refusal) && !work.signal.aborted) throw error;
      progress.error =
        error instanceof Refusal ? error.message : "Stopped. The games that came in stay.";
    }
    fill(counts, tally(progress));
    fill(details, ...problems(progress));
    stop.replaceWith(closeButton(() => entry.remove()));
    refreshStatus();
    return !progress.error && progress.broken === 0;
  };
  queue = queue.then(run, run);
  return queue;
}

/**
 * @param {string} name
 * @param {Blob} file
 * @param {boolean} review
 */
export function importFile(name, file, review) {
  return logImport(name, async function* (signal) {
    // A browser would show the server's early refusal as a broken connection.
    const { upload } = (await refreshStatus()).limits;
    if (file.size > upload)
      throw new Refusal(
        `It is larger than ${Math.round(upload / 2 ** 20)} MiB. Split it, or compress it.`,
      );
    yield* stream(`import?${queryOf({ name, review })}`, file, signal);
  });
}

/** @param {{site: string, name: string, max?: number, mine: boolean, review: boolean}} request */
export function importAccount(request) {
  logImport(`${request.name} on ${request.site}`, (signal) => stream("fetch", request, signal));
}
