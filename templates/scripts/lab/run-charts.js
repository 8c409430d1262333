// The run's two charts: its path on the contours, and its loss.

import { formatReadout } from "../numbers/formats.js";
import { ContourMap } from "../parts/contour-map.js";
import { LossCurve } from "../parts/loss-curve.js";
import { getPart, renderOutputs } from "./page.js";

/** @import { Lab } from "./lab.js" */
/** @import { TrainingConfig } from "./training-config.js" */

const UNSAMPLED_STEPS = 200;

/** Every step up to 60, then steps at a growing stride. @param {number} last */
function downsampleSteps(last) {
  const getStride = (/** @type {number} */ step) => Math.ceil(Math.min(step / 20, last / 150));
  const steps = [];
  for (let step = 0; step < last; step += step < 60 ? 1 : getStride(step)) steps.push(step);
  return [...steps, last];
}

/** Downsampling hides noise and oscillation, so such runs keep every step at both ends.
 * @param {TrainingConfig} config @param {number} last */
function selectPlottedSteps({ optimizer, batched, batches }, last) {
  if (!optimizer.hasState && !batched) return downsampleSteps(last);
  const unsampledCount = Math.min(last, Math.max(UNSAMPLED_STEPS, batches.length));
  const ends = Array.from({ length: unsampledCount }, (_, i) => [i, last - i]).flat();
  return [...new Set([...downsampleSteps(last), ...ends])].sort((a, b) => a - b);
}

/** @param {Lab} lab */
export function initRunCharts(lab) {
  const curve = new LossCurve(getPart("loss-chart"));
  const map = new ContourMap(getPart("contours"), {
    start: (texts) => lab.startFrom(texts, { gesture: "start", keepRanges: true }),
    release: () => lab.endGesture(),
  });
  lab.listeners.push(({ run, step }) => {
    const steps = selectPlottedSteps(run.config, step);
    const iterations = steps.map((step) => run.iterations[step]);
    const losses = iterations.map(({ loss }) => loss);
    const { quadraticLoss } = run;
    curve.draw({ steps, losses, least: quadraticLoss.minLoss, log: lab.setup.axis === "log" });
    map.draw({ quadraticLoss, ranges: lab.ranges, path: iterations.map(({ line }) => line) });
    renderOutputs({ "first-loss": formatReadout(losses[0]) });
  });
}
