// The points, their exact sums, least squares and standardizing. No DOM.

import { computeDotProduct, sumWithCancellation } from "../numbers/floats.js";
import {
  decimalToFloat,
  fractionToFloat,
  fromFloat,
  getLeadingExponent,
  normalizeDecimal,
  roundToExponent,
  toFraction,
} from "../numbers/decimal.js";
import { add, divide, fromInteger, multiply, subtract } from "../numbers/fraction.js";

/** @import { Line, Moments } from "../descent/quadratic-loss.js" */
/** @import { Decimal } from "../numbers/decimal.js" */
/** @import { Fraction } from "../numbers/fraction.js" */

/** @typedef {{x: Decimal, y: Decimal}} Point */
/** @typedef {{mean: Decimal, sd: Decimal}} Scaling */
/** @typedef {Record<"n" | "x" | "y" | "xx" | "xy" | "yy", Fraction>} SufficientStatistics */

const SD_DIGITS = 6;

/** The six sums, with x measured from `origin`.
 * @param {Point[]} points @returns {SufficientStatistics} */
export function computeSums(points, origin = fromInteger(0)) {
  const xs = points.map(({ x }) => subtract(toFraction(x), origin));
  const ys = points.map(({ y }) => toFraction(y));
  const sumTerms = (/** @type {Fraction[]} */ terms) => terms.reduce(add, fromInteger(0));
  /** @type {(a: Fraction[], b: Fraction[]) => Fraction} */
  const sumProducts = (a, b) => sumTerms(a.map((term, i) => multiply(term, b[i])));
  return {
    n: fromInteger(points.length),
    x: sumTerms(xs),
    y: sumTerms(ys),
    xx: sumProducts(xs, xs),
    xy: sumProducts(xs, ys),
    yy: sumProducts(ys, ys),
  };
}

/** Exact until the final conversion: in floats, years as x would lose the slope.
 * @param {SufficientStatistics} sums @returns {Moments} */
function computeMoments({ n, x, y, xx, xy, yy }, unit = fromInteger(1)) {
  const [meanX, meanY] = [divide(x, n), divide(y, n)];
  const sxx = subtract(xx, multiply(x, meanX));
  const syy = subtract(yy, multiply(y, meanY));
  const sxy = subtract(xy, multiply(x, meanY));
  // When all x are equal every slope can fit equally well, and this is the flat one.
  const slope = sxx.numerator ? divide(sxy, sxx) : fromInteger(0);
  return {
    n: fractionToFloat(n),
    meanX: fractionToFloat(divide(meanX, unit)),
    meanY: fractionToFloat(meanY),
    sxx: fractionToFloat(divide(sxx, multiply(unit, unit))),
    syy: fractionToFloat(syy),
    best: [multiply(slope, unit), subtract(meanY, multiply(slope, meanX))].map(fractionToFloat),
    minSquaredError: fractionToFloat(subtract(syy, multiply(slope, sxy))),
  };
}

/** The mean and sd as the lesson prints them, or null when all x are equal.
 * @param {Point[]} points */
export function fitScaling(points) {
  const sums = computeSums(points);
  const { n, sxx } = computeMoments(sums);
  if (!sxx) return null;
  const sd = fromFloat(Math.sqrt(sxx / n), SD_DIGITS);
  return {
    mean: normalizeDecimal(
      roundToExponent(divide(sums.x, sums.n), getLeadingExponent(sd) - SD_DIGITS + 1),
    ),
    sd,
  };
}

/** The significant digits that a line needs. Far from x = 0, wx and b cancel.
 * @param {Pick<Moments, "n" | "meanX" | "sxx">} moments */
export function computeLineDigits({ n, meanX, sxx }) {
  return Math.min(14, 5 + (sxx && Math.floor(Math.log10(1 + (n * meanX ** 2) / sxx) / 2)));
}

/** Returns the mean of `values`, and their deviations from it.
 * @param {number[]} values @returns {[number, number[]]} */
function centerValues(values) {
  const [first] = values; // Shifting by one value gives equal values exactly zero variance.
  const mean = first + values.reduce((sum, value) => sum + (value - first), 0) / values.length;
  return [mean, values.map((value) => value - mean)];
}

export class Dataset {
  /** @param {Point[]} points @param {Scaling | null} scaling */
  constructor(points, scaling) {
    const [origin, unit] = scaling
      ? [toFraction(scaling.mean), toFraction(scaling.sd)]
      : [fromInteger(0), fromInteger(1)];
    this.points = points;
    this.scaling = scaling;
    this.origin = origin;
    this.mean = fractionToFloat(origin);
    this.sd = fractionToFloat(unit);
    this.xs = points.map(({ x }) => decimalToFloat(x));
    this.ys = points.map(({ y }) => decimalToFloat(y));
    /** Of the training feature: z, if x is standardized. */
    this.moments = computeMoments(computeSums(points, origin), unit);
  }

  /** In floats, since a drag remakes as many as 500 batches at every frame.
   * @param {number} from @param {number} to @returns {Moments} */
  computeBatchMoments(from, to) {
    const n = to - from;
    const [[meanX, xs], [meanY, ys]] = [
      this.xs.slice(from, to).map((x) => this.scaleFeature(x)),
      this.ys.slice(from, to),
    ].map(centerValues);
    const [sxx, syy] = [xs, ys].map((values) => computeDotProduct(values, values));
    const sxy = computeDotProduct(xs, ys);
    const w = sxx && sxy / sxx;
    const best = [w, sumWithCancellation(meanY, -w * meanX)];
    return { n, meanX, meanY, sxx, syy, best, minSquaredError: syy - w * sxy };
  }

  /** @param {number} x */
  scaleFeature(x) {
    return (x - this.mean) / this.sd;
  }

  /** @param {Line} line @param {number} x */
  predict([w, b], x) {
    return sumWithCancellation(w * this.scaleFeature(x), b);
  }

  /** The same line, in raw x. @param {Line} line @returns {Line} */
  unscaleLine(line) {
    return [line[0] / this.sd, this.predict(line, 0)];
  }
}
