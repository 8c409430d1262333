// What a phone's number pad lacks: a minus sign, and a power of ten. No DOM.

import { getLeadingExponent } from "../numbers/decimal.js";

/** @import { Decimal } from "../numbers/decimal.js" */

/** @typedef {{text: string, caret: number}} InputState */

/** Whether a student may write it with a power of ten. @param {Decimal} number */
export const needsExponent = (number) => Math.abs(getLeadingExponent(number)) > 4;

/** Of the exponent if the caret is in it, and otherwise of the number.
 * @param {InputState} state @returns {InputState} */
export function toggleSign({ text, caret }) {
  const from = text.slice(0, caret).search(/e/i) + 1;
  const [oldSign, minus] = /^\s*(?:([-−‐‒–—])|\+)?/.exec(text.slice(from)) ?? [""];
  const sign = minus ? "" : "−";
  return {
    text: text.slice(0, from) + sign + text.slice(from + oldSign.length),
    caret: Math.max(caret - oldSign.length, from) + sign.length,
  };
}

/** A second press removes the exponent. @param {InputState} state @returns {InputState} */
export function toggleExponent(state) {
  const text = /e/i.test(state.text) ? state.text.replace(/e.*/i, "") : `${state.text}e`;
  return { text, caret: text.length };
}
