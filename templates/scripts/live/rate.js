// The same start at any learning rate, from slow convergence to divergence.

import { fromFloat, parseDecimal, toFraction } from "../numbers/decimal.js";
import { formatDecimal } from "../numbers/formats.js";
import { normalizeValue } from "../parts/geometry.js";
import { ContourMap } from "../parts/contour-map.js";
import { setAttribute } from "../parts/dom.js";
import { Parabola } from "./parabola.js";

/** @import { QuadraticLoss, Line } from "../descent/quadratic-loss.js" */
/** @import { Figure } from "./figure.js" */

const EPSILON = 1e-14;

/** @param {number} multiplier The factor by which a step scales the offset along the steepest
 * axis. */
function classifyMultiplier(multiplier) {
  if (multiplier > -EPSILON) return multiplier > 0.85 ? "crawls" : "glides";
  if (Math.abs(multiplier + 1) < EPSILON) return "bounces";
  return multiplier > -1 ? "zigzags" : "climbs";
}

/** A line's distance from the optimum along the steepest axis. For an isotropic loss, it is the
 * Euclidean distance.
 * @param {QuadraticLoss} quadraticLoss @param {Line} line */
function computeSteepestAxisDistance({ xx, moments: { n, meanX, best } }, [w, b]) {
  const [dw, db] = [w - best[0], b - best[1]];
  const [offDiagonal, diagonalDifference] = [2 * meanX, xx / n - 1];
  if (Math.hypot(offDiagonal, diagonalDifference) < 0.01) return Math.hypot(dw, db);
  const angle = Math.atan2(offDiagonal, diagonalDifference) / 2;
  return Math.abs(Math.cos(angle) * dw + Math.sin(angle) * db);
}

/** Each epoch's line and loss, until they overflow. It updates the offsets separately from the
 * line, to keep precision near the minimum.
 * @param {QuadraticLoss} quadraticLoss @param {Line} line @param {number} rate
 * @param {number} epochs */
function runDescent(quadraticLoss, line, rate, epochs) {
  const run = [];
  const offsets = quadraticLoss.computeOffsets(line);
  while (run.length < epochs) {
    const excessError = quadraticLoss.computeExcessSquaredError(line, offsets);
    const loss = quadraticLoss.computeLoss(line, excessError);
    if (!(loss < 1e300)) break;
    run.push({ line, loss });
    const gradient = quadraticLoss.computeGradient(line, offsets);
    line = line.map((value, i) => value - rate * gradient[i]);
    offsets[0] -= rate * gradient[0];
    offsets[1] -= rate * (quadraticLoss.moments.meanX * gradient[0] + gradient[1]);
  }
  return run;
}

/** @param {Figure} figure */
export function initRateFigure(figure) {
  const { quadraticLoss, start } = figure;
  const rates = figure.readNumbers("rates");
  const [[epochs], [curvature]] = [figure.readNumbers("epochs"), figure.readNumbers("curvature")];
  const limit = 2 / curvature;
  const map = new ContourMap(figure.getPart("map"));
  // The profile is the loss along the steepest axis.
  const startRadius = Math.sqrt(
    (2 * quadraticLoss.factor * quadraticLoss.computeExcessSquaredError(start)) / curvature,
  );
  const halfWidth = 1.45 * startRadius || 1;
  const computeProfileLoss = (/** @type {number} */ at) =>
    quadraticLoss.minLoss + ((curvature * at) / 2) * at;
  const profile = new Parabola(figure.getPart("side"), [-halfWidth, halfWidth], computeProfileLoss);
  const initialDistance = computeSteepestAxisDistance(quadraticLoss, start);
  const ranges = quadraticLoss.computeRanges(
    runDescent(quadraticLoss, start, 1.02 * limit, 4).map(({ line }) => line),
  );
  const slider = figure.getPart("slide", HTMLInputElement);
  slider.max = String(rates.length - 1);
  slider.value = figure.readStrings("first")[0];
  const stable = rates.filter((rate) => rate < limit).length - 1;
  const mark =
    (stable + normalizeValue([rates[stable], rates[stable + 1]], limit)) / (rates.length - 1);
  figure.root.style.setProperty("--sw-mark", String(mark));

  function draw() {
    const at = slider.valueAsNumber;
    const run = runDescent(quadraticLoss, start, rates[at], epochs);
    const multiplier = 1 - rates[at] * curvature;
    map.draw({ quadraticLoss, ranges, path: run.map(({ line }) => line) });
    profile.draw({ path: run.map(({ loss }, i) => [-initialDistance * multiplier ** i, loss]) });
    const rate = formatDecimal(parseDecimal(figure.readStrings("rates")[at]));
    const loss =
      run.length < epochs
        ? figure.catalog.formatText("overflow")
        : figure.formatForDisplay(toFraction(fromFloat(run[epochs - 1].loss)));
    figure.show({ rate, loss });
    figure.showFinding(
      initialDistance > 1e-9 * startRadius ? classifyMultiplier(multiplier) : "hidden",
    );
    setAttribute(slider, "aria-valuetext", rate);
  }
  slider.oninput = draw;
  draw();
}
