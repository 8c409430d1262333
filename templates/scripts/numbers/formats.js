// Numbers as a reader sees them and types them.

import {
  absBigInt,
  computePowerOfTen,
  countDigits,
  fromFloat,
  getLeadingExponent,
  isEqualToDecimal,
  MAX_PADDING_ZEROS,
  normalizeDecimal,
  roundToExponent,
  roundToSignificant,
  stripTrailingZeros,
  toFraction,
} from "./decimal.js";

/** @import { Line } from "../descent/quadratic-loss.js" */
/** @import { Decimal } from "./decimal.js" */

export const DATA_DIGITS = 9; // Integer digits up to which data values are written out.
const MIN_POSITIONAL_DIGITS = 4;

/** The digits to print, and the power of ten after them, if any. @param {Decimal} number */
export function splitScientific(
  number,
  isScientific = number.exponent > 0 || getLeadingExponent(number) < -MAX_PADDING_ZEROS,
) {
  const power = isScientific ? getLeadingExponent(number) : null;
  const decimals = (power ?? 0) - number.exponent;
  const digits = String(absBigInt(number.coefficient)).padStart(decimals + 1, "0");
  const unsigned =
    decimals > 0
      ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`
      : digits + "0".repeat(-decimals);
  return { mantissa: (number.coefficient < 0n ? "-" : "") + unsigned, power };
}

/** @param {Decimal} number */
export function formatForInput(number) {
  const { mantissa, power } = splitScientific(number);
  return power === null ? mantissa : `${mantissa}e${power}`;
}

/** @param {number} power */
export const formatSuperscript = (power) =>
  String(power).replace(/./g, (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]);

/** As a reader sees them: with a true minus, and commas in a whole part of five digits or more,
 * which spares years. @param {string} digits */
export const formatDigits = (digits) =>
  digits.replace(/^-?\d{5,}/, (long) => long.replace(/\B(?=(\d{3})+$)/g, ",")).replace("-", "−");

/** @param {ReturnType<typeof splitScientific>} parts */
const joinScientific = ({ mantissa, power }) =>
  formatDigits(mantissa) + (power === null ? "" : `\u00a0×\u00a010${formatSuperscript(power)}`);

/** @param {Decimal} number */
export const formatDecimal = (number) => joinScientific(splitScientific(number));

/** The values of one quantity on a chart: all in scientific notation, or none, as `format_labels`
 * in generator/symbolic/rounding.py.
 * @param {Decimal[]} numbers @param {number} digits Integer digits that text writes out. */
export function formatLabels(numbers, digits) {
  const maxDigits = Math.max(digits, MIN_POSITIONAL_DIGITS);
  const normalized = numbers.map(stripTrailingZeros);
  const isScientific = normalized
    .map(getLeadingExponent)
    .some((power) => power < -MAX_PADDING_ZEROS || power >= maxDigits);
  return normalized.map((x) => joinScientific(splitScientific(x, isScientific && !!x.coefficient)));
}

/** @param {number} value */
export const formatFloatForInput = (value, significantDigits = 15) =>
  formatForInput(fromFloat(Math.abs(value) < 1e-300 ? 0 : value, significantDigits));

/** The round number nearest a value, to within `resolution`.
 * @type {(value: number, resolution: number) => string} */
export const formatAtResolution = (value, resolution) =>
  formatForInput(
    normalizeDecimal(
      roundToExponent(toFraction(fromFloat(value)), getLeadingExponent(fromFloat(resolution))),
    ),
  );

/** Three decimals, except for very small or very large values. @param {number} value */
export function formatReadout(value) {
  const size = Math.abs(value);
  const exact = toFraction(fromFloat(value));
  if (size >= 1e9 || (size && size < 0.01)) return formatDecimal(roundToSignificant(exact, 4));
  if (size < 1e4) return formatDecimal(roundToExponent(exact, -3));
  return formatDecimal(roundToExponent(exact, 0));
}

/** Any rate below the printed limit is below the true one. @param {number} limit */
export function formatLimit(limit) {
  const { coefficient, exponent } = fromFloat(limit);
  const excessDigits = Math.max(0, countDigits(coefficient) - 4);
  return formatDecimal(
    normalizeDecimal({
      coefficient: coefficient / computePowerOfTen(excessDigits),
      exponent: exponent + excessDigits,
    }),
  );
}

/** ŷ = 2x + 1, or ŷ ≈ 2.07x + 0.596.
 * @type {(line: Line, feature: string, significantDigits?: number) => string} */
export function formatLine([w, b], feature, significantDigits = 5) {
  const values = [w, Math.abs(b)].map((value) => toFraction(fromFloat(value)));
  // Prices are written out, so a whole part of up to nine digits keeps them all.
  const [slope, size] = values.map((value) => {
    const integerDigits = getLeadingExponent(roundToSignificant(value, significantDigits)) + 1;
    return roundToSignificant(
      value,
      integerDigits <= DATA_DIGITS ? Math.max(integerDigits, significantDigits) : significantDigits,
    );
  });
  const relation =
    isEqualToDecimal(values[0], slope) && isEqualToDecimal(values[1], size) ? "=" : "≈";
  const [first, second] = [slope, size].map(formatDecimal);
  return ["ŷ", relation, first + feature, b < 0 ? "−" : "+", second].join("\u00a0");
}
