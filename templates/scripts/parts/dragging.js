// Moving a mark on a chart, by pointer or by the arrow keys.

import { computeDistance } from "./geometry.js";

/** @import { Axes } from "./axes.js" */
/** @import { Pair } from "./geometry.js" */

/** Moves the dragged mark to a pixel. @typedef {(to: Pair) => void} DragHandler */

const DRAG_THRESHOLD_PX = 3; // A press that moves fewer pixels than this is a tap.
/** @type {Record<string, Pair | undefined>} */
export const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** The pixel that an arrow key leads to, if this is one.
 * @param {Axes} axes @param {KeyboardEvent} event @param {Pair} from @returns {Pair | null} */
export function applyArrowKey(axes, event, [x, y]) {
  const arrow = ARROW_DIRECTIONS[event.key];
  if (!arrow || event.altKey || event.metaKey) return null;
  event.preventDefault();
  return [x + (arrow[0] * axes.width) / 50, y - (arrow[1] * axes.height) / 50];
}

/** Lets a pointer drag whatever `hitTest` finds under it. A touch elsewhere scrolls the page.
 * @param {Axes} axes @param {(at: Pair, isTouch: boolean) => DragHandler | null} hitTest
 * @param {() => void} release */
export function onDrag(axes, hitTest, release) {
  const { element } = axes;
  /** @type {{move: DragHandler, from: Pair, moved: boolean} | null} */
  let drag = null;
  element.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    const from = axes.getPointerPixel(event);
    const move = event.button ? null : hitTest(from, event.pointerType !== "mouse");
    drag = move && { move, from, moved: false };
    if (drag) element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const at = axes.getPointerPixel(event);
    if (!drag) element.style.cursor = hitTest(at, false) ? "grab" : "";
    else if ((drag.moved ||= computeDistance(drag.from, at) > DRAG_THRESHOLD_PX)) drag.move(at);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    if (drag?.moved) release();
    drag = null;
  };
  element.addEventListener("touchstart", (event) => drag && event.preventDefault(), {
    passive: false,
  });
}
