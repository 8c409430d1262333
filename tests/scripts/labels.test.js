import assert from "node:assert/strict";
import { test } from "node:test";
import { computeTicks } from "../../templates/scripts/parts/ticks.js";

const getLabels = (span, count, digits) =>
  computeTicks(span, count, digits).map(({ label }) => label.replaceAll("\u00a0", " "));

test("an axis is scientific throughout if the lesson's digits do not reach its largest tick", () => {
  assert.deepEqual(getLabels([0, 1e5], 2, 5), ["0", "5 × 10⁴", "1 × 10⁵"]);
  assert.deepEqual(getLabels([0, 1e5], 2, 6), ["0", "50,000", "100,000"]);
});

test("an axis is scientific throughout if one tick is too small to write out", () => {
  assert.deepEqual(getLabels([-1e-6, 0], 2), ["−1 × 10⁻⁶", "−5 × 10⁻⁷", "0"]);
  assert.deepEqual(getLabels([0, 0.001], 2), ["0", "0.0005", "0.001"]);
});

test("prices are written out, and years are not grouped", () => {
  assert.deepEqual(getLabels([0, 1e8], 2), ["0", "50,000,000", "100,000,000"]);
  assert.deepEqual(getLabels([2000, 2020], 2), ["2000", "2010", "2020"]);
});
