// What the engine makes of the position: its score, the chances of each result, and its lines.

import { button, fill, html } from "../../../web/dom.js";
import { counted, resultText } from "../../../web/model.js";
import { arrowsOf, EngineLines, scoreText } from "../parts/engine.js";
import { toggle } from "../parts/layout.js";
import { Latest } from "../shell/api.js";

/** @import { Move } from "../../../web/model.js" */
/** @import { Path } from "../../../web/place.js" */
/** @import { Analysis } from "../parts/engine.js" */
/** @import { Situation } from "../shell/types.js" */

/** @typedef {{isOn: boolean, lines: number}} Settings */

const MOST_LINES = 5;
const OUTCOMES = ["White", "Draw", "Black"];
/** @type {Record<string, number>} White's win share where the game has ended. */
const FINAL_SHARES = { "1-0": 100, "1/2-1/2": 50, "0-1": 0 };

/**
 * A part of the bar, with as much of its label as fits.
 * @param {number} perMille
 * @param {number} index
 */
function chance(perMille, index) {
  const percent = `${Math.round(perMille / 10)}%`;
  const title = `${OUTCOMES[index]} ${percent}`;
  const label = perMille >= 220 ? title : perMille >= 100 && percent;
  return html("span", { style: `flex-grow: ${perMille}`, title }, label);
}

/** @param {Analysis} analysis */
function effort({ depth, nps, done }) {
  const speed = nps.toLocaleString("en", { notation: "compact" });
  return `Depth ${depth}${done ? "" : `\n${speed} n/s`}`;
}

export class Evaluation {
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {{path: Path, situation?: Situation} | undefined} */
  #subject;
  #isThreat = false;
  #work;
  #onChange;
  #lines;
  #score = html("strong", "figure");
  #effort = html("span", "effort");
  #chances = html("div", "chances");
  #power = toggle("Engine", "Turn the engine on or off (L)", () => this.switchPower());
  #threat = toggle("Threat", "What the other side would play now (X)", () => this.switchThreat());
  #count = button({ class: "toggle", title: "The number of lines" }, () => {
    this.settings.lines = (this.settings.lines % MOST_LINES) + 1;
    this.#restart();
  });

  /**
   * @param {Settings} settings
   * @param {AbortSignal} signal
   * @param {{enter: (moves: Move[]) => void, onChange: () => void}} actions
   */
  constructor(settings, signal, { enter, onChange }) {
    this.settings = settings;
    this.#work = new Latest(signal);
    this.#onChange = onChange;
    this.#lines = new EngineLines(enter);
    this.element = html(
      "section",
      { class: "panel evaluation", "aria-label": "Engine" },
      html("header", {}, this.#score, this.#effort, this.#count, this.#threat, this.#power),
      this.#chances,
      this.#lines.element,
    );
  }

  get arrows() {
    return arrowsOf(this.#analysis, this.#isThreat);
  }

  /** The best line, unless it is a threat's, which can't be played. */
  get best() {
    return this.#isThreat ? undefined : this.#analysis?.lines[0];
  }

  /** White's win share, once it is known. */
  get share() {
    const outcome = this.#subject?.situation?.outcome;
    if (outcome) return FINAL_SHARES[outcome.result];
    return this.settings.isOn ? this.best?.score.win_share : 50;
  }

  /** @param {Path} path */
  visit(path) {
    this.#subject = { path };
    this.#isThreat = false;
    this.#restart();
  }

  /** @param {Situation} situation What the rules say about the position that is being visited. */
  learn(situation) {
    if (this.#subject) this.#subject.situation = situation;
    this.#show();
  }

  switchPower() {
    this.settings.isOn = !this.settings.isOn;
    this.#isThreat = false;
    this.#restart();
  }

  switchThreat() {
    if (this.#threat.disabled) return;
    this.#isThreat = !this.#isThreat;
    this.#restart();
  }

  #restart() {
    const [signal, { isOn, lines }] = [this.#work.renew(), this.settings];
    const take = (/** @type {Analysis | undefined} */ analysis) => {
      this.#analysis = analysis;
      this.#show();
      this.#onChange();
    };
    take(undefined);
    if (isOn && this.#subject)
      this.#lines.follow(this.#subject.path, { lines, threat: this.#isThreat }, signal, take);
    else this.#lines.clear(0);
  }

  #show() {
    const [{ isOn, lines }, analysis] = [this.settings, this.#analysis];
    const [{ outcome, check } = {}, best] = [this.#subject?.situation, analysis?.lines[0]];
    const figure = best ? scoreText(best.score) : isOn && "…";
    fill(this.#score, outcome ? resultText(outcome.result) : figure);
    fill(
      this.#effort,
      outcome?.text ?? (isOn ? analysis && effort(analysis) : "The engine is off."),
    );
    fill(this.#chances, ...(best?.wdl.map(chance) ?? []));
    if (this.#count.textContent !== counted(lines, "line"))
      fill(this.#count, counted(lines, "line"));
    this.#power.ariaPressed = String(isOn);
    this.#threat.ariaPressed = String(this.#isThreat);
    this.#threat.disabled = !isOn || Boolean(check || outcome);
    this.#count.disabled = this.#chances.hidden = !isOn;
    this.#lines.element.inert = this.#isThreat;
    this.element.classList.toggle("threatened", this.#isThreat);
  }
}
