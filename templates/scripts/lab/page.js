// Queries and updates the parts of the page that lab.md.j2 lays out.

import { getPartIn, queryAllIn, setAttribute, setText } from "../parts/dom.js";
import { MessageCatalog } from "../parts/messages.js";

/** @import { Message } from "../parts/messages.js" */
/** @import { LinkContext } from "./link.js" */

/** What generator/pages/lab.py serializes about the lesson.
 * @typedef {object} LessonOptions
 * @property {boolean} flipped Whether an error is actual − predicted.
 * @property {{digits: number, allWrittenUpTo: number, writtenOtherwise: number}} method
 */

export const root = /** @type {HTMLElement} */ (document.querySelector(".sw-lab"));
export const catalog = new MessageCatalog(root);

/** @param {string} selector */
export const queryAll = (selector) => queryAllIn(root, selector);

/** @type {<T extends Element = HTMLElement>(name: string, elementClass?: new () => T) => T} */
export const getPart = (name, elementClass) => getPartIn(root, name, elementClass);

/** @type {LinkContext & LessonOptions} */
export const lesson = JSON.parse(getPart("lesson").dataset.lesson ?? "");

/** @type {Map<string, HTMLElement[]>} */
const readouts = new Map();

/** Writes each number, or each list of messages, wherever the page shows it.
 * @param {Record<string, string | Message[]>} contents */
export function renderOutputs(contents) {
  for (const [name, content] of Object.entries(contents)) {
    if (!readouts.has(name)) readouts.set(name, queryAll(`[data-show="${name}"]`));
    for (const element of readouts.get(name) ?? []) {
      if (typeof content === "string") setText(element, content);
      else catalog.render(element, ...content);
    }
  }
}

/** Each parameter's text, by `prefix` and its key.
 * @type {(texts: string[], prefix?: string) => Record<string, string>} */
export const nameParameters = (texts, prefix = "") =>
  Object.fromEntries(lesson.programs.parameters.map((key, i) => [prefix + key, texts[i]]));

/** Unlike a disabled button, this one keeps the keyboard's focus while it cannot be used.
 * @param {string} name @param {() => void} action */
export function bindButton(name, action) {
  const element = getPart(name, HTMLButtonElement);
  element.onclick = () => element.getAttribute("aria-disabled") === "true" || action();
  return (/** @type {boolean} */ isEnabled) => setAttribute(element, "aria-disabled", !isEnabled);
}

/** Shows a notice over the plot, or hides it if `notice` is empty. @param {Message[]} notice */
export function showNotice(...notice) {
  renderOutputs({ notice });
  getPart("notice").classList.toggle("sw-empty", !notice.length);
  getPart("copied").hidden = true;
}

const abortController = new AbortController();
/** Aborts when the lab is detached. Material's instant navigation does not unload the page, so
 * window listeners and timers must observe this signal. */
export const signal = abortController.signal;
new ResizeObserver(() => root.isConnected || abortController.abort()).observe(root);
