// The fast path for a line's squared loss, in floats, for the lab and the live figures. No DOM.

import { sumWithCancellation } from "../numbers/floats.js";

/** A model's parameters: the weight, and then the bias. @typedef {number[]} Line */
/**
 * The sufficient statistics of the rows.
 * @typedef {object} Moments
 * @property {number} n
 * @property {number} meanX
 * @property {number} meanY
 * @property {number} sxx Σ(x − x̄)².
 * @property {number} syy
 * @property {Line} best
 * @property {number} minSquaredError
 */
/** From the best line: the difference in weight, and the mean of prediction − actual.
 * @typedef {[slopeOffset: number, meanResidual: number]} Offsets */

/** The loss c·Σe². Measured from the best line, it costs the same for any n. */
export class QuadraticLoss {
  /** @param {Moments} moments @param {number} factor The c. */
  constructor(moments, factor) {
    const { n, meanX, sxx, minSquaredError } = moments;
    this.moments = moments;
    this.factor = factor;
    this.minLoss = factor * minSquaredError;
    /** Σx². */
    const xx = (this.xx = sxx + n * meanX ** 2);
    // The Hessian is 2c·[[Σx², Σx], [Σx, n]], and plain descent is stable at rates below 2/λmax.
    this.limit = 1 / (factor * ((xx + n) / 2 + Math.hypot((xx - n) / 2, n * meanX)));
  }

  /** @param {Line} line @returns {Offsets} */
  computeOffsets([w, b]) {
    const { best, meanX, meanY } = this.moments;
    return [sumWithCancellation(w, -best[0]), sumWithCancellation(w * meanX, b, -meanY)];
  }

  /** Σ(ŷ − best ŷ)². @param {Line} line */
  computeExcessSquaredError(line, [slopeOffset, meanResidual] = this.computeOffsets(line)) {
    return this.moments.sxx * slopeOffset * slopeOffset + this.moments.n * meanResidual ** 2;
  }

  /** @param {Line} line */
  computeLoss(line, excessError = this.computeExcessSquaredError(line)) {
    return this.minLoss + this.factor * excessError;
  }

  /** @param {Line} line */
  computeGradient(line, [slopeOffset, meanResidual] = this.computeOffsets(line)) {
    const { n, meanX, sxx } = this.moments;
    const errors = n * meanResidual;
    const products = sumWithCancellation(sxx * slopeOffset, meanX * errors);
    return [2 * this.factor * products, 2 * this.factor * errors];
  }
}
