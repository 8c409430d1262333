// Finding the numbers in typeset maths.

import { queryAllIn } from "../parts/dom.js";

const SCRIPT = ":is(msub, msup, msubsup, munder, mover, munderover) > :not(:first-child)";
const NUMBER = /^−?[\d.,]+(×10−?\d+)?$/;

/** The row that holds 1.2 × 10⁵, or a number with only its sign; or else the digits alone.
 * @param {Element} digitsElement */
function findNumberElement(digitsElement) {
  const row = /** @type {Element} */ (digitsElement.parentElement);
  const shape = [...row.children].map(({ localName }) => localName).join(" ");
  const isSingleNumber = /^(mo )?mn( mo msup)?$/.test(shape) && NUMBER.test(row.textContent);
  return row.localName === "mrow" && isSingleNumber ? row : digitsElement;
}

/** In reading order, without subscripts and exponents. @param {Element[]} containers */
export function findNumbers(containers) {
  /** @type {Element[]} */
  const numbers = [];
  for (const digitsElement of containers.flatMap((container) => queryAllIn(container, "mn"))) {
    if (digitsElement.closest(SCRIPT) || numbers.at(-1)?.contains(digitsElement)) continue;
    numbers.push(findNumberElement(digitsElement));
  }
  return /** @type {HTMLElement[]} */ (numbers);
}

/** The sides of an equation, each with the = or ≈ that opens it. @param {Element[]} containers */
export function splitSides(containers) {
  /** @type {Element[][]} */
  const sides = [];
  for (const part of containers.flatMap((container) => queryAllIn(container, "math > *"))) {
    if (part.localName === "mo" && "=≈".includes(part.textContent)) sides.push([]);
    sides.at(-1)?.push(part);
  }
  return sides;
}

/** Those that can be traced, and are not hidden. @param {Element} container */
export const listVisibleNumbers = (container) =>
  queryAllIn(container, "[data-from]").filter((number) => number.getClientRects().length);
