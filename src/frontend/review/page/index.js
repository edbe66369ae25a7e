
// The index of games, and going between it and a game. An address ends in #GAME or #GAME.STEP.

const rows = [...document.querySelectorAll("#games > li")];
const gameNumber = (row) => row.id.slice("game-".length);
const players = (row) => [...row.querySelectorAll(".player")];

/** The player who is in the most games, if anybody is in several. */
function findRegular() {
  const games = new Map();
  for (const row of rows) {
    for (const name of new Set(players(row).map((player) => player.dataset.name))) {
      if (name) games.set(name, (games.get(name) ?? 0) + 1);
    }
  }
  const [name, count] = [...games].reduce((most, one) => (one[1] > most[1] ? one : most), ["", 1]);
  return name ? { name, count } : undefined;
}

/** Counts a player's mistakes and blunders by kind and phase. Each count leads to its examples. */
function showHabits({ name, count }) {
  const MOST_EXAMPLES = 8;
  const sides = rows.flatMap(players).filter((player) => player.dataset.name === name);
  const errors = sides.flatMap((player) =>
    player.dataset.errors.split(";").filter(Boolean).map((error) => {
      const [step, phase, kind] = error.split(",");
      return { game: gameNumber(player.closest("li")), step, phase: Number(phase), kind };
    }),
  );
  const kinds = new Map();
  for (const error of errors) kinds.get(error.kind)?.push(error) ?? kinds.set(error.kind, [error]);
  const tableRow = (label, some) => {
    const counts = [0, 1, 2].map((phase) => some.filter((error) => error.phase === phase).length);
    const cells = [...counts, some.length].map((number) => element("td", {}, number || "–"));
    return element("tr", {}, element("th", { scope: "row" }, ...label), ...cells);
  };
  const ranked = [...kinds].sort(([kind, some], [other, more]) => !kind - !other || more.length - some.length);
  const habits = document.getElementById("habits");
  for (const [kind, some] of ranked) {
    const link = ({ game, step }) => element("a", { href: `#${game}.${step}`, title: `Game ${game}` }, game);
    const examples = element("span", { class: "examples" }, "Games", ...some.slice(0, MOST_EXAMPLES).map(link));
    const bar = element("span", { class: "bar", style: `width:${(100 * some.length) / errors.length}%` });
    habits.querySelector("tbody").append(tableRow([kind || "No simple reason", examples, bar], some));
  }
  habits.querySelector("tfoot").append(tableRow(["All"], errors));
  habits.querySelector("h2").append("What recurs for ", element("bdi", {}, name));
  habits.querySelector("p").append(`Mistakes and blunders in ${count} games.`);
  habits.hidden = false;
}

const regular = findRegular();
let view;

function route() {
  const [number, step] = location.hash.slice(1).split(".");
  const row = rows.length === 1 ? rows[0] : document.getElementById(`game-${number}`);
  const [index, game, neighbours] = ["index", "game", "neighbours"].map((id) => document.getElementById(id));
  index.hidden = Boolean(row);
  game.hidden = !row;
  neighbours.hidden = !row || rows.length === 1;
  view = undefined;
  document.title = "Game review";
  if (!row) return;
  // This is the page's own markup, in which all that came from the games is escaped.
  game.innerHTML = row.querySelector("noscript").textContent;
  const [white, black] = players(row);
  view = new GameView(game.firstElementChild, Boolean(regular) && black.dataset.name === regular.name);
  view.go(Number.parseInt(step, 10) || 0);
  document.title = [white, black].map((player) => player.querySelector(".name").textContent).join(" – ");
  for (const [rel, other] of [["prev", row.previousElementSibling], ["next", row.nextElementSibling]]) {
    const link = neighbours.querySelector(`[rel=${rel}]`);
    link.hidden = !other;
    if (other) link.href = `#${gameNumber(other)}`;
  }
  scrollTo(0, 0);
}

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousMark",
  ArrowDown: "nextMark",
  Home: "first",
  End: "last",
  f: "flip",
};

addEventListener("keydown", (event) => {
  if (!view || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") view.go(view.step);
  if (!Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  view[KEYS[event.key]]();
});
addEventListener("hashchange", route);
document.documentElement.classList.add("live");
if (regular) showHabits(regular);
route();
