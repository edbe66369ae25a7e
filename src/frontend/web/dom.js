// Building elements. Strings become text and never markup, so whatever a game's file says is safe.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets attributes, and removes those that are `null` or `undefined`.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
}

/**
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 */
export function html(name, attributes = {}, ...children) {
  const node = document.createElement(name);
  setAttributes(node, typeof attributes === "string" ? { class: attributes } : attributes);
  fill(node, ...children);
  return node;
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAttributes(node, attributes);
  fill(node, ...children);
  return node;
}

/**
 * @param {Attributes | string} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const node = html("button", attributes, ...children);
  node.addEventListener("click", ({ detail }) => {
    // An action often puts another in its place, which a double click must not set off.
    if (detail < 2 || !node.classList.contains("action")) action();
  });
  return node;
}

/** @param {string} outline A path in a box of 24 by 24. */
export function icon(outline) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: outline }));
}

/**
 * A link to another site. The model's addresses are all http or https.
 * @param {string} url
 * @param {string} label
 */
export function outwardLink(url, label) {
  const attributes = { class: "outward", href: url, target: "_blank", rel: "noreferrer" };
  return html(
    "a",
    { ...attributes, title: url },
    html("span", {}, label),
    icon("M7 17 17 7M9 7h8v8"),
  );
}

/**
 * Scrolls a list, and nothing around it, until the item is in its middle.
 * @param {Element} list
 * @param {Element} item
 */
export function centre(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  list.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

/**
 * Makes this the only current one among the elements.
 * @param {Iterable<Element>} nodes
 * @param {Element | undefined} current
 */
export function markCurrent(nodes, current) {
  for (const node of nodes)
    setAttributes(node, { "aria-current": node === current ? "step" : null });
}
