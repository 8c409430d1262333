// Finds, creates and updates elements. An update writes only what has changed: the same text again
// would cost a layout, move a caret, or be announced a second time.

/** @param {ParentNode} parent @param {string} selector */
export const queryAllIn = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent @param {string} name @param {new () => T} [elementClass]
 * @returns {T} */
export function getPartIn(parent, name, elementClass) {
  const found = parent.querySelector(`[data-part="${name}"]`);
  if (found instanceof (elementClass ?? HTMLElement)) return /** @type {T} */ (found);
  throw new Error(`The page has no ${name}.`);
}

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children */
export function createElement(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} className @param {string} text @param {string} [label] */
export function createButton(className, text, label) {
  const element = Object.assign(createElement("button", className, text), { type: "button" });
  if (label) element.setAttribute("aria-label", label);
  return element;
}

/** Keeps the text node, since a new one would be styled afresh.
 * @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  const textNode = element.firstChild;
  if (!textNode || !text) element.textContent = text;
  else if (textNode.nodeValue !== text) textNode.nodeValue = text;
}

/** @type {(element: Element, name: string, value: string | number | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {(input: HTMLInputElement | HTMLSelectElement, text: string) => void} */
export function setValue(input, text) {
  if (input.value !== text) input.value = text;
}
