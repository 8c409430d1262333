// One gradient descent run, in floats, and its stopping criteria. No DOM.

import { computeChebyshevDistance, sumWithCancellation } from "../numbers/floats.js";

/** @import { QuadraticLoss, Line } from "../descent/quadratic-loss.js" */
/** @import { TrainingConfig } from "./training-config.js" */

/**
 * Where a step starts, and what it does. Its gradient is its batch's, its loss all the rows'.
 * @typedef {object} Iteration
 * @property {Line} line
 * @property {number[]} iterate The line, followed by the optimizer's state.
 * @property {number} excessError The squared error above the minimum.
 * @property {number} loss
 * @property {number} bestStep The step with the lowest loss so far.
 * @property {number[]} gradient
 * @property {number[]} next The next iterate.
 */

export const MAX_STEPS = 100_000;
const MAX_MAGNITUDE = 1e300;
const TOLERANCE = 0.001; // Relative to the standard deviation of y.
const CYCLE_TOLERANCE = 0.02; // Relative to the cycle's distance from the best line.
const WINDOW_STEPS = 1000; // The longest time constant of a running average.
const SLOW_STEP_COUNT = 10_000;

/** The squared error that TOLERANCE is relative to. If y is constant, that is the initial error,
 * capped at Σy² so that a distant `start` cannot make a poor line count as converged.
 * @param {QuadraticLoss} quadraticLoss @param {Line} start */
function computeErrorScale(quadraticLoss, start) {
  const { n, meanY, syy } = quadraticLoss.moments;
  return syy || Math.min(quadraticLoss.computeExcessSquaredError(start), n * meanY ** 2 || n);
}

/** Iterations are computed lazily, and cached. */
export class Run {
  /** @param {TrainingConfig} config @param {Line} start @param {number} rate */
  constructor(config, start, rate) {
    const { quadraticLoss, limit, batches, optimizer } = config;
    const { isAdaptive, beta } = optimizer;
    this.config = config;
    this.quadraticLoss = quadraticLoss;
    this.start = start;
    this.rate = rate;
    this.update = optimizer.compileUpdate(rate);
    this.limitCycle = config.batched && !isAdaptive ? config.findLimitCycle(rate) : null;
    this.stable = limit === null ? isAdaptive || !!this.limitCycle : rate < limit * (1 - 1e-14);
    this.cycleExcessError = Math.max(
      0,
      ...(this.limitCycle ?? []).map((line) => quadraticLoss.computeExcessSquaredError(line)),
    );
    this.convergenceThreshold = TOLERANCE ** 2 * computeErrorScale(quadraticLoss, start);
    /** For how many steps a later batch or the optimizer's state can still move the line. */
    this.lookaheadSteps =
      batches.length - 1 + Math.min(WINDOW_STEPS, Math.ceil((3 * beta) / (1 - beta)));
    /** @type {number[]} The cached sum of excessError over each window of steps. */
    this.windowSums = [];
    /** @type {Iteration[]} */
    this.iterations = [];
    this.iterations.push(this.computeIteration([...start, ...optimizer.initialState]));
  }

  /** Computes the iteration after the cached ones. @param {number[]} iterate
   * @returns {Iteration} */
  computeIteration(iterate) {
    const { quadraticLoss, iterations, config } = this;
    const line = config.optimizer.hasState ? iterate.slice(0, this.start.length) : iterate;
    const step = iterations.length;
    const gradient = config.batches[step % config.batches.length].computeGradient(line);
    const excessError = quadraticLoss.computeExcessSquaredError(line);
    const previousBest = step && iterations[step - 1].bestStep;
    const bestStep =
      step && excessError >= iterations[previousBest].excessError ? previousBest : step;
    const loss = quadraticLoss.computeLoss(line, excessError);
    const next = this.update(iterate, gradient);
    return { line, iterate, excessError, loss, bestStep, gradient, next };
  }

  /** Returns `step`, or the last step within MAX_STEPS and MAX_MAGNITUDE. @param {number} step */
  advanceTo(step) {
    const { iterations } = this;
    while (iterations.length <= Math.min(step, MAX_STEPS)) {
      const iteration = this.computeIteration(iterations[iterations.length - 1].next);
      if (hasOverflow(iteration)) break;
      iterations.push(iteration);
    }
    return Math.min(step, iterations.length - 1);
  }

  /** Whether `predicate` holds at `step` and for lookaheadSteps after it.
   * @param {number} step @param {(step: number) => boolean} predicate */
  holdsFromStep(step, predicate) {
    const last = step + this.lookaheadSteps;
    for (let later = step; later <= last && this.advanceTo(later) === later; later++)
      if (!predicate(later)) return false;
    return true;
  }

  /** Whether the line predicts as the best line does. A flat loss would not tell us that.
   * @param {number} step */
  hasConverged(step) {
    const { iterations, convergenceThreshold } = this;
    return this.holdsFromStep(step, (i) => iterations[i].excessError <= convergenceThreshold);
  }

  /** Whether more steps cannot reduce the loss. An adaptive run has no closed form, so its history
   * is tested: the loss has plateaued, with no new minimum in the last half of the run.
   * @param {number} step */
  isInLimitCycle(step) {
    const { quadraticLoss, iterations, limitCycle, config } = this;
    if (config.optimizer.isAdaptive)
      return (
        iterations[step].bestStep <= step / 2 &&
        this.hasPlateaued(step) &&
        !this.isRateTooSmall(step)
      );
    if (!limitCycle || this.cycleExcessError <= this.convergenceThreshold) return false;
    return this.holdsFromStep(step, (later) => {
      const [{ line }, expected] = [iterations[later], limitCycle[later % limitCycle.length]];
      const excessError = quadraticLoss.computeExcessSquaredError(line, [
        sumWithCancellation(line[0], -expected[0]),
        quadraticLoss.computeOffsets(line)[1] - quadraticLoss.computeOffsets(expected)[1],
      ]);
      return excessError <= CYCLE_TOLERANCE ** 2 * this.cycleExcessError;
    });
  }

  /** Whether the last complete window of steps was, on average, no better than the one before.
   * @param {number} step */
  hasPlateaued(step) {
    const { length } = this.config.batches;
    const windowSize = length * Math.max(5, Math.ceil(WINDOW_STEPS / length));
    const sumWindow = (/** @type {number} */ index) =>
      (this.windowSums[index] ??= this.iterations
        .slice(index * windowSize, (index + 1) * windowSize)
        .reduce((sum, { excessError }) => sum + excessError, 0));
    const last = Math.floor(step / windowSize) - 1;
    return last > 1 && sumWindow(last) >= 0.99 * sumWindow(last - 1);
  }

  /** Whether an adaptive optimizer, which moves by about its rate, has very many steps to go.
   * @param {number} step */
  isRateTooSmall(step) {
    const { iterations, quadraticLoss, config, rate } = this;
    const distance = computeChebyshevDistance(iterations[step].line, quadraticLoss.moments.best);
    return config.optimizer.isAdaptive && distance > SLOW_STEP_COUNT * rate;
  }

  /** @param {number} step */
  isFinished(step) {
    return this.hasConverged(step) || this.isInLimitCycle(step);
  }

  /** The step at which a run from `step` finishes, diverges or reaches `last`.
   * @param {number} step */
  findStopStep(step, last = MAX_STEPS) {
    const divergenceThreshold = this.stable ? Infinity : 1e6 * this.iterations[step].loss;
    while (
      step < last &&
      !this.isFinished(step) &&
      this.iterations[step].loss <= divergenceThreshold
    ) {
      if (this.advanceTo(step + 1) === step) break;
      step++;
    }
    return step;
  }
}

/** @param {number} value */
const isInRange = (value) => Math.abs(value) <= MAX_MAGNITUDE;

/** @param {Iteration} iteration */
export const hasOverflow = ({ loss, gradient, next }) =>
  !(isInRange(loss) && gradient.every(isInRange) && next.every(isInRange));
