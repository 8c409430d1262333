// Rounding and number formats.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDecimal, roundToSignificant } from "../../templates/scripts/numbers/decimal.js";
import * as formats from "../../templates/scripts/numbers/formats.js";
import { divide, fromInteger } from "../../templates/scripts/numbers/fraction.js";
import { createRandom, loadFixtures } from "./fixtures.js";

const roundQuotient = ([a, b, digits]) =>
  roundToSignificant(divide(fromInteger(a), fromInteger(b)), digits);
const withPlainSpaces = (text) => text.replaceAll("\u00a0", " ");

test("it rounds as Python's decimal module does, and prints as the generator does", () => {
  const random = createRandom(0);
  const cases = [125, -125, 995, 9949, 9950, -99999, 0].map((numerator) => [numerator, 1000, 2]);
  for (let i = 0; i < 330; i++) {
    const denominator = random.integer(1, 10 ** random.integer(1, 15));
    cases.push([random.integer(-1e9, 1e9), denominator, 2 + (i % 11)]);
  }
  loadFixtures("get_quotients", [{ cases }])[0].forEach(([value, text], i) => {
    assert.equal(Number(formats.formatForInput(roundQuotient(cases[i]))), Number(value));
    assert.equal(formats.formatDecimal(roundQuotient(cases[i])), text);
  });
});

test("a long integer part is grouped, and many zeros become a power of ten", () => {
  for (const [text, expected] of [
    ["2024", "2024"],
    ["-20000.50", "−20,000.5"],
    ["1e6", "1,000,000"],
    ["1.6e9", "1.6 × 10⁹"],
    ["0.000001", "0.000001"],
    ["-1.5e-7", "−1.5 × 10⁻⁷"],
  ])
    assert.equal(withPlainSpaces(formats.formatDecimal(parseDecimal(text))), expected);
});

test("a readout has three decimals, unless it is very small or very large", () => {
  const values = [0, -0, 57, -0.0123, 0.00123456, 12345.678, 1.23456e9];
  const expected = ["0.000", "0.000", "57.000", "−0.012", "0.001235", "12,346", "1.235 × 10⁹"];
  assert.deepEqual(values.map(formats.formatReadout).map(withPlainSpaces), expected);
});

test("a limit is rounded down", () => {
  assert.deepEqual([0.0845299, 1.9, 0.99999].map(formats.formatLimit), ["0.08452", "1.9", "0.9999"]);
});

test("a line has = only if nothing is rounded", () => {
  const lines = [[2, -1], [1 / 3, 123456.7]].map((line) => formats.formatLine(line, "x"));
  assert.deepEqual(lines.map(withPlainSpaces), ["ŷ = 2x − 1", "ŷ ≈ 0.33333x + 123,457"]);
});
