// The number parser that every page's script shares.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readCell, parseCandidates } from "../../templates/scripts/numbers/parsing.js";

// Each candidate is its coefficient, its exponent and its count of significant digits.
for (const [text, ...expected] of [
  ["2.50", [250n, -2, 3]],
  ["12300", [123n, 2, 5]],
  [" − 0,05 ", [-5n, -2, 1]],
  [".5", [5n, -1, 1]],
  ["1,234", [1234n, 0, 4], [1234n, -3, 4]],
  ["1.234", [1234n, -3, 4]],
  ["1,234.5", [12345n, -1, 5]],
  ["1.234,5", [12345n, -1, 5]],
  ["1\u202f234'567.123 4", [12345671234n, -4, 11]],
  ["1,23,456", [123456n, 0, 6]],
  ["1.5E-9", [15n, -10, 2]],
  ["1.5 × 10⁻⁹", [15n, -10, 2]],
  ["2*10^(3)", [2n, 3, 1]],
  ["１２", [12n, 0, 2]],
  ...["", "-", ".", "1 2", "1,2,3", "5²", "5%", "1e99999", "9".repeat(61)].map((text) => [text]),
]) {
  test(`typed "${text}" has ${expected.length} candidates`, () => {
    const actual = parseCandidates(text).map(({ coefficient, exponent, significantDigits }) => [
      coefficient,
      exponent,
      significantDigits,
    ]);
    assert.deepEqual(actual, expected);
  });
}

for (const [text, mark, expected] of [
  ["$155,000.00", ".", [155000, "$"]],
  ["-£4.5", ".", [-4.5, "£"]],
  ["($1,200)", ".", [-1200, "$"]],
  ["1.200 €", ",", [1200, "€"]],
  ["12,5%", ",", [12.5, "%"]],
  ["1.200", ".", [1.2, ""]],
  ["1.5", ",", null],
  ["5$5", ".", null],
]) {
  test(`the cell "${text}" is read with the decimal mark "${mark}"`, () => {
    const cell = readCell(text, mark);
    assert.deepEqual(cell && [Number(`${cell.coefficient}e${cell.exponent}`), cell.unit], expected);
  });
}
