// The lesson's points, in their own units, with lines over them that may be lines in z.

import { computePaddedInterval, getLength } from "../parts/geometry.js";
import { LinePlot } from "../parts/line-plot.js";

/** @import { Line } from "../descent/quadratic-loss.js" */
/** @import { Handlers, Scene } from "../parts/line-plot.js" */
/** @import { Figure } from "./figure.js" */

const MAX_DOMAIN_GROWTH = 2.5; // The factor by which the y domain may grow to include a line.

export class DataPlot {
  /** The domain is fixed, and includes the initial line and those `laterLines` within
   * MAX_DOMAIN_GROWTH.
   * @param {Figure} figure @param {Line[]} laterLines @param {Handlers} [handlers] */
  constructor(figure, laterLines, handlers) {
    const [xs, ys] = [figure.readNumbers("xs"), figure.readNumbers("ys")];
    const [mean, sd] = figure.readNumbers("scaling");
    this.mean = mean;
    this.sd = sd;
    const predictEndpoints = (/** @type {Line} */ line) =>
      [Math.min(...xs), Math.max(...xs)].map(this.createPredictor(line));
    const first = [...ys, ...predictEndpoints(figure.start)];
    const includedYs = laterLines
      .map(predictEndpoints)
      .filter(
        (extra) =>
          getLength(computePaddedInterval([...first, ...extra])) <
          MAX_DOMAIN_GROWTH * getLength(computePaddedInterval(first)),
      );
    this.data = {
      xs,
      ys,
      domain: {
        x: computePaddedInterval(xs),
        y: computePaddedInterval([...first, ...includedYs.flat()]),
      },
    };
    this.plot = new LinePlot(figure.getPart("plot"), handlers);
  }

  /** Returns x, standardized if the lesson is. @param {number} x */
  scaleFeature(x) {
    return (x - this.mean) / this.sd;
  }

  /** @param {Line} line */
  createPredictor([w, b]) {
    return (/** @type {number} */ x) => w * this.scaleFeature(x) + b;
  }

  /** @param {Line} line @param {Partial<Scene>} extra */
  draw(line, extra = {}) {
    this.plot.draw({ ...this.data, line: this.createPredictor(line), errors: "off", ...extra });
  }
}
