// Finds the listed mistakes that reproduce an entry from the student's earlier entries. No DOM.

import { propagate } from "./propagation.js";
import {
  CALCULATOR,
  createDecimalPolicies,
  createSignificantDigitPolicies,
  EXACT,
  MIN_DIGITS,
} from "./rounding-policies.js";

/** @import { Entry } from "./entry.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Inputs } from "./propagation.js" */

const MIN_UNITS_PER_VARIANT = 2;

/**
 * @typedef {object} Match
 * @property {string} key The mistake's.
 * @property {boolean} isExact Whether it gives the entry with no intermediate rounding.
 * @property {boolean} isDistinct Whether the entry is too far from the correct value to be chance.
 */

/** An entry in `inputs` hides any mistake before it, so a mistake is found only at the line
 * where it was made, or at the first entry that it changes.
 * @param {Problem} problem @param {string} key @param {Entry} entry @param {Inputs} inputs
 * @param {number} [shownDigits] The precision of the student's earlier rounding, if any.
 * @returns {Match[]} */
export function findMistakes(problem, key, entry, inputs, shownDigits) {
  const dependencies = problem.listDependencies(key, (line) => inputs.has(line));
  const computedKeys = [key, ...dependencies.filter((line) => !inputs.has(line))];
  const correctValues = propagate(problem, key, inputs, EXACT);
  // Only the rounding that the student shows: each further policy invites a chance match.
  const policies = [
    EXACT,
    CALCULATOR,
    ...createSignificantDigitPolicies(shownDigits ?? Math.max(entry.typedDigits, MIN_DIGITS)),
    ...(entry.reading.exponent < -1 ? createDecimalPolicies(-entry.reading.exponent) : []),
  ];
  return problem.mistakes.flatMap(({ key: mistakeKey, lines }) => {
    if (!computedKeys.some((line) => lines.has(line))) return [];
    const exactValues = propagate(problem, key, inputs, EXACT, lines);
    if (!entry.isCloserTo(exactValues, correctValues)) return [];
    if (!policies.some((policy) => entry.matches(propagate(problem, key, inputs, policy, lines))))
      return [];
    // Each variant, such as each row that can be dropped, is one more chance to match a typo.
    const variantCount = problem.mistakes.filter((other) => other.key === mistakeKey).length;
    const isDistinct = !entry.isWithinUnits(correctValues, MIN_UNITS_PER_VARIANT * variantCount);
    return [{ key: mistakeKey, isExact: entry.matches(exactValues), isDistinct }];
  });
}
