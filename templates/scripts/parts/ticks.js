// The values that an axis labels. No DOM.

import { decimalToFloat, normalizeDecimal } from "../numbers/decimal.js";
import { DATA_DIGITS, formatDecimal, formatLabels, formatSuperscript } from "../numbers/formats.js";
import { getLength } from "./geometry.js";

/** @import { Interval } from "./geometry.js" */

/** @typedef {{value: number, label: string}} Tick */
/** @typedef {(interval: Interval, count: number, digits?: number) => Tick[]} TickGenerator */

/** About `count` round values within a span, all written out or all with a power of ten.
 * @type {(interval: Interval, count: number, digits?: number, minStep?: number) => Tick[]} */
export function computeTicks(interval, count, digits = DATA_DIGITS, minStep = 1e-300) {
  const rawStep = Math.max(minStep, getLength(interval) / count);
  const [mantissa, power] = rawStep.toExponential().split("e").map(Number);
  const stride = [1, 2, 5].find((candidate) => candidate >= mantissa) ?? 10;
  const first = Math.ceil(interval[0] / (stride * 10 ** power));
  const ticks = Array.from({ length: Math.ceil(count) + 1 }, (_, i) => ({
    coefficient: BigInt(first + i) * BigInt(stride),
    exponent: power,
  })).filter((tick) => decimalToFloat(tick) <= interval[1]);
  const labels = formatLabels(ticks, digits);
  return ticks.map((tick, i) => ({ value: decimalToFloat(tick), label: labels[i] }));
}

/** @type {TickGenerator} */
export const computeIntegerTicks = (interval, count) =>
  computeTicks(interval, count, DATA_DIGITS, 1);

/** Ticks at whole powers of ten, for an axis of logarithms. @type {TickGenerator} */
export const computeLogTicks = (interval, count) =>
  computeIntegerTicks(interval, count).map(({ value }) => ({
    value,
    label:
      Math.abs(value) > 4
        ? `10${formatSuperscript(value)}`
        : formatDecimal(normalizeDecimal({ coefficient: 1n, exponent: value })),
  }));
