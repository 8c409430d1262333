// A script's messages live in its page's template, whole, so that they can be reworded there:
//
//   <div hidden>
//     <span data-says="pasted">Pasted <b>{count}</b> rows of {name}.</span>
//     <span data-says="pasted.one">Pasted one row of {name}.</span>
//   </div>
//
// A suffix is a plural category, and is chosen by the value `count`.

import { queryAllIn } from "./dom.js";

/** @typedef {Record<string, string | number>} Values A number is a count, and is grouped. */
/** @typedef {{messageKey: string, values?: Values}} Message */

const LANGUAGE = "en"; // The messages' own, whatever a host site says that its pages are in.
const COUNTS = new Intl.NumberFormat(LANGUAGE);
const PLURALS = new Intl.PluralRules(LANGUAGE);

/** Values go in as text, never as markup. @param {string} template @param {Values} values */
const interpolateValues = (template, values) =>
  template.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = Object.hasOwn(values, name) ? values[name] : placeholder;
    return typeof value === "number" ? COUNTS.format(value) : value;
  });

export class MessageCatalog {
  /** @param {Element} root What holds the page's messages. */
  constructor(root) {
    const elements = queryAllIn(root, "[data-says]");
    this.templates = new Map(
      elements.map((template) => [template.getAttribute("data-says"), template]),
    );
    /** @type {WeakMap<Element, string>} */
    this.renderedKeys = new WeakMap();
  }

  /** @param {Message} message */
  getTemplate({ messageKey, values: { count } = {} }) {
    const form = typeof count === "number" ? `${messageKey}.${PLURALS.select(count)}` : messageKey;
    const messageTemplate = this.templates.get(form) ?? this.templates.get(messageKey);
    if (!messageTemplate) throw new Error(`The page has no sentence called ${messageKey}.`);
    return messageTemplate;
  }

  /** As plain text, for an attribute. @param {string} messageKey @param {Values} values */
  formatText(messageKey, values = {}) {
    return interpolateValues(this.getTemplate({ messageKey, values }).textContent, values);
  }

  /** Makes these an element's whole content, with their markup; with none, empties it. Messages
   * that are already there are left alone, or a screen reader would announce them again.
   * @param {Element} element @param {Message[]} messages */
  render(element, ...messages) {
    const key = JSON.stringify(messages);
    if (this.renderedKeys.get(element) === key) return;
    this.renderedKeys.set(element, key);
    const nodes = messages.flatMap((message) => {
      const copy = this.getTemplate(message).cloneNode(true);
      const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode());)
        text.nodeValue = interpolateValues(text.nodeValue ?? "", message.values ?? {});
      return [" ", ...copy.childNodes];
    });
    element.replaceChildren(...nodes.slice(1));
  }
}
