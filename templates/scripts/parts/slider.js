// One number, by slider or typed. Its markup is the `slider` macro in lab_parts.md.j2.

import { fromFloat, roundToSignificant, toFraction } from "../numbers/decimal.js";
import { formatAtResolution, formatForInput } from "../numbers/formats.js";
import { clamp, getLength, interpolate, normalizeValue } from "./geometry.js";
import { parseCandidates } from "../numbers/parsing.js";
import { setAttribute, setValue } from "./dom.js";

/** @import { Interval } from "./geometry.js" */

/** Maps between a position on the track, from 0 to 1, and a value.
 * @typedef {{formatValueAt: (ratio: number) => string, normalizeValue: (value: number) => number}}
 * Scale */

const MAX_LENGTH = 10; // Characters that fit in the input.

/** The ends stop short, so that rounding never leaves the interval.
 * @param {Interval} interval @returns {Scale} */
export const createLinearScale = (interval) => ({
  formatValueAt: (ratio) =>
    formatAtResolution(
      interpolate(interval, clamp(ratio, 0.003, 0.997)),
      getLength(interval) / 300,
    ),
  normalizeValue: (value) => normalizeValue(interval, value),
});

/** Equal steps multiply the number equally. @param {Interval} interval @returns {Scale} */
export const createLogScale = ([low, high]) => ({
  formatValueAt: (ratio) => formatForInput(fromFloat(low * (high / low) ** ratio, 2)),
  normalizeValue: (value) => Math.log(value / low) / Math.log(high / low),
});

/** A number too long for the input loses digits, and never its power of ten.
 * @param {string} text */
function shortenToFit(text) {
  const [number] = text.length > MAX_LENGTH ? parseCandidates(text) : [];
  for (let significantDigits = MAX_LENGTH; number && significantDigits; significantDigits--) {
    const short = formatForInput(roundToSignificant(toFraction(number), significantDigits));
    if (short.length <= MAX_LENGTH) return short;
  }
  return text;
}

export class Slider {
  /** @param {HTMLElement} container
   * @param {(text: string, isFromSlider: boolean) => void} onChange */
  constructor(container, onChange) {
    this.container = container;
    const [track, input] = container.querySelectorAll("input");
    this.track = track;
    track.autocomplete = "off"; // Otherwise Back restores its value without an input event.
    this.input = input;
    this.text = "";
    this.scale = createLinearScale([0, 1]);
    track.oninput = () =>
      onChange(this.scale.formatValueAt(track.valueAsNumber / Number(track.max)), true);
    input.oninput = () => onChange(input.value, false);
    input.onblur = () => setValue(input, shortenToFit(this.text));
  }

  /** @param {{text: string, value: number, scale: Scale, invalid?: boolean, mark?: number}} state
   * The text may be half typed, and the value is then the last that could be read. */
  show({ text, value, scale, invalid = false, mark }) {
    const { container, track, input } = this;
    this.text = text;
    this.scale = scale;
    if (input.value !== text) setValue(input, shortenToFit(text));
    setAttribute(input, "aria-invalid", invalid);
    setValue(
      track,
      String(Math.round(clamp(scale.normalizeValue(value), 0, 1) * Number(track.max))),
    );
    setAttribute(track, "aria-valuetext", shortenToFit(text));
    if (mark)
      setAttribute(container, "style", `--sw-mark: ${scale.normalizeValue(mark).toFixed(3)}`);
  }
}
