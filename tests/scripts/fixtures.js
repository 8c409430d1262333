// Data from the generator, and helpers that the tests share.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

/** Calls the function `name` of fixtures.py with each of `settingsList`, in one process. */
export function loadFixtures(name, settingsList = [{}]) {
  const output = execFileSync(join(ROOT, ".venv/bin/python"), ["-m", "scripts.fixtures"], {
    input: JSON.stringify(settingsList.map((settings) => [name, settings])),
    env: { ...process.env, PYTHONPATH: [ROOT, join(ROOT, "tests")].join(delimiter) },
    maxBuffer: Infinity,
  });
  return JSON.parse(output);
}

/** A seeded generator, by the Park-Miller recurrence. */
export function createRandom(seed) {
  let state = (seed + 1) * 1_000_003;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const integer = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { next, integer, choice: (items) => items[integer(0, items.length - 1)] };
}

/** Compares numbers, or nested arrays of them. Either tolerance suffices. */
export function assertClose(actual, expected, relative = 1e-6, absolute = 1e-12) {
  const [actuals, expecteds] = [actual, expected].map((value) => [value].flat(Infinity));
  assert.equal(actuals.length, expecteds.length);
  expecteds.forEach((value, i) => {
    const tolerance = Math.max(relative * Math.abs(value), absolute);
    assert.ok(Math.abs(actuals[i] - value) <= tolerance, `[${i}]: ${actuals[i]} is not ${value}`);
  });
}
