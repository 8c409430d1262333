// The run's status, as message keys. No DOM.

import { QuadraticLoss } from "../descent/quadratic-loss.js";
import { roundRate } from "./training-config.js";
import { MAX_STEPS } from "./run.js";

/** @import { Values } from "../parts/messages.js" */
/** @import { LabState } from "./state.js" */

/** @typedef {{suggestion?: "rate" | "standardize" | "rows", rate?: number}} Suggestion */
/** @typedef {{state: string, detail: string, values?: Values} & Suggestion} Status */

const MAX_CONDITION_NUMBER = 1e4; // Above this, descent takes many thousands of steps.
const LOOKAHEAD_STEPS = 1000;

/** @param {LabState} labState @returns {Status} */
export function computeStatus(labState) {
  const { run, step, iteration } = labState;
  const { config } = run;
  if (run.hasConverged(step)) {
    const unpenalized = run.quadraticLoss.moments.sxx ? "arrived" : "arrived-not-unique";
    const convergedDetail = config.ridge ? "arrived-penalised" : unpenalized;
    return { state: "converged", detail: run.stable ? convergedDetail : "arrived-unstable" };
  }
  // No rate suits an ill-conditioned loss, so suggest standardizing.
  const illConditioned = isIllConditioned(labState);
  /** @type {(rate: number) => Suggestion} */
  const createSuggestion = (rate) =>
    illConditioned ? { suggestion: "standardize" } : { suggestion: "rate", rate };
  const findSafeRate = () => config.findSafeRate(run.start);
  const state = step ? "training" : "ready";
  if (!run.stable) {
    if (isFinishedSoon(labState)) return { state, detail: "converges-unstable" };
    const detail = classifyDivergence(labState);
    const unstableState = detail === "bounces" ? "bouncing" : "diverging";
    return { state: step ? unstableState : "ready", detail, ...createSuggestion(findSafeRate()) };
  }
  if (run.isInLimitCycle(step)) {
    const detail = run.limitCycle ? "loops" : "no-new-low";
    const values = { step: iteration.bestStep };
    return { state: "hovering", detail, values, ...createSuggestion(roundRate(run.rate / 2)) };
  }
  if (run.advanceTo(step + 1) === step) {
    const detail = step === MAX_STEPS ? "out-of-steps" : "near-overflow";
    const hasSuggestion = illConditioned || run.rate < findSafeRate();
    return { state: "stopped", detail, ...(hasSuggestion && createSuggestion(findSafeRate())) };
  }
  if (run.isRateTooSmall(step) && run.rate < findSafeRate() && !isFinishedSoon(labState))
    return { state, detail: "creeps", ...createSuggestion(findSafeRate()) };
  // An adaptive optimizer scales each parameter's step, so ill-conditioning need not slow it.
  if (illConditioned && !config.optimizer.isAdaptive && !isFinishedSoon(labState))
    return { state, detail: "crawls", suggestion: "standardize" };
  return { state, detail: classifyProgress(labState) };
}

/** Curvature predicts the worst case. A start with no error along the slow or the unstable
 * direction does better, so the run itself is checked. @param {LabState} labState */
function isFinishedSoon({ run, step }) {
  return run.isFinished(run.findStopStep(step, step + LOOKAHEAD_STEPS));
}

/** @param {LabState} labState */
function classifyProgress({ run, step, iteration }) {
  const { batched, optimizer } = run.config;
  if (batched) return step ? "noisy" : "invitation-batched";
  if (!step) return "invitation";
  const hasLossIncreased =
    optimizer.hasState && iteration.excessError > run.iterations[step - 1].excessError;
  if (!hasLossIncreased) return "downhill";
  return optimizer.hasMomentum ? "swings-back" : "loss-rose";
}

/** @param {LabState} labState */
function classifyDivergence({ run, step, iteration }) {
  const { limit } = run.config;
  if (limit && run.rate < limit * (1 + 1e-14)) return "bounces";
  if (step < MAX_STEPS && run.advanceTo(step + 1) === step) return "near-overflow";
  if (!limit) return "batches-overshoot";
  if (!step) return "will-overshoot";
  return iteration.loss > run.iterations[step - 1].loss ? "overshoots" : "overshoots-unseen";
}

/** The ratio of the Hessian's eigenvalues. @param {QuadraticLoss} quadraticLoss */
function computeConditionNumber({ factor, limit, moments: { n, sxx } }) {
  const maxEigenvalue = 1 / (factor * limit);
  return (maxEigenvalue / n) * (maxEigenvalue / sxx);
}

/** Whether the scale of x, and not a penalty, causes more ill-conditioning than momentum offsets.
 * @param {LabState} labState */
function isIllConditioned({ data, run: { quadraticLoss, config } }) {
  const conditionNumber = Math.min(
    computeConditionNumber(quadraticLoss),
    computeConditionNumber(new QuadraticLoss(data.moments, quadraticLoss.factor)),
  );
  const { hasMomentum, beta } = config.optimizer;
  const momentumSpeedup = hasMomentum ? (1 + beta) / (1 - beta) : 1;
  return (
    !data.scaling &&
    data.moments.sxx > 0 &&
    conditionNumber > MAX_CONDITION_NUMBER * momentumSpeedup
  );
}
