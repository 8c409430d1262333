// The ways in which students round intermediate results. No DOM.

import { mergeIntervals, roundIntervals } from "./intervals.js";

/** @import { GetExponents, IntervalSet } from "./intervals.js" */

/** @typedef {(values: IntervalSet) => IntervalSet} Round */
/**
 * @typedef {object} RoundingPolicy
 * @property {Round} roundLine For a line that has no entry.
 * @property {Round} roundPart For a subexpression, such as 2/n.
 * @property {Round} roundGiven For a given that is itself a result, such as a subtotal.
 * @property {Round} roundEntry For an entry, when a later line uses it.
 * @property {boolean} [usesCalculatorValues] Whether later lines use an entry's unrounded value.
 */

export const MIN_DIGITS = 3;
const MAX_DIGITS = 12;

/** @type {Round} */
const identity = (values) => values;

/** @param {Round} round @returns {RoundingPolicy} */
const roundEverything = (round) => ({
  roundLine: round,
  roundPart: round,
  roundGiven: round,
  roundEntry: round,
});

export const EXACT = roundEverything(identity);
/** @type {RoundingPolicy} */
export const CALCULATOR = { ...EXACT, usesCalculatorValues: true };

/** Policies that round every line by one rule. @param {GetExponents} getExponents */
function createUniformPolicies(getExponents) {
  /** @type {Round} */
  const round = (values) => mergeIntervals(roundIntervals(values, getExponents));
  const choices = [identity, round];
  const policies = choices.flatMap((roundPart) =>
    choices.map((roundGiven) => ({ ...EXACT, roundLine: round, roundPart, roundGiven })),
  );
  return [...policies, roundEverything(round)];
}

/** @param {number} digits */
export const createSignificantDigitPolicies = (digits) =>
  createUniformPolicies((leading) => [leading - digits + 1]);

/** A small value still keeps MIN_DIGITS significant digits. @param {number} decimals */
export const createDecimalPolicies = (decimals) =>
  createUniformPolicies((leading) => [Math.min(-decimals, leading - MIN_DIGITS + 1)]);

export const UNIFORM_POLICIES = [
  ...[3, 4, 5, 6].flatMap(createSignificantDigitPolicies),
  ...[2, 3, 4].flatMap(createDecimalPolicies),
];

/** Rounds each result independently, to `minDigits` significant digits or more, or not at all.
 * @param {number} minDigits */
export function createMixedPolicy(minDigits) {
  const length = Math.max(MAX_DIGITS - minDigits + 1, 0);
  /** @type {GetExponents} */
  const getExponents = (leading) => Array.from({ length }, (_, i) => leading - minDigits - i + 1);
  return roundEverything((values) =>
    mergeIntervals([...values, ...roundIntervals(values, getExponents)]),
  );
}
