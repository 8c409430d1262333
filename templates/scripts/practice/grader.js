// Grades committed entries, each against the student's own earlier entries. No DOM.
//
// An entry is correct if the correct formula gives it, with rounding to three or more digits. Where
// rounding could give it but so could a wrong calculation, it is neither accepted nor diagnosed.

import { findMistakes } from "./diagnosis.js";
import { parseEntries } from "./entry.js";
import { intersectIntervals, isPoint, mergeIntervals, toPoint } from "./intervals.js";
import { propagate } from "./propagation.js";
import {
  CALCULATOR,
  createMixedPolicy,
  EXACT,
  MIN_DIGITS,
  UNIFORM_POLICIES,
} from "./rounding-policies.js";

/** @import { Entry } from "./entry.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Inputs } from "./propagation.js" */
/** @import { RoundingPolicy } from "./rounding-policies.js" */

/** From best to worst, which decides between two readings of one text. */
const KINDS = /** @type {const} */ ([
  ...["correct", "correct-rounded", "correct-own-rounding"],
  ...["follows", "follows-unconfirmed", "unchanged", "mistake", "unconfirmed"],
  ...["imprecise", "wrong-sign", "close", "wrong", "unreadable", "empty"],
]);
/**
 * @typedef {object} Verdict
 * @property {(typeof KINDS)[number]} kind
 * @property {Entry} [entry]
 * @property {string} [origin] The key of the unaccepted entry that this one follows from.
 * @property {string[]} [mistakes]
 */

/** @param {Verdict} verdict */
export const isCorrect = ({ kind }) => kind.startsWith("correct");

export class Grader {
  /** @type {Map<string, Verdict>} */
  #verdicts = new Map();
  /** @type {Map<string, string>} */
  #texts = new Map();

  /** @param {Problem} problem @param {string[]} fieldKeys The lines that can have an entry. */
  constructor(problem, fieldKeys) {
    this.problem = problem;
    this.fieldKeys = fieldKeys;
  }

  /** @param {string} key */
  getText(key) {
    return this.#texts.get(key) ?? "";
  }

  /** @param {string} key @param {string} text */
  setText(key, text) {
    if (this.getText(key) === text.trim()) return;
    this.#texts.set(key, text.trim());
    const { keys } = this.problem;
    for (const stale of keys.slice(keys.indexOf(key))) this.#verdicts.delete(stale);
  }

  /** @param {string} key @returns {Verdict} */
  getVerdict(key) {
    if (!this.getText(key)) return { kind: "empty" };
    const verdict = this.#verdicts.get(key) ??
      parseEntries(this.getText(key))
        .map((entry) => ({ entry, ...this.#gradeEntry(key, entry) }))
        .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))[0] ?? { kind: "unreadable" };
    this.#verdicts.set(key, verdict);
    return verdict;
  }

  /** @param {string} key @param {Entry} entry @returns {Verdict} */
  #gradeEntry(key, entry) {
    const verdict = this.#classifyEntry(key, entry);
    // A step in the wrong direction, or none at all, would round to the old value too.
    const hidesStep = isCorrect(verdict) && this.problem.isUnchangedParameter(key, entry.value);
    return hidesStep && !this.#isExact(key, entry) ? { kind: "unchanged" } : verdict;
  }

  /** @param {string} key @param {Entry} entry @returns {Verdict} */
  #classifyEntry(key, entry) {
    const { problem } = this;
    const expectedValues = problem.getExpectedValues(key);
    if (entry.matches(expectedValues))
      return { kind: entry.isCoarserThan(problem.printed[key]) ? "correct-rounded" : "correct" };

    const inputs = this.#collectInputs(key);
    const candidates = this.#listCandidates(key, inputs);
    const findCandidate = (/** @type {RoundingPolicy[]} */ policies) =>
      candidates.find(({ inputs }) =>
        policies.some((policy) => entry.matches(propagate(problem, key, inputs, policy))),
      );
    const exactCandidate = findCandidate([EXACT, CALCULATOR]);
    if (exactCandidate) return exactCandidate.verdict;

    // The rounding that earlier entries show outweighs a mistake that gives the same number.
    const roundedEntries = this.#listRoundedEntries(key);
    const isShown = (/** @type {RoundingPolicy} */ policy) =>
      roundedEntries.every((shown) => shown.matches(policy.roundLine([toPoint(shown.value)])));
    const shownCandidate = findCandidate(UNIFORM_POLICIES.filter(isShown));
    if (shownCandidate && roundedEntries.length) return shownCandidate.verdict;
    const digitCounts = roundedEntries.map((shown) => Math.max(shown.typedDigits, MIN_DIGITS));
    const shownDigits = digitCounts.length ? Math.min(...digitCounts) : undefined;
    const matches = findMistakes(problem, key, entry, inputs, shownDigits);
    const isAmbiguous = matches.some((match) => match.isExact && match.isDistinct);
    if (shownCandidate && !isAmbiguous) return shownCandidate.verdict;

    // Any other rounding is accepted only if no mistake matches.
    const ownValues = mergeIntervals([...this.#computeOwnValues(key), ...expectedValues]);
    const isClose = entry.isWithinOnePercent(ownValues);
    const coarserCandidate = findCandidate(UNIFORM_POLICIES.filter((policy) => !isShown(policy)));
    if (coarserCandidate && isClose && !matches.length) return coarserCandidate.verdict;
    let isReachable = Boolean(shownCandidate ?? coarserCandidate);
    const mixedPolicy = createMixedPolicy(shownDigits ?? MIN_DIGITS);
    for (const { inputs, verdict, skipsFields } of candidates) {
      const reachable = propagate(problem, key, this.#widenInputs(key, inputs), mixedPolicy);
      if (!entry.matches(reachable)) continue;
      isReachable = true;
      // Over several lines, or in a sum that cancels, mixed rounding reaches almost any value.
      const isSpecific = isClose || entry.matches(reachable.filter(isPoint));
      if (isSpecific && !skipsFields && !matches.length) return verdict;
    }

    if (entry.matchesAsTyped(ownValues)) return { kind: "imprecise" };
    if (isReachable) return { kind: "unconfirmed" };
    const mistakes = new Set(matches.filter((match) => match.isDistinct).map((match) => match.key));
    if (mistakes.size) return { kind: "mistake", mistakes: [...mistakes] };
    if (entry.negate().matches(ownValues)) return { kind: "wrong-sign" };
    if (!isClose) return { kind: "wrong" };
    return { kind: entry.matches(this.#computeAllowedValues(key)) ? "unconfirmed" : "close" };
  }

  /** What any rounding that the page allows can give. It is too wide to accept, but an entry in it
   * must not be called wrong. @param {string} key */
  #computeAllowedValues(key) {
    const inputs = this.#widenInputs(key, this.#collectInputs(key));
    for (const [line, { entry, values }] of inputs)
      if (!this.#isExact(line, entry))
        inputs.set(line, { entry, values: mergeIntervals([...values, entry.interval]) });
    return propagate(this.problem, key, inputs, createMixedPolicy(MIN_DIGITS));
  }

  /** The entries before line `key`, as typed. @param {string} key @returns {Inputs} */
  #collectInputs(key) {
    return new Map(
      this.problem.listEarlierKeys(key).flatMap((line) => {
        const { entry } = this.getVerdict(line);
        return entry ? [[line, { entry, values: [toPoint(entry.value)] }]] : [];
      }),
    );
  }

  /** The inputs that a correct formula may have used, each with the verdict that it earns: the
   * accepted entries alone, and then all entries. @param {string} key @param {Inputs} allInputs */
  #listCandidates(key, allInputs) {
    const listDirectKeys = (/** @type {Inputs} */ inputs) =>
      this.problem.listDependencies(key, (line) => inputs.has(line));
    /** @param {Inputs} inputs @param {Verdict} verdict */
    const createCandidate = (inputs, verdict) => ({
      inputs,
      verdict,
      skipsFields: listDirectKeys(inputs).some(
        (line) => !inputs.has(line) && this.fieldKeys.includes(line),
      ),
    });
    const isAccepted = (/** @type {string} */ line) => isCorrect(this.getVerdict(line));
    const acceptedInputs = new Map([...allInputs].filter(([line]) => isAccepted(line)));
    const accepted = createCandidate(acceptedInputs, { kind: "correct-own-rounding" });

    const origins = listDirectKeys(allInputs)
      .filter((line) => allInputs.has(line) && !isAccepted(line))
      .map((line) => this.getVerdict(line).origin ?? line);
    const origin = this.problem.keys.find((line) => origins.includes(line));
    if (!origin) return [accepted];
    const isUnconfirmed = ["unconfirmed", "imprecise"].includes(this.getVerdict(origin).kind);
    const kind = isUnconfirmed ? "follows-unconfirmed" : "follows";
    return [accepted, createCandidate(allInputs, { kind, origin })];
  }

  /** The entries among the dependencies of `key` that show how the student rounds.
   * @param {string} key */
  #listRoundedEntries(key) {
    return this.problem.listDependencies(key).flatMap((line) => {
      const verdict = this.getVerdict(line);
      const { entry } = verdict;
      if (!entry || !(isCorrect(verdict) || verdict.origin)) return [];
      return this.#isExact(line, entry) ? [] : [entry];
    });
  }

  /** @param {string} key @param {Entry} entry */
  #isExact(key, entry) {
    return intersectIntervals(this.#computeOwnValues(key), toPoint(entry.value)).length > 0;
  }

  /** @param {string} key */
  #computeOwnValues(key) {
    return propagate(this.problem, key, this.#collectInputs(key), EXACT);
  }

  /** Adds to each entry that `key` uses its unrounded value and, if it is accepted, the expected
   * value that its verdict shows. @param {string} key @param {Inputs} inputs @returns {Inputs} */
  #widenInputs(key, inputs) {
    const directKeys = this.problem.listDependencies(key, (line) => inputs.has(line));
    const directInputs = [...inputs].filter(([line]) => directKeys.includes(line));
    return new Map(
      directInputs.map(([line, { entry, values }]) => {
        const unrounded = intersectIntervals(this.#computeOwnValues(line), entry.interval);
        const isAccepted = isCorrect(this.getVerdict(line));
        const widened = mergeIntervals([
          ...values,
          ...(unrounded.length ? unrounded : [entry.interval]),
          ...(isAccepted ? this.problem.getExpectedValues(line) : []),
        ]);
        return [line, { entry, values: widened }];
      }),
    );
  }
}
