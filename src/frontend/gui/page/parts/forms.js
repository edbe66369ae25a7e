// Forms, whose refusals are shown where the user can mend them.

import { fill, html } from "../../../web/dom.js";
import { Refusal } from "../shell/api.js";

/** @import { Attributes, Child } from "../../../web/dom.js" */

/** @typedef {Record<string, string>} Values */
/** @typedef {[value: string, label: string][]} Options */

/**
 * @param {string} label
 * @param {Child[]} control
 */
export const field = (label, ...control) =>
  html("label", "field", html("span", {}, label), ...control);

/**
 * @param {string} name
 * @param {string | undefined} value
 * @param {Attributes} attributes
 */
export const input = (name, value, attributes = {}) =>
  html("input", {
    name,
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    ...attributes,
  });

/**
 * @param {string} name
 * @param {Options} options
 * @param {string | undefined} chosen
 * @param {Attributes} attributes
 */
export function select(name, options, chosen, attributes = {}) {
  const items = options.map(([value, label]) =>
    html("option", { value, selected: value === chosen || null }, label),
  );
  return html("select", { name, ...attributes }, ...items);
}

/**
 * A row of buttons of which one is down.
 * @param {string} legend
 * @param {string} name
 * @param {Options} options
 * @param {string | undefined} chosen
 */
export function choice(legend, name, options, chosen) {
  const items = options.map(([value, label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === chosen || null }),
      label,
    ),
  );
  return html("fieldset", "choice", html("legend", {}, legend), html("div", {}, ...items));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} isChecked
 */
export const checkbox = (label, name, isChecked) =>
  html(
    "label",
    "tick",
    html("input", { type: "checkbox", name, checked: isChecked || null }),
    html("bdi", {}, label),
  );

/** @param {string} label */
export const submitButton = (label) => html("button", "action primary", label);

/**
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export const valuesOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

export const faultLine = () => html("p", { class: "fault", role: "alert" });

/**
 * Does some work, and writes the server's refusal of it, if any, into an element.
 * @param {Element} line
 * @param {() => unknown} work
 */
export async function showingFaults(line, work) {
  try {
    await work();
    fill(line);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(line, error.message);
  }
}

/**
 * @param {string} kind Its class.
 * @param {(values: Values) => unknown} submit
 * @param {Child[]} children The last are its buttons, and a fault stands before them.
 */
export function form(kind, submit, ...children) {
  const fault = faultLine();
  const element = html("form", kind, ...children.slice(0, -1), fault, children.at(-1));
  let isBusy = false;
  element.addEventListener("input", () => fill(fault));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showingFaults(fault, () => submit(valuesOf(element))).finally(() => (isBusy = false));
  });
  return element;
}

/**
 * @param {string} label
 * @param {[number, number]} range
 * @param {string} value
 */
export function ratingSlider(label, [min, max], value) {
  const slider = html("input", {
    type: "range",
    name: "rating",
    min,
    max,
    step: 50,
    value,
    "aria-label": label,
  });
  const shown = html("output", {}, slider.value);
  slider.addEventListener("input", () => fill(shown, slider.value));
  return html("div", "slider", slider, shown);
}

/** @param {Values} values */
export function dateRange({ from, to }) {
  const date = { type: "date", max: "9999-12-31" };
  return html(
    "div",
    "dates",
    field("From", input("from", from, date)),
    field("to", input("to", to, date)),
  );
}
