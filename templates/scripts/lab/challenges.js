// Whether a challenge has been met. Their data is in generator/pages/lab.py. No DOM.

import { formatReadout } from "../numbers/formats.js";

/** @import { Message, Values } from "../parts/messages.js" */
/** @import { Lab } from "./lab.js" */
/** @import { LabState } from "./state.js" */

/** Selects a challenge's message. "met" and "off" are every challenge's.
 * @typedef {{stage: string, values?: Values}} Progress */
/** @typedef {(current: LabState, start: LabState) => Progress} ChallengeGrader */

const DIVERGENCE_FACTOR = 1000; // Times the starting loss.
const OFF = { stage: "off" };

/** Counts the points that differ from the initial state's.
 * @type {(current: LabState, start: LabState) => number} */
function countMovedPoints({ data }, { data: { xs, ys } }) {
  if (data.xs.length !== xs.length) return Infinity;
  return xs.filter((x, i) => x !== data.xs[i] || ys[i] !== data.ys[i]).length;
}

/** Returns true if `current` has the points and the initial line of `start`.
 * @type {(current: LabState, start: LabState, allowsRescaling?: boolean) => boolean} */
function hasSameStart(current, start, allowsRescaling = false) {
  const [line, expected] = [current, start].map(({ data, run }) => data.unscaleLine(run.start));
  const hasSameScale = current.data.sd === start.data.sd && current.data.mean === start.data.mean;
  const distance = Math.hypot(...line.map((value, i) => value - expected[i]));
  return !countMovedPoints(current, start) && (allowsRescaling || hasSameScale) && distance < 1e-6;
}

/** Requires convergence within `maxSteps`.
 * @type {(maxSteps: number, rescaling?: boolean) => ChallengeGrader} */
const createStepLimitGrader =
  (maxSteps, rescaling = false) =>
  (current, start) => {
    const { run, step } = current;
    if (!hasSameStart(current, start, rescaling)) return OFF;
    const count = run.findStopStep(0, step);
    const values = { most: maxSteps, count };
    if (run.hasConverged(count)) return { stage: count <= maxSteps ? "met" : "slow", values };
    return { stage: step < maxSteps ? "goal" : "late", values };
  };

/** @type {ChallengeGrader} */
function gradeManualFit(current, start) {
  if (countMovedPoints(current, start)) return OFF;
  const { setup, run, step, iteration } = current;
  const targetLoss = 1.1 * run.quadraticLoss.minLoss;
  const values = {
    least: formatReadout(run.quadraticLoss.minLoss),
    target: formatReadout(targetLoss),
  };
  if (step || setup.challenge === "assisted") return { stage: "helped", values };
  return { stage: iteration.loss < targetLoss ? "met" : "goal", values };
}

/** @type {Record<string, ChallengeGrader>} */
export const GRADERS = {
  beat: gradeManualFit,
  assisted: gradeManualFit,
  fastest: createStepLimitGrader(25),
  diverge: (current, start) => (hasSameStart(current, start) ? { stage: "goal" } : OFF),
  rescue(current, start) {
    if (!hasSameStart(current, start)) return OFF;
    const { run, step } = current;
    return { stage: step && run.stable && run.hasConverged(step) ? "met" : "goal" };
  },
  wreck(current, start) {
    if (countMovedPoints(current, start) > 1) return OFF;
    const [slope] = current.data.unscaleLine(current.data.moments.best);
    return { stage: slope < 0 ? "met" : "goal", values: { slope: formatReadout(slope) } };
  },
  crawl: createStepLimitGrader(50, true),
  leap: createStepLimitGrader(1),
};

/** @param {string} name */
export const isChallenge = (name) => Object.hasOwn(GRADERS, name);

/** The name it is listed under: `rescue` and `assisted` are later states of two challenges.
 * @param {string} name */
export const getBaseChallenge = (name) => ({ rescue: "diverge", assisted: "beat" })[name] ?? name;

/** The challenge after descent or the formula has supplied the line. The line's value cannot
 * show this, since a student may set the same one by hand. @param {string} name */
export const markAssisted = (name) => (name === "beat" ? "assisted" : name);

/** The stage of the lab's challenge, and the message for it. An uncommitted number meets none.
 * @param {Lab} lab @param {LabState} start @returns {{stage: string, userMessage: Message}} */
export function gradeChallenge(
  { setup: { challenge }, state: labState, inputError, typing },
  start,
) {
  if (inputError) return { stage: "pending", userMessage: { messageKey: "challenge-invalid" } };
  const { stage, values } = GRADERS[challenge](labState, start);
  if (typing && stage === "met")
    return { stage: "pending", userMessage: { messageKey: "challenge-typing" } };
  const prefix = challenge === "assisted" ? "beat" : challenge;
  return { stage, userMessage: { messageKey: `${prefix}-${stage}`, values } };
}

/** The state's setup, advanced to `rescue` if the loss has diverged. @param {LabState} labState */
export function advanceChallenge({ setup, run, iteration }) {
  const hasDiverged =
    setup.challenge === "diverge" && iteration.loss > DIVERGENCE_FACTOR * run.iterations[0].loss;
  return hasDiverged ? { ...setup, challenge: "rescue" } : setup;
}
