// A program's optimizer, in floats. All that the lab knows of it comes from the program. No DOM.

import { compileFormulas, listInputKeys } from "../steps/evaluate.js";
import { collectTrees } from "../steps/program.js";

/** @import { Program } from "../steps/program.js" */

/** Takes the parameters followed by the optimizer's state, and returns their new values.
 * @typedef {(iterate: number[], gradient: number[]) => number[]} Update */

const FIXED_POINT_ITERATIONS = 64; // Each at least halves the error.

export class Optimizer {
  /** @param {Program} program @param {number} beta The memory of its state, or 0 if it has none. */
  constructor(program, beta) {
    this.program = program;
    this.beta = beta;
    this.trees = collectTrees(program);
    /** Of an iterate. */
    this.keys = [...program.parameters, ...Object.keys(program.state)];
    this.initialState = Object.values(program.state).map(Number);
    /** Whether it moves by about its rate, whatever the gradient. Otherwise, its step is linear. */
    this.isAdaptive = program.isAdaptive;
    this.hasState = this.initialState.length > 0;
    this.hasMomentum = this.hasState && !this.isAdaptive;
    /** Whether a state variable, such as the step number, depends only on itself. */
    this.hasCounter = this.keys.some((key) =>
      listInputKeys(this.trees[`new.${key}`]).every((input) => input === key),
    );
  }

  /** @param {number} rate @returns {Update} */
  compileUpdate(rate) {
    const { program, keys, beta } = this;
    const defaults = Object.entries(program.settings).map(([key, text]) => [key, Number(text)]);
    return compileFormulas(
      this.trees,
      { ...Object.fromEntries(defaults), rate, beta },
      [...keys, ...program.parameters.map((key) => `grad.${key}`)],
      keys.map((key) => `new.${key}`),
    );
  }

  /** The stability limit of a linear step, as a multiple of plain descent's. At the limit, the
   * gradient and the state change sign at each step. So this finds the state that a gradient of 1
   * negates, and measures the step from it. */
  computeStabilityFactor() {
    const update = this.compileUpdate(1);
    const [zeros, ones] = [0, 1].map((value) => this.program.parameters.map(() => value));
    let state = this.initialState;
    for (let count = 0; count < FIXED_POINT_ITERATIONS; count++) {
      const nextState = update([...zeros, ...state], ones).slice(zeros.length);
      state = state.map((value, i) => (value - nextState[i]) / 2);
    }
    return -1 / update([...zeros, ...state], ones)[0];
  }
}
