// The points and the line, and what dragging them does.

import { formatAtResolution, formatLine } from "../numbers/formats.js";
import { containsValue, getLength, normalizeValue } from "../parts/geometry.js";
import { LinePlot, computePlotDomain } from "../parts/line-plot.js";
import { computeLineDigits } from "./dataset.js";
import { getPart, renderOutputs } from "./page.js";

/** @import { Line } from "../descent/quadratic-loss.js" */
/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function initLineChart(lab) {
  const createPredictor = (/** @type {Line} */ line) => {
    const { data } = lab.state;
    return (/** @type {number} */ x) => data.predict(line, x);
  };
  const computeDomain = () =>
    computePlotDomain(lab.state.data.xs, lab.state.data.ys, createPredictor(lab.state.run.start));
  let domain = computeDomain();
  let lastRanges = lab.ranges;
  let isDragging = false; // The domain is fixed during a drag.

  /** @param {() => void} move */
  function applyDrag(move) {
    isDragging = true;
    if (!lab.inputError) move();
    isDragging = false;
  }

  /** Recomputes the domain if a point is near an edge. */
  function expandDomain() {
    const { xs, ys } = lab.state.data;
    const ratios = [
      ...xs.map((x) => normalizeValue(domain.x, x)),
      ...ys.map((y) => normalizeValue(domain.y, y)),
    ];
    if (ratios.every((ratio) => containsValue([0.03, 0.97], ratio))) return;
    domain = computeDomain();
    draw();
  }

  const plot = new LinePlot(getPart("plot"), {
    line: ([x, y], slope) =>
      applyDrag(() => {
        const { data } = lab.state;
        const resolution = getLength(domain.y) / 300;
        const w =
          slope === null
            ? lab.parameterTexts[0]
            : formatAtResolution(slope * data.sd, (resolution * data.sd) / getLength(domain.x));
        const weight = slope === null ? lab.state.iteration.line[0] : Number(w);
        const b = formatAtResolution(y - weight * data.scaleFeature(x), resolution);
        lab.startFrom([w, b], { gesture: "line", keepRanges: true });
      }),
    point: (index, texts) =>
      applyDrag(() => {
        const { mark } = lab.setup;
        const rows = lab.setup.rows.map((row, i) =>
          i === index ? row.map((cell, j) => texts[j]?.replace(".", mark) ?? cell) : row,
        );
        lab.updateData({ rows }, { gesture: `point ${index}` });
      }),
    choose(index) {
      const { xs, ys } = lab.state.data;
      const values = { number: index + 1, x: String(xs[index]), y: String(ys[index]) };
      renderOutputs({ "chosen-point": [{ messageKey: "point", values }] });
      expandDomain();
    },
    release() {
      lab.endGesture();
      expandDomain();
    },
  });

  function draw() {
    const { data, run, step, iteration, setup } = lab.state;
    if (lab.ranges !== lastRanges && !isDragging) domain = computeDomain();
    lastRanges = lab.ranges;
    const { best, sxx } = run.quadraticLoss.moments;
    plot.draw({
      xs: data.xs,
      ys: data.ys,
      domain,
      line: createPredictor(iteration.line),
      previous: step ? createPredictor(run.iterations[step - 1].line) : null,
      best: lab.setup.best === "on" && sxx ? createPredictor(best) : null,
      batch: run.config.batched ? run.config.getBatchRange(step) : [0, 0],
      errors: lab.setup.errors,
    });
    const digits = computeLineDigits(data.moments) - 1;
    renderOutputs({
      "x-name": setup.names[0],
      "y-name": setup.names[1],
      line: formatLine(iteration.line, data.scaling ? "z" : "x", digits),
      "plot-words": [{ messageKey: "plot", values: { count: data.xs.length } }],
    });
  }
  lab.listeners.push(draw);
}
