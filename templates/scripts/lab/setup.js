// The serializable settings that links, the undo stack and the session store. No DOM.

/** @import { DecimalMark } from "../numbers/parsing.js" */

/**
 * All that decides what the lab shows. Numbers are text, as typed.
 * @typedef {object} Setup
 * @property {string[][]} rows
 * @property {DecimalMark} mark The decimal mark of `rows`.
 * @property {string[]} names Of x and y.
 * @property {string[] | null} scaling The mean and sd.
 * @property {string} loss
 * @property {string | null} ridge Null if there is no penalty, and no input for one.
 * @property {number} batch How many rows a step uses, or 0 for all.
 * @property {string} optimizer
 * @property {string} beta
 * @property {string} rate
 * @property {string[]} start The initial value of each of the program's parameters.
 * @property {number} step
 * @property {string} errors
 * @property {string} axis
 * @property {string} best
 * @property {string} challenge Its name, or none.
 */

/** @type {(a: Setup, b: Setup) => boolean} */
export const isSameSetup = (a, b) =>
  /** @type {(keyof Setup)[]} */ (Object.keys(a)).every(
    (key) => a[key] === b[key] || JSON.stringify(a[key]) === JSON.stringify(b[key]),
  );
