// A weight or a bias, set by typing or by a slider whose ticks are round numbers.

import {
  decimalToFloat,
  getLeadingExponent,
  normalizeDecimal,
  parseDecimal,
  toFraction,
} from "../numbers/decimal.js";
import { formatForInput } from "../numbers/formats.js";
import { normalizeValue } from "../parts/geometry.js";
import { parseCandidates } from "../numbers/parsing.js";
import { Slider } from "../parts/slider.js";
import { computeTicks } from "../parts/ticks.js";

/** @import { Interval } from "../parts/geometry.js" */

const MAX_TICKS = 160;
const MAX_EXPONENT = 250;

export class Parameter {
  /** @param {HTMLElement} container @param {string} initialText @param {Interval} interval
   * @param {() => void} onChange */
  constructor(container, initialText, interval, onChange) {
    const tickValues = computeTicks(interval, MAX_TICKS).map(({ value }) => value);
    const last = tickValues.length - 1;
    this.scale = {
      formatValueAt: (/** @type {number} */ ratio) =>
        formatForInput(parseDecimal(String(tickValues[Math.round(ratio * last)]))),
      normalizeValue: (/** @type {number} */ value) =>
        normalizeValue([tickValues[0], tickValues[last]], value),
    };
    this.slider = new Slider(container, (text) => {
      this.set(text);
      onChange();
    });
    this.slider.track.max = String(last);
    this.number = this.initial = parseDecimal(initialText);
    this.show(initialText, false);
  }

  get value() {
    return decimalToFloat(this.number);
  }

  get exact() {
    return toFraction(this.number);
  }

  get isInitial() {
    return formatForInput(this.number) === formatForInput(this.initial);
  }

  /** What cannot be read leaves the number as it was. @param {string} text */
  set(text) {
    const [number] = parseCandidates(text);
    const invalid = !number || Math.abs(getLeadingExponent(number)) > MAX_EXPONENT;
    if (!invalid) this.number = normalizeDecimal(number);
    this.show(text, invalid);
  }

  /** @param {string} text @param {boolean} invalid */
  show(text, invalid) {
    this.slider.show({ text, value: this.value, scale: this.scale, invalid });
  }
}
