// Choosing a number by finger, mouse or keyboard. A block of numbers is one stop for the Tab key.

import { createButton } from "../parts/dom.js";
import { listVisibleNumbers } from "./numbers.js";

/** @import { Step } from "./step.js" */

const HIT_RADIUS_PX = 18; // A single digit is far smaller than a fingertip.
const KEYBOARD_HELP_ID = "sw-trace-keys"; // The id of the message that explains the keyboard.

/** How far a point is from an element.
 * @param {Element} number @param {number} x @param {number} y */
function computeDistanceTo(number, x, y) {
  const { left, right, top, bottom } = number.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @param {HTMLElement[]} numbers @param {number} x @param {number} y */
const findNearest = (numbers, x, y) =>
  [...numbers]
    .sort((one, other) => computeDistanceTo(one, x, y) - computeDistanceTo(other, x, y))
    .at(0);

/** Where a key leads, if it is one that moves.
 * @param {string} key @param {HTMLElement} from @param {HTMLElement[]} numbers */
function findKeyTarget(key, from, numbers) {
  const { left, right, top, bottom } = from.getBoundingClientRect();
  const index = numbers.indexOf(from);
  const above = numbers.filter((number) => number.getBoundingClientRect().bottom <= top);
  const below = numbers.filter((number) => number.getBoundingClientRect().top >= bottom);
  return {
    ArrowLeft: numbers[index - 1] ?? from,
    ArrowRight: numbers[index + 1] ?? from,
    ArrowUp: findNearest(above, (left + right) / 2, top) ?? from,
    ArrowDown: findNearest(below, (left + right) / 2, bottom) ?? from,
    Home: numbers[0],
    End: numbers.at(-1),
  }[key];
}

export class NumberSelector {
  /** @param {HTMLElement} block
   * @param {Step} step @param {(number: HTMLElement) => void} onSelect */
  constructor(block, step, onSelect) {
    this.block = block;
    this.step = step;
    /** @type {HTMLElement | undefined} */
    this.current = undefined;
    // Maths may not hold a control, so an invisible button takes the focus on a number's behalf.
    const tabStop = (this.tabStop = createButton("sw-stop", ""));
    tabStop.setAttribute("aria-haspopup", "dialog");
    tabStop.setAttribute("aria-describedby", KEYBOARD_HELP_ID);
    block.prepend(tabStop);
    tabStop.onclick = () => this.current && onSelect(this.current);
    tabStop.onkeydown = (event) => {
      const next =
        this.current && findKeyTarget(event.key, this.current, listVisibleNumbers(block));
      if (!next || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.focus(next);
    };
    tabStop.onkeyup = ({ key }) => {
      if (key === "Tab" && this.current) this.focus(this.current); // Brings it into view.
    };
    block.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      if (!(target instanceof Element) || target.closest("a, button, summary")) return;
      if (getSelection()?.isCollapsed === false) return; // The reader is copying it.
      const numbers = listVisibleNumbers(block);
      const near = numbers.filter((number) => computeDistanceTo(number, x, y) < HIT_RADIUS_PX);
      const number = numbers.find((one) => one.contains(target)) ?? findNearest(near, x, y);
      if (!number) return;
      this.focus(number);
      onSelect(number);
    });
  }

  /** @param {HTMLElement | undefined} number */
  setCurrent(number) {
    const { block, step, tabStop } = this;
    for (const old of block.querySelectorAll(".sw-current")) old.classList.remove("sw-current");
    this.current = number;
    tabStop.hidden = !number;
    if (!number) return;
    number.classList.add("sw-current");
    const name = step.getLabel(number.dataset.from ?? "");
    tabStop.setAttribute("aria-label", step.catalog.formatText("trace", { name }));
  }

  /** @param {HTMLElement} number */
  focus(number) {
    this.setCurrent(number);
    this.tabStop.focus({ preventScroll: true });
    number.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Keeps the stop on a number that is shown. */
  refresh() {
    const numbers = listVisibleNumbers(this.block);
    this.setCurrent(numbers.find((number) => number === this.current) ?? numbers[0]);
  }
}
