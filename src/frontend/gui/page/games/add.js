// The ways to add games: files, pasted text, and a name on a site.

import { button, html } from "../../../web/dom.js";
import { checkbox, choice, field, form, input, select, submitButton } from "../parts/forms.js";
import { importAccount, importFile } from "./imports.js";

/** @import { Values } from "../parts/forms.js" */

const reviewTick = checkbox("Review new games in the background", "review", true);
const wantsReview = () => reviewTick.querySelector(":checked") !== null;

/** @param {FileList | null | undefined} files */
function importFiles(files) {
  for (const file of Array.from(files ?? [])) importFile(file.name, file, wantsReview());
}

/** Files may be dropped on any screen. */
export function acceptDrops() {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    importFiles(event.dataTransfer.files);
    if (!location.hash.startsWith("#games")) location.hash = "games";
  };
  addEventListener("dragover", follow);
  addEventListener("dragleave", follow);
  addEventListener("drop", follow);
}

function fromFiles() {
  const picker = html("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    importFiles(picker.files);
    picker.value = "";
  });
  const words = html(
    "p",
    "faint",
    "Drop PGN files anywhere in this window. They may be compressed.",
  );
  return html(
    "section",
    "stack",
    html("h3", {}, "From files"),
    html(
      "div",
      "dropzone",
      words,
      button("action", () => picker.click(), "Choose files"),
      picker,
    ),
  );
}

function fromText() {
  const text = html("textarea", {
    name: "pgn",
    rows: 5,
    required: true,
    spellcheck: false,
    "aria-label": "PGN",
    placeholder: "1. e4 e5 2. Nf3 …",
  });
  // A scoresheet that was typed in with a slip stays, to be mended.
  const add = () => {
    const sent = text.value;
    importFile("Pasted text", new Blob([sent]), wantsReview()).then((isWhole) => {
      if (isWhole && text.value === sent) text.value = "";
    });
  };
  return form(
    "stack",
    add,
    html("h3", {}, "Paste PGN"),
    text,
    html("div", "buttons", submitButton("Add")),
  );
}

function fromSite() {
  const fetchGames = (/** @type {Values} */ { site = "", name = "", max, mine }) =>
    importAccount({
      site,
      name: name.trim(),
      max: Number(max) || undefined,
      mine: Boolean(mine),
      review: wantsReview(),
    });
  const amounts = select(
    "max",
    [
      ["100", "Newest 100"],
      ["1000", "Newest 1,000"],
      ["", "All"],
    ],
    "100",
  );
  return form(
    "stack",
    fetchGames,
    choice(
      "From a site",
      "site",
      [
        ["lichess", "Lichess"],
        ["chess.com", "Chess.com"],
      ],
      "lichess",
    ),
    html(
      "div",
      "pair",
      field("User name", input("name", "", { required: true })),
      field("Games", amounts),
    ),
    html("div", "buttons", submitButton("Fetch"), checkbox("This is me", "mine", true)),
  );
}

export function addPanel() {
  return html(
    "section",
    { class: "panel add", "aria-label": "Add games" },
    fromFiles(),
    fromText(),
    fromSite(),
    reviewTick,
  );
}
