// A cross-section of the loss: a parabola, the steps taken on it, and the tangent at the last.

import { Chart } from "../parts/chart.js";
import {
  computeDistance,
  containsValue,
  interpolate,
  interpolatePoint,
} from "../parts/geometry.js";
import * as paths from "../parts/paths.js";

/** @import { Pair, Interval } from "../parts/geometry.js" */

/** @typedef {{path: Pair[], slope?: number}} Scene Each position, with its loss. */

const ARROWHEADS = 8;

/** @extends {Chart<Scene>} */
export class Parabola extends Chart {
  /** @param {HTMLElement} element Its data-first and data-away are the chart's labels.
   * @param {Interval} interval Centred on the minimum. @param {(at: number) => number} loss */
  constructor(element, interval, loss) {
    super(element);
    this.axes.useLessonDigits();
    this.interval = interval;
    this.loss = loss;
    const [low, high] = [interpolate(interval, 0.5), interval[1]].map(loss);
    const rise = Math.max(high - low, 1e-9 * high) || 1;
    /** @type {Interval} */
    this.yInterval = [low - 0.1 * rise, low + rise];
  }

  /** The point of the curve at this position. @param {number} at @returns {Pair} */
  getPoint(at) {
    return [at, this.loss(at)];
  }

  /** @param {Scene} scene */
  paint(scene) {
    const { axes, interval, yInterval } = this;
    axes.setDomain(interval, yInterval);
    const { em, width, height } = axes;
    const toPixel = (/** @type {Pair} */ point) => axes.toPixel(...point);
    // One step beyond the chart shows which way the rest have gone.
    const exitIndex = scene.path.findIndex(
      ([at, loss]) => !containsValue(interval, at) || loss > yInterval[1],
    );
    const path = (exitIndex < 0 ? scene.path : scene.path.slice(0, exitIndex + 1)).map(toPixel);
    const arrowheads = path.slice(1, ARROWHEADS + 1).map((tip, i) => {
      const length = computeDistance(path[i], tip);
      const short = interpolatePoint(tip, path[i], (0.3 * em) / length);
      return length > 2.5 * em ? paths.createArrowhead(path[i], short, 0.9 * em) : "";
    });
    const { slope } = scene;
    const positions = Array.from({ length: 61 }, (_, i) => interpolate(interval, i / 60));
    const hasSlope = slope !== undefined;
    const last = scene.path[scene.path.length - 1];
    const tangent = hasSlope && exitIndex < 0 ? this.computeTangent(last, slope) : [];
    axes.draw({
      drops: hasSlope ? path.map((at) => `${paths.createPolyline([at])}V${height}`).join("") : "",
      curve: paths.createPolyline(positions.map((at) => toPixel(this.getPoint(at)))),
      tangent: paths.createPolyline(tangent),
      path: paths.createPolyline(path),
      hops: arrowheads.join(""),
      steps: paths.createDots(path),
      start: path[1] ? paths.createDiamond(path[0], 0.55 * em) : "",
      now: paths.createDots(path.slice(-1)),
    });
    const [x, y] = path[0];
    const left = x < width / 2;
    const at = path[1] && [x + (left ? 0.6 : -0.6) * em, y - em];
    axes.drawCaption("start", at, left ? "start" : "end", axes.element.dataset.first);
    axes.drawCaption("away", exitIndex < 0 ? null : [width / 2, em]);
  }

  /** Of one length on the screen, however steep. @param {Pair} point @param {number} slope */
  computeTangent([at, loss], slope) {
    const { axes, interval } = this;
    const run = interval[1] - interval[0];
    const [from, to] = [axes.toPixel(at, loss), axes.toPixel(at + run, loss + run * slope)];
    const ratio = (0.55 * axes.height) / computeDistance(from, to);
    return [interpolatePoint(from, to, -ratio), interpolatePoint(from, to, ratio)];
  }
}
