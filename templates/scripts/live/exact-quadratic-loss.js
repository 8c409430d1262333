// The loss over w and b, from the exact fractions that Python sends. No DOM.

import { QuadraticLoss } from "../descent/quadratic-loss.js";
import { fractionToFloat } from "../numbers/decimal.js";
import { add, fromInteger, multiply, subtract } from "../numbers/fraction.js";
import { centerInterval } from "../parts/geometry.js";

/** @import { Line } from "../descent/quadratic-loss.js" */
/** @import { Fraction } from "../numbers/fraction.js" */

/** @param {string} text Such as -3/4, or 5. @returns {Fraction} */
function parseFraction(text) {
  const [numerator, denominator = 1n] = text.split("/").map(BigInt);
  return { numerator, denominator };
}

/** Its floats are for drawing. Readouts use exact fractions. */
export class ExactQuadraticLoss extends QuadraticLoss {
  /** @param {string[]} ratios */
  constructor(ratios) {
    const exact = ratios.map(parseFraction);
    const [n, meanX, sxx, w, b, factor, minLoss] = exact.map(fractionToFloat);
    const meanY = fractionToFloat(add(multiply(exact[3], exact[1]), exact[4]));
    const minSquaredError = minLoss / factor;
    const syy = minSquaredError + sxx * w * w;
    super({ n, meanX, meanY, sxx, syy, best: [w, b], minSquaredError }, factor);
    this.exact = exact;
  }

  /** The loss, its slope as w changes, and whether no line does better.
   * @param {Fraction} w @param {Fraction} b */
  evaluateExact(w, b) {
    const [n, meanX, sxx, bestW, bestB, factor, minLoss] = this.exact;
    const slopeOffset = subtract(w, bestW);
    const meanResidual = add(multiply(meanX, slopeOffset), subtract(b, bestB));
    const [slopeTerm, residualSum] = [multiply(sxx, slopeOffset), multiply(n, meanResidual)];
    const excessError = add(multiply(slopeTerm, slopeOffset), multiply(residualSum, meanResidual));
    return {
      loss: add(minLoss, multiply(factor, excessError)),
      slope: multiply(
        multiply(fromInteger(2), factor),
        add(slopeTerm, multiply(residualSum, meanX)),
      ),
      isMinimum: !excessError.numerator,
    };
  }

  /** Centred on the best line, and containing `lines`. @param {Line[]} lines */
  computeRanges(lines) {
    const { n, best } = this.moments;
    const excessError = Math.sqrt(this.computeExcessSquaredError(lines[0]));
    return [Math.sqrt(this.xx), Math.sqrt(n)].map((size, i) => {
      const maxDistance = Math.max(...lines.map((line) => Math.abs(line[i] - best[i])));
      const radius = Math.max(1.2 * maxDistance, size && excessError / size / 5);
      return centerInterval(best[i], radius || Math.abs(best[i]) || 1);
    });
  }
}
