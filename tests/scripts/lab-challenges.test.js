// A challenge is met only in the way that it asks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gradeChallenge } from "../../templates/scripts/lab/challenges.js";
import { createLab, runToEnd } from "./lab-fixtures.js";

const SCATTERED = [[1, 3, 4, 5, 7], [4, 4, 8, 7, 12]]; // Least squares gives 1.35x + 1.6.
const CENTERED = [[-1, 0, 1, 2, 3], [1, 2, 6, 6, 10]]; // The stability limit is about 0.29.
const RISING = [[1, 2, 3, 4, 5, 6], [5, 6, 6, 7, 7, 8]];

function startChallenge(challenge, columns, fields) {
  const lab = createLab(...columns, { challenge, ...fields });
  const start = lab.state;
  return { lab, getStage: () => gradeChallenge(lab, start).stage };
}

test("beat accepts a line set by hand within 10% of the least loss, including the best", () => {
  const { lab, getStage } = startChallenge("beat", SCATTERED);
  for (const [w, expected] of [["1.2", "goal"], ["1.3", "met"], ["1.35", "met"]]) {
    lab.startFrom([w, "1.6"]);
    assert.equal(getStage(), expected, w);
  }
});

for (const assist of [runToEnd, (lab) => lab.jumpToBestLine()]) {
  test(`beat rejects a small move after ${assist.name || "a jump"}, until that is undone`, () => {
    const { lab, getStage } = startChallenge("beat", SCATTERED);
    assist(lab);
    lab.startFrom(["1.34"]);
    assert.equal(getStage(), "helped");
    lab.undo();
    lab.undo();
    lab.startFrom(["1.34", "1.6"]);
    assert.equal(getStage(), "met");
  });
}

test("rescue is not met by moving the line or rescaling", () => {
  for (const shortcut of [
    (lab) => lab.jumpToBestLine(),
    (lab) => lab.startFrom(["2.2", "2.8"]),
    (lab) => lab.standardize(true),
  ]) {
    const { lab, getStage } = startChallenge("diverge", CENTERED, { rate: "0.4" });
    runToEnd(lab);
    lab.update({ rate: "0.1" });
    shortcut(lab);
    lab.update({ step: 500 });
    assert.deepEqual([lab.setup.challenge, getStage()], ["rescue", "off"]);
  }
});

test("a half-typed rate does not start the rescue", () => {
  const { lab } = startChallenge("diverge", CENTERED, { step: "20" });
  for (const rate of ["5", "5e", "5e-", "5e-2"]) lab.update({ rate }, { typing: true });
  lab.commitTyping();
  assert.equal(lab.setup.challenge, "diverge");
  lab.update({ rate: "5" }, { typing: true });
  lab.commitTyping();
  assert.equal(lab.setup.challenge, "rescue");
});

const HOUSES = [[800, 1100, 1400, 1900, 2300], [260, 290, 355, 410, 480]];
const wreckedRows = RISING[0].map((x, i) => [`${x}`, i === 5 ? "1" : `${RISING[1][i]}`]);
for (const [challenge, columns, fields, changes] of [
  ["beat", SCATTERED, { b: "1.6" }, { start: ["1.3", "1.6"] }],
  ["fastest", CENTERED, { step: "25" }, { rate: "0.23" }],
  ["rescue", CENTERED, { step: "99" }, { rate: "0.2" }],
  ["wreck", RISING, {}, { rows: wreckedRows }],
  ["crawl", HOUSES, { step: "50", mean: "1500", sd: "540.37" }, { rate: "0.2" }],
  ["leap", SCATTERED, { step: "1", mean: "4", sd: "2" }, { rate: "0.5" }],
]) {
  test(`${challenge} is met only by a committed number, and not while one is invalid`, () => {
    const { lab, getStage } = startChallenge(challenge, columns, fields);
    lab.update(changes, { typing: true });
    assert.equal(getStage(), "pending");
    lab.commitTyping();
    assert.equal(getStage(), "met");
    lab.update({ rate: "" });
    assert.equal(getStage(), "pending");
  });
}
