// Points, a line and its errors. Given handlers, the points and the line can be dragged.

import { Chart } from "./chart.js";
import { ARROW_DIRECTIONS, applyArrowKey, onDrag } from "./dragging.js";
import {
  clamp,
  computeDistance,
  computePaddedInterval,
  getLength,
  interpolate,
  interpolatePoint,
} from "./geometry.js";
import * as paths from "./paths.js";

/** @import { DragHandler } from "./dragging.js" */
/** @import { Pair, Interval } from "./geometry.js" */

/** A line, as its height at each x. @typedef {(x: number) => number} Predictor */
/**
 * @typedef {object} Scene
 * @property {number[]} xs
 * @property {number[]} ys
 * @property {Interval} [batch] The points to ring, as `slice` takes them.
 * @property {{x: Interval, y: Interval}} domain
 * @property {Predictor} line
 * @property {Predictor | null} [previous]
 * @property {Predictor | null} [best]
 * @property {Predictor[]} [trail] Earlier lines, drawn faintly.
 * @property {string} errors "segments", "squares" or "off".
 * @property {number} [residualCount] How many of the points show their errors, if not all.
 * @property {boolean} [avoidsOverlap] Whether a square that others would mostly hide shows only its
 * side.
 */
/**
 * @typedef {object} Handlers What to do when the reader moves something.
 * @property {(through: Pair, slope: number | null) => void} [line] A null slope is unchanged.
 * @property {(index: number, typed: (string | null)[]) => void} [point] Its new x and y.
 * @property {(index: number) => void} [choose] The keyboard has picked this point.
 * @property {() => void} [release]
 */

const HANDLE_POSITIONS = [0.05, 0.95]; // The handles' default positions, as fractions of the width.
const DENSE_POINT_COUNT = 40;

/** @type {(one: Interval, other: Interval) => number} */
const computeOverlap = (one, other) => Math.min(one[1], other[1]) - Math.max(one[0], other[0]);

/** The data, and a line too unless that would compress the data.
 * @param {number[]} xs @param {number[]} ys @param {Predictor} line */
export function computePlotDomain(xs, ys, line) {
  const x = computePaddedInterval(xs);
  const dataOnly = computePaddedInterval(ys);
  const withLine = computePaddedInterval([
    ...ys,
    ...HANDLE_POSITIONS.map((ratio) => line(interpolate(x, ratio))),
  ]);
  return { x, y: getLength(withLine) < 4 * getLength(dataOnly) ? withLine : dataOnly };
}

/** @extends {Chart<Scene>} */
export class LinePlot extends Chart {
  /** @param {HTMLElement} element Its data-above, data-below and data-best are the chart's labels.
   * @param {Handlers} handlers */
  constructor(element, handlers = {}) {
    super(element);
    this.handlers = handlers;
    /** @type {Pair[]} */
    this.points = [];
    /** @type {Pair[]} */
    this.handles = [];
    /** @type {number[] | null} Where the handles stay, across the chart, while one is held. */
    this.dragXs = null;
    this.selectedIndex = 0;
    onDrag(
      this.axes,
      (at, isTouch) => this.hitTest(at, isTouch),
      () => {
        this.dragXs = null;
        handlers.release?.();
        this.draw();
      },
    );
    element.onkeydown = (event) => this.handleKeydown(event);
  }

  /** The segment of a line that lies on the chart, short of its edges by `inset`.
   * @param {Predictor} line @returns {Pair[]} Its two ends, or none. */
  clipLine(line, inset = 0, ratios = [0, 1]) {
    const { axes } = this;
    const [a, b] = ratios
      .map((ratio) => interpolate(axes.domain.x, ratio))
      .map((x) => axes.toPixel(x, line(x)));
    const [top, bottom] = [inset, axes.height - inset];
    if (Math.max(a[1], b[1]) < top || Math.min(a[1], b[1]) > bottom) return [];
    return [a, b].map(([x, y]) => {
      const clampedY = clamp(y, top, bottom);
      return [
        clampedY === y ? x : interpolate([a[0], b[0]], (clampedY - a[1]) / (b[1] - a[1])),
        clampedY,
      ];
    });
  }

  /** On the visible segment, or else at the edge, so that they can always be dragged.
   * @param {Predictor} line @returns {Pair[]} */
  computeHandlePositions(line) {
    const { axes } = this;
    const ends = this.dragXs ? [] : this.clipLine(line, axes.em, HANDLE_POSITIONS);
    if (ends.length && ends[1][0] - ends[0][0] > 2 * axes.em) return ends;
    return (this.dragXs ?? HANDLE_POSITIONS.map((ratio) => ratio * axes.width)).map((pixelX) => {
      const [, y] = axes.toPixel(0, line(interpolate(axes.domain.x, pixelX / axes.width)));
      const inset = this.dragXs ? 0 : axes.em;
      return [pixelX, clamp(y, inset, axes.height - inset)];
    });
  }

  /** @param {Scene} scene */
  paint(scene) {
    const { axes } = this;
    const { xs, ys, domain, line, previous, best, trail = [] } = scene;
    axes.setDomain(domain.x, domain.y);
    axes.element.classList.toggle("sw-crowd", xs.length > DENSE_POINT_COUNT);
    this.points = xs.map((x, i) => axes.toPixel(x, ys[i]));
    this.handles = this.handlers.line ? this.computeHandlePositions(line) : [];
    this.selectedIndex = Math.min(this.selectedIndex, xs.length - 1);
    const [segment, bestSegment] = [line, best].map((predictor) =>
      predictor ? this.clipLine(predictor, -9) : [],
    );
    const covered = bestSegment.every(
      (end, i) => segment[i] && computeDistance(end, segment[i]) < axes.em / 2,
    );
    this.labelBest(best && !covered ? this.clipLine(best, 2.5 * axes.em, [0.15, 0.85]) : []);
    axes.draw({
      errors: scene.errors === "off" ? "" : this.createResidualPaths(scene).join(""),
      trail: trail.map((predictor) => paths.createPolyline(this.clipLine(predictor, -9))).join(""),
      previous: previous ? paths.createPolyline(this.clipLine(previous, -9)) : "",
      best: paths.createPolyline(bestSegment),
      line: paths.createPolyline(segment),
      batch: scene.batch ? paths.createDots(this.points.slice(...scene.batch)) : "",
      points: paths.createDots(this.points),
      chosen: paths.createDots([this.points[this.selectedIndex]]),
      handles: this.handles.map((at) => paths.createDiamond(at, 0.7 * axes.em)).join(""),
    });
    this.drawOffscreenArrow(segment.length ? null : line(domain.x[0]) > domain.y[1]);
  }

  /** @param {Scene} scene */
  createResidualPaths({ xs, line, errors, residualCount, avoidsOverlap }) {
    const { axes } = this;
    const maxDistance = 2 * (axes.width + axes.height);
    /** @type {Interval[]} */
    const occupied = [];
    return this.points.slice(0, residualCount).map(([x, y], i) => {
      const [, lineY] = axes.toPixel(0, line(xs[i]));
      const rise = paths.roundPixel(clamp(lineY - y, -maxDistance, maxDistance));
      const side = Math.abs(rise);
      const left = x + side < axes.width ? x : x - side;
      const covered = occupied.some(
        (interval) => computeOverlap(interval, [left, left + side]) > side / 2,
      );
      if (errors !== "squares" || (avoidsOverlap && covered))
        return `${paths.createPolyline([[x, y]])}v${rise}`;
      occupied.push([left, left + side]);
      // All wind one way, so that overlaps stay filled.
      const corner = paths.createPolyline([[left, Math.min(y, y + rise)]]);
      return `${corner}h${side}v${side}h${-side}z`;
    });
  }

  /** Beside the best line, wherever is furthest from the points. @param {Pair[]} ends */
  labelBest([from, to]) {
    const { em } = this.axes;
    const candidates = (to ? [1, 0.75, 0.5, 0.25, 0] : []).flatMap((ratio) => {
      const [x, y] = interpolatePoint(from, to, ratio);
      const offset =
        0.9 * em + Math.min(em, 2 * em * Math.abs((to[1] - from[1]) / (to[0] - from[0] || 1)));
      return [y - offset, y + offset].map((labelY) => [x, labelY]);
    });
    /** A word is wider than it is tall. @param {number[]} position */
    const computeClearance = ([x, y]) =>
      Math.min(1.5 * em, ...this.points.map((at) => Math.hypot((at[0] - x) / 2, at[1] - y)));
    const clearances = candidates.map(computeClearance);
    const at = candidates[clearances.indexOf(Math.max(...clearances))];
    this.axes.drawCaption("best", at);
  }

  /** @param {boolean | null} above Which way the line has gone, if it has. */
  drawOffscreenArrow(above) {
    const { axes } = this;
    const { em, width, height } = axes;
    const [edge, inwards] = above ? [0, em] : [height, -em];
    /** @type {Pair} */
    const at = [width / 2, edge + 2 * inwards];
    const text = axes.element.dataset[above ? "above" : "below"];
    axes.draw({
      away: above === null ? "" : paths.createArrowhead(at, [width / 2, edge + inwards / 4], em),
    });
    axes.drawCaption("away", above === null ? null : at, "middle", text);
  }

  /** @param {Pair} from @param {boolean} isTouch @returns {DragHandler | null} */
  hitTest(from, isTouch) {
    const { axes, handlers, scene, points, handles } = this;
    if (!scene) return null;
    const maxDistance = (isTouch ? 2 : 1) * axes.em;
    const [toPoints, toHandles] = [points, handles].map((all) =>
      all.map((at) => computeDistance(at, from)),
    );
    const [point, handle] = [Math.min(...toPoints), Math.min(...toHandles)];
    const [a, b] = handlers.line ? this.clipLine(scene.line) : [];
    const area = a && (b[0] - a[0]) * (from[1] - a[1]) - (b[1] - a[1]) * (from[0] - a[0]);
    const line = a ? Math.abs(area) / computeDistance(a, b) : Infinity;

    // In dense data a point is always near, so the line has priority and touch selects no point.
    const isDense = points.length > DENSE_POINT_COUNT;
    const onPoint = isDense
      ? !isTouch && point <= maxDistance / 2 && Math.min(line, handle) > maxDistance
      : point <= Math.min(maxDistance, line + 0.6 * axes.em, handle);
    if (handlers.point && onPoint) {
      const index = toPoints.indexOf(point);
      const [x, y] = points[index];
      return (to) =>
        handlers.point?.(index, axes.formatValuesAt([x + to[0] - from[0], y + to[1] - from[1]]));
    }
    if (handle <= 1.2 * maxDistance) {
      const [dragged, pivot] = toHandles[0] === handle ? handles : [handles[1], handles[0]];
      const [x, y] = axes.toDataPoint(pivot);
      return (to) => {
        this.dragXs = handles.map(([pixelX]) => pixelX);
        const [heldX, heldY] = axes.toDataPoint([dragged[0], dragged[1] + to[1] - from[1]]);
        handlers.line?.([x, y], (heldY - y) / (heldX - x));
      };
    }
    if (line > maxDistance) return null;
    const [x, y] = axes.toDataPoint(from);
    const level = scene.line(x);
    return (to) => handlers.line?.([x, level + axes.toDataPoint(to)[1] - y], null);
  }

  /** Enter picks a point, and the arrow keys move it. @param {KeyboardEvent} event */
  handleKeydown(event) {
    const { axes, handlers, points } = this;
    const to = handlers.point && applyArrowKey(axes, event, points[this.selectedIndex]);
    if (to) {
      const moved = axes
        .formatValuesAt(to)
        .map((text, axis) => (ARROW_DIRECTIONS[event.key]?.[axis] ? text : null));
      handlers.point?.(this.selectedIndex, moved);
    } else if (event.key === "Enter") {
      this.selectedIndex =
        (this.selectedIndex + (event.shiftKey ? points.length - 1 : 1)) % points.length;
      this.draw();
    } else return;
    handlers.choose?.(this.selectedIndex);
  }
}
