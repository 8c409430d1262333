// The status agrees with what the run does, on unusual data too.

import assert from "node:assert/strict";
import { test } from "node:test";
import { computeStatus } from "../../templates/scripts/lab/status.js";
import { createLab, runToEnd } from "./lab-fixtures.js";

const AREAS = [800, 1100, 1400, 1900, 2300];

function getStatus(lab) {
  const { state, detail } = computeStatus(lab.state);
  return [state, detail];
}

test("house prices are reported as slow to converge only if they are", () => {
  for (const [intercept, detail, finalState] of [
    [0, "invitation", "converged"],
    [90000, "crawls", "stopped"],
  ]) {
    const lab = createLab(AREAS, AREAS.map((area) => 150 * area + intercept), { rate: "1e-7" });
    assert.deepEqual(getStatus(lab), ["ready", detail]);
    runToEnd(lab);
    assert.equal(getStatus(lab)[0], finalState);
  }
});

test("a run above the limit is not called diverging if it converges", () => {
  // The Hessian is diag(4, 2), so the limit is 0.5. The weight starts at its optimum of 0.
  const lab = createLab([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4], { rate: "0.6", step: "1" });
  assert.deepEqual(getStatus(lab), ["training", "converges-unstable"]);
  runToEnd(lab);
  assert.deepEqual(getStatus(lab), ["converged", "arrived-unstable"]);
  lab.update({ start: ["1", "0"] });
  assert.deepEqual(getStatus(lab), ["diverging", "overshoots"]);
});

test("a run exactly on the limit bounces, and does not diverge", () => {
  const lab = createLab([-1, 1], [1, 5], { rate: "1", step: "50" });
  assert.equal(lab.state.iteration.loss, 13);
  assert.deepEqual(getStatus(lab), ["bouncing", "bounces"]);
});

test("a slow divergence at the step limit is not reported as near overflow", () => {
  const lab = createLab([-1, 1], [1, 5], { rate: "1.000001", step: "100000" });
  assert.ok(lab.state.iteration.loss < 20);
  assert.deepEqual(getStatus(lab), ["diverging", "overshoots"]);
});

for (const [xs, ys, meanY] of [[[3], [5], 5], [[3], [0], 0], [[2, 2, 2], [1, 5, 6], 4]]) {
  test(`x = ${xs}, y = ${ys} converges on the mean of y, and claims no unique line`, () => {
    const lab = createLab(xs, ys, { w: "1e6" });
    runToEnd(lab);
    const [w, b] = lab.state.iteration.line;
    assert.ok(Math.abs(w * xs[0] + b - meanY) < 0.01);
    assert.deepEqual(getStatus(lab), ["converged", "arrived-not-unique"]);
  });
}
