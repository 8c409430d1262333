import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDecimal, toFraction } from "../../templates/scripts/numbers/decimal.js";
import { parseEntries } from "../../templates/scripts/practice/entry.js";
import { toPoint } from "../../templates/scripts/practice/intervals.js";

const matchesValue = (text, value) =>
  parseEntries(text)[0].matches([toPoint(toFraction(parseDecimal(value)))]);

test("a short entry is padded to three digits", () => {
  assert.equal(matchesValue("2", "2.004"), true);
  assert.equal(matchesValue("2", "1.996"), true);
  assert.equal(matchesValue("2", "2.006"), false);
});

test("a power of ten does not match a smaller value that has three other digits", () => {
  for (const sign of ["", "-"]) {
    assert.equal(matchesValue(`${sign}1.00`, `${sign}0.996`), false);
    assert.equal(matchesValue(`${sign}100`, `${sign}99.7`), false);
    assert.equal(matchesValue(`${sign}1.00`, `${sign}0.9996`), true);
    assert.equal(matchesValue(`${sign}1.00`, `${sign}1.004`), true);
  }
});
