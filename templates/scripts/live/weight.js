// The figures that fix the bias, and vary only the weight.

import { parseDecimal, toFraction } from "../numbers/decimal.js";
import { formatAtResolution } from "../numbers/formats.js";
import { computeDistance, getLength, interpolate } from "../parts/geometry.js";
import { onDrag } from "../parts/dragging.js";
import { setAttribute } from "../parts/dom.js";
import { DataPlot } from "./data-plot.js";
import { StepAnimation } from "./animation.js";
import { Parabola } from "./parabola.js";
import { Parameter } from "./parameter.js";

/** @import { DragHandler } from "../parts/dragging.js" */
/** @import { Figure } from "./figure.js" */

const STEP_MS = 450;
// The largest plotted distance from the optimum, relative to the first.
const MAX_DISTANCE_RATIO = 3;

/** The domain includes the first weight, and `laterWeights` within MAX_DISTANCE_RATIO.
 * @param {Figure} figure @param {number[]} laterWeights */
function createWeightParabola(figure, laterWeights = []) {
  const { quadraticLoss, start } = figure;
  const [firstWeight, b] = start;
  const computeSlope = (/** @type {number} */ w) => quadraticLoss.computeGradient([w, b])[0];
  const curvature = 2 * quadraticLoss.factor * quadraticLoss.xx;
  /** The best weight, with the bias fixed. */
  const optimalWeight = firstWeight - (curvature && computeSlope(firstWeight) / curvature);
  const distances = [firstWeight, ...laterWeights].map((w) => Math.abs(w - optimalWeight));
  const maxDistance = Math.max(...distances.filter((x) => x <= MAX_DISTANCE_RATIO * distances[0]));
  const halfWidth =
    1.25 *
    (maxDistance > 1e-9 * Math.abs(optimalWeight) ? maxDistance : Math.abs(optimalWeight) || 1);
  const parabola = new Parabola(
    figure.getPart("parabola"),
    [optimalWeight - halfWidth, optimalWeight + halfWidth],
    (w) => quadraticLoss.computeLoss([w, b]),
  );
  /** @param {number} w @param {number[]} visited */
  const drawAtWeight = (w, visited = []) =>
    parabola.draw({
      path: [...visited, w].map((weight) => parabola.getPoint(weight)),
      slope: computeSlope(w),
    });
  return { parabola, optimalWeight, drawAtWeight };
}

/** @param {Figure} figure */
export function initTangentFigure(figure) {
  const { quadraticLoss, start } = figure;
  const [firstW, firstB] = figure.readStrings("start");
  const b = toFraction(parseDecimal(firstB));
  const { parabola, optimalWeight, drawAtWeight } = createWeightParabola(figure);
  const { axes, interval } = parabola;
  const plot = new DataPlot(figure, [[interpolate([start[0], optimalWeight], 1.3), start[1]]]);
  const w = new Parameter(figure.getPart("w"), firstW, interval, draw);

  function draw() {
    plot.draw([w.value, start[1]], { errors: "segments" });
    drawAtWeight(w.value);
    const measured = quadraticLoss.evaluateExact(w.exact, b);
    const [loss, slope] = w.isInitial
      ? figure.readStrings("worked")
      : [measured.loss, measured.slope].map((value) => figure.formatForDisplay(value));
    figure.show({ loss, slope });
    figure.showFinding(slope === "0" ? "level" : slope.startsWith("−") ? "negative" : "positive");
  }
  /** @type {DragHandler} */
  const handleDrag = (to) => {
    w.set(formatAtResolution(axes.toDataPoint(to)[0], getLength(interval) / 100));
    draw();
  };
  const getMarkerPixel = () => axes.toPixel(...parabola.getPoint(w.value));
  onDrag(
    axes,
    (at) => (computeDistance(at, getMarkerPixel()) < 2.5 * axes.em ? handleDrag : null),
    draw,
  );
  draw();
}

/** @param {Figure} figure */
export function initStepsFigure(figure) {
  const ws = figure.readNumbers("ws");
  const { drawAtWeight } = createWeightParabola(figure, ws);
  const [step, resetButton] = [figure.getPart("step"), figure.getPart("again")];
  const animation = new StepAnimation(figure.root, (position) => {
    const from = Math.max(0, Math.ceil(position) - 1);
    drawAtWeight(
      interpolate([ws[from], ws[from + 1]], position - from),
      ws.slice(0, Math.ceil(position)),
    );
  });
  let currentStep = 0;

  /** @param {number} steps */
  function goToStep(steps) {
    animation.jumpTo(Math.min(currentStep, steps));
    animation.animateTo((currentStep = steps), STEP_MS);
    [...figure.getPart("updates").children].forEach((update, i) =>
      update.classList.toggle("sw-latest", i === currentStep),
    );
    setAttribute(step, "aria-disabled", currentStep === ws.length - 1);
    setAttribute(resetButton, "aria-disabled", !currentStep);
  }
  step.onclick = () => goToStep(Math.min(currentStep + 1, ws.length - 1));
  resetButton.onclick = () => goToStep(0);
  goToStep(0);
}
