// SVG paths through pixels. No DOM.

import { clamp } from "./geometry.js";

/** @import { Pair } from "./geometry.js" */

const MAX_COORDINATE = 1e5; // Well off any chart, and well within what SVG can draw.

/** @param {number} pixel */
export const roundPixel = (pixel) =>
  Math.round(10 * clamp(pixel, -MAX_COORDINATE, MAX_COORDINATE)) / 10;

/** Scales a distant point to within MAX_COORDINATE, keeping its direction. @param {Pair} pixel */
function formatPoint([x, y]) {
  const shrink = Math.min(1, MAX_COORDINATE / Math.max(Math.abs(x), Math.abs(y)));
  return `${roundPixel(x * shrink)} ${roundPixel(y * shrink)}`;
}

/** @param {Pair[]} pixels */
export const createPolyline = (pixels) =>
  pixels.map((at, i) => (i ? "L" : "M") + formatPoint(at)).join("");
/** Round dots, as wide as the path's stroke. @param {Pair[]} pixels */
export const createDots = (pixels) => pixels.map((at) => `M${formatPoint(at)}h0`).join("");
/** @type {(pixel: Pair, r: number) => string} */
export const createDiamond = ([x, y], r) =>
  `M${formatPoint([x - r, y])}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
/** @type {(pixel: Pair, r: number) => string} */
export const createCross = ([x, y], r) =>
  `M${formatPoint([x - r, y - r])}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;

/** A head at `tip`, pointing away from `from`.
 * @type {(from: Pair, tip: Pair, r: number) => string} */
export function createArrowhead(from, tip, r) {
  const angle = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
  /** @type {(angleOffset: number) => Pair} */
  const getCorner = (angleOffset) => [
    tip[0] - r * Math.cos(angle + angleOffset),
    tip[1] - r * Math.sin(angle + angleOffset),
  ];
  return `${createPolyline([getCorner(0.45), tip, getCorner(-0.45)])}z`;
}
