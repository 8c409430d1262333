// The grader, on the generator's problems, against an independent student.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Attempt } from "../../templates/scripts/practice/attempt.js";
import { listProblems } from "../../templates/scripts/practice/problem.js";
import { createRandom, loadFixtures, ROOT } from "./fixtures.js";
import { computeStep, formatResults, Rational, roundLines } from "./practice-student.js";

const [{ CARS, EDGE_CASES }] = loadFixtures("get_constants");
const listRowNumbers = (length) => Array.from({ length }, (_, i) => i + 1);
const FIFTEEN_ROWS = listRowNumbers(15).map((k) => [`${13 * k}e-2`, k ** 2 % 11]);
// Close to its best line, so that the products and the errors both add up to nearly nothing.
const CANCELLING = {
  points: [["1.37", "412.3"], ["2.91", "520.7"], ["4.03", "987.1"], ["5.57", "903.9"]],
  w0: 137,
  b0: 231,
  learning_rate: "1e-9",
};
const TYPICAL_LESSONS = {
  default: {},
  penguins: { file: join(ROOT, "lessons/penguins.toml") },
  cancelling: CANCELLING,
  ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((seed) => [`random ${seed}`, { seed }])),
};
const EDGE_CASE_NAMES = ["diverging", "one row", "tiny", "huge", "at the limits", "raw years"];
EDGE_CASE_NAMES.push("at the optimum", "all zero", "overflowing");
const EDGE_CASE_LESSONS = {
  "2 digits": { points: CANCELLING.points, digits: 2 },
  "12 digits": { points: CANCELLING.points, digits: 12 },
  ...Object.fromEntries(EDGE_CASE_NAMES.map((name) => [name, EDGE_CASES[name]])),
};
const LESSONS = {
  ...TYPICAL_LESSONS,
  ...EDGE_CASE_LESSONS,
  "15 raw rows": { points: FIFTEEN_ROWS, standardize: false, digits: 4 },
  "15 standardized rows": { points: FIFTEEN_ROWS, standardize: true, digits: 4 },
  "large bias": { points: [[3, 4200]], w0: "1.57", b0: 4210, learning_rate: "1e-30" },
  "large error": { points: [[1, 12346]], w0: 0, b0: 0, learning_rate: "1e-30", iterations: 1 },
  "tiny step": { learning_rate: "1e-9", w0: "1.5", digits: 6 },
  cars: { points: CARS },
  logistic: { loss: "log", epochs: 5 },
};
const FIXTURES = loadFixtures("get_practice", Object.values(LESSONS));
const WRONG_KINDS = ["mistake", "wrong-sign", "close", "wrong"];

const isAccepted = ({ kind }) => kind.startsWith("correct");
const pickEntries = (entries, isKept) =>
  Object.fromEntries(Object.entries(entries).filter(([key]) => isKept(key)));

/** The lesson's own step, as the student reads it off the page. */
class Practice {
  constructor(name) {
    const { data, fields, points, scalings } = FIXTURES[Object.keys(LESSONS).indexOf(name)];
    const { keys, values, rowCount, digits } = data.lesson;
    const getGiven = (key) => Rational.from(values[0].split(" ")[keys.indexOf(key)]);
    const [, , loss, error] = data.kind.split(" ");
    const [mean, sd] = scalings[0] ?? [0, 1];
    const feature = scalings.length ? "z" : "x";
    this.isStandardized = scalings.length > 0;
    this.digits = digits;
    this.allPoints = points.map(([x, y]) => [Rational.from(x).minus(mean).over(sd), y]);
    this.inputs = {
      ...Object.fromEntries(["w", "b", "rate"].map((key) => [key, getGiven(key)])),
      loss,
      sign: error === "predicted-actual" ? 1 : -1,
      points: listRowNumbers(rowCount).map((i) => [getGiven(`${feature}.${i}`), points[i - 1][1]]),
      rawXs: points.map(([x]) => x),
    };
    if (rowCount < points.length) {
      const sums = computeStep({ ...this.inputs, points: this.allPoints.slice(rowCount) });
      this.inputs.others = { count: points.length - rowCount };
      for (const key in sums) this.inputs.others[key] = sums[key].round(digits);
    }
    this.problem = listProblems(data)[0].load();
    this.fields = fields.filter(({ key }) => key in this.problem.printed);
  }

  computeStep(options) {
    return computeStep(this.inputs, options);
  }

  /** The entries of a student who rounds each line to `digits`. */
  computeEntries(digits, mistake) {
    return formatResults(this.computeStep({ mistake, keep: roundLines(digits) }), digits);
  }

  gradeEntries(entries) {
    const attempt = new Attempt(this.problem, this.fields);
    attempt.restoreProgress({ entries, draftKeys: [] });
    this.outcome = attempt.getOutcome();
    return Object.fromEntries(Object.keys(entries).map((key) => [key, attempt.getVerdict(key)]));
  }

  getVerdict(key, text) {
    return this.gradeEntries({ [key]: text })[key];
  }

  /** Returns the kind of each verdict that is not an acceptance, by key. */
  listRejected(entries) {
    const verdicts = Object.entries(this.gradeEntries(entries));
    const rejected = verdicts.filter(([, verdict]) => !isAccepted(verdict));
    return Object.fromEntries(rejected.map(([key, { kind }]) => [key, kind]));
  }

  assertAccepted(entries) {
    assert.deepEqual(this.listRejected(entries), {});
  }
}

/** Entries by a student who decides afresh at each line how to round, and what to carry. */
function computeMixedEntries(practice, random) {
  const [printed, entries] = [practice.computeEntries(practice.digits), {}];
  function keep(key, value) {
    const own = value.format(random.choice([3, 4, 6]), true);
    if (key in printed) entries[key] = own;
    return Rational.from(random.choice([own, own, value, printed[key] ?? value]));
  }
  practice.computeStep({ keep });
  return entries;
}

/** The prefixes of the fields at which each mistake is made. */
const AFFECTED_FIELDS = {
  "two-dropped": ["grad"],
  "not-divided": ["loss", "grad"],
  "half-forgotten": ["loss", "grad"],
  "rows-shown": ["loss", "grad"],
  "bare-sum": ["loss"],
  "sign-flipped": ["error"],
  "gradient-added": ["new"],
  "new-w-used": ["sum.error"],
  "x-left-out": ["sum.product"],
  "not-squared": ["sum.square"],
  "subtotal-left-out": ["sum"],
  "x-for-z": ["prediction", "sum.product"],
};

function listPossibleMistakes({ inputs: { loss, others }, isStandardized }) {
  return [
    ...["sign-flipped", "gradient-added", "x-left-out", "not-squared"],
    ...(loss === "half-mse" ? ["half-forgotten", "bare-sum"] : ["two-dropped"]),
    ...(loss === "sse" ? [] : ["not-divided"]),
    ...(isStandardized ? ["x-for-z"] : []),
    others ? "subtotal-left-out" : "new-w-used",
    ...(others && loss !== "sse" ? ["rows-shown"] : []),
  ];
}

/** Whether the mistake changes this line by more than rounding could, all else being equal. */
function isMistakeVisible(practice, mistake, key, digits) {
  const wrong = practice.computeStep({ mistake, keep: roundLines(digits) });
  const carryWrongValue = (line, value) => roundLines(digits)(line, wrong[line] ?? value);
  const [carried, rounded, exact] = [carryWrongValue, roundLines(3), roundLines(30)].map((keep) =>
    practice.computeStep({ keep })[key].toNumber(),
  );
  const tolerance = Math.max(Math.abs(exact) / 50, 2 * Math.abs(rounded - exact));
  return [carried, rounded, exact].every((x) => Math.abs(wrong[key].toNumber() - x) > tolerance);
}

for (const name of Object.keys(TYPICAL_LESSONS)) {
  test(`honest students finish with no field refused: ${name}`, () => {
    const [practice, random] = [new Practice(name), createRandom(1)];
    for (const digits of [3, 4, 6]) {
      const entries = practice.computeEntries(digits);
      practice.assertAccepted(entries);
      assert.equal(practice.outcome.status, "solved");
      practice.assertAccepted(pickEntries(entries, () => random.next() < 0.5));
      practice.assertAccepted(pickEntries(entries, (key) => /^(loss|grad.w|new.b)$/.test(key)));
    }
    practice.assertAccepted(formatResults(practice.computeStep(), 3)); // Carries every digit.
    // Where terms cancel, the page may ask a student who mixes roundings for more digits.
    for (let count = 0; count < 3; count++)
      for (const kind of Object.values(practice.listRejected(computeMixedEntries(practice, random))))
        assert.match(kind, /unconfirmed$/);
  });

  test(`a mistake is reported at its own field and nowhere else: ${name}`, () => {
    const [practice, namedMistakes] = [new Practice(name), new Set()];
    listPossibleMistakes(practice).forEach((mistake, i) => {
      // The second set of errors of new-w-used has no fields, so their rounding is unknown.
      const digits = mistake === "new-w-used" ? 12 : [3, 4, 6][i % 3];
      const verdicts = practice.gradeEntries(practice.computeEntries(digits, mistake));
      for (const [key, { kind, mistakes = [] }] of Object.entries(verdicts)) {
        const context = `${mistake} to ${digits} digits, at ${key}: ${kind}`;
        if (!AFFECTED_FIELDS[mistake].some((prefix) => key.startsWith(prefix)))
          assert.match(kind, /^(correct|follows)/, context);
        else if (isMistakeVisible(practice, mistake, key, digits)) {
          assert.ok(mistakes.includes(mistake), context);
          namedMistakes.add(mistake);
        }
      }
    });
    assert.ok(namedMistakes.size >= 4);
  });

  test(`a wrong answer never passes, and later fields name it as the origin: ${name}`, () => {
    const practice = new Practice(name);
    for (const key of "prediction.2 error.1 sum.square loss grad.w grad.b new.w".split(" ")) {
      const keep = (line, value) => roundLines(6)(line, line === key ? value.times(1.37) : value);
      const results = practice.computeStep({ keep });
      const entries = formatResults({ ...results, [key]: results[key].times(1.37) }, 6);
      const { [key]: verdict, ...others } = practice.gradeEntries(entries);
      assert.ok(WRONG_KINDS.includes(verdict.kind), key);
      assert.deepEqual(practice.outcome, { status: "revise", key });
      for (const other of Object.values(others))
        assert.ok(isAccepted(other) || (other.kind === "follows" && other.origin === key), key);
    }
  });
}

for (const name of Object.keys(EDGE_CASE_LESSONS)) {
  test(`an edge case can be finished: ${name}`, () => {
    const practice = new Practice(name);
    practice.assertAccepted(practice.computeEntries(3));
    practice.assertAccepted(formatResults(practice.computeStep(), 15));
  });
}

test("a spreadsheet of all the rows gets every field right", () => {
  for (const practice of ["15 raw rows", "15 standardized rows"].map((x) => new Practice(x))) {
    const results = computeStep({ ...practice.inputs, points: practice.allPoints, others: null });
    const fields = practice.computeStep();
    practice.assertAccepted(pickEntries(formatResults(results, 12), (key) => key in fields));
  }
});

test("a field follows the student's own rounding, and nothing near it", () => {
  const practice = new Practice("default");
  assert.equal(practice.computeStep()["sum.product"].toNumber(), -32.585);
  const listRejected = (text) => practice.listRejected({ "sum.product": "-32.59", "grad.w": text });
  assert.deepEqual(listRejected("-13.04"), {});
  for (const text of ["-13.05", "-13.1", "-13.02"])
    assert.deepEqual(Object.keys(listRejected(text)), ["grad.w"]);
});

test("a value between two honest ones is wrong", () => {
  const practice = new Practice("large bias");
  const isHonest = (text) =>
    !Object.keys(practice.listRejected({ "prediction.1": "4210", "error.1": text })).length;
  const honest = ["10", "14.71", "14.7", "15"];
  assert.deepEqual([...honest, "12.3", "11", "14.2"].filter(isHonest), honest);
});

test("where rounding swamps a result, skipped fields excuse no guess or mistake", () => {
  const practice = new Practice("cancelling");
  const [exact, rounded] = [practice.computeStep()["grad.b"], practice.computeEntries(3)["grad.b"]];
  assert.ok(Math.abs(rounded / exact.toNumber() - 1) > 0.1);
  assert.ok(isAccepted(practice.getVerdict("grad.b", rounded)));
  const getScaledVerdict = (scale) => practice.getVerdict("grad.b", exact.times(scale).format(3));
  assert.ok(getScaledVerdict(0.5).mistakes.includes("two-dropped"));
  assert.deepEqual([0.77, 0.88, 1.13, 1.29].map(getScaledVerdict).filter(isAccepted), []);
});

test("a mistake in skipped fields is named where it first shows", () => {
  const practice = new Practice("default");
  const entries = formatResults(practice.computeStep({ mistake: "sign-flipped" }), 3);
  const { mistakes } = practice.getVerdict("new.w", entries["new.w"]);
  assert.deepEqual(mistakes, ["sign-flipped", "gradient-added"]);
  const verdicts = practice.gradeEntries(pickEntries(entries, (key) => key.endsWith(".w")));
  assert.deepEqual(verdicts["grad.w"].mistakes, ["sign-flipped"]);
  assert.deepEqual([verdicts["new.w"].kind, verdicts["new.w"].origin], ["follows", "grad.w"]);
});

test("the errors are not blamed when they are right", () => {
  const practice = new Practice("default");
  const entries = formatResults(practice.computeStep(), 4);
  const verdicts = practice.gradeEntries({ ...entries, "sum.product": "32.59", "new.b": "0.403" });
  assert.equal(verdicts["sum.product"].kind, "wrong-sign");
  assert.deepEqual(verdicts["new.b"].mistakes, ["gradient-added"]);
});

test("a second mistake is reported as well as the first", () => {
  const practice = new Practice("cars");
  const entries = formatResults(practice.computeStep({ mistake: "x-left-out" }), 4);
  const verdicts = practice.gradeEntries({ ...entries, "grad.w": `${entries["grad.w"] / 2}` });
  assert.deepEqual(verdicts["sum.product"].mistakes, ["x-left-out"]);
  assert.deepEqual(verdicts["grad.w"].mistakes, ["two-dropped"]);
});

test("a step too small to print is accepted, though a mistake rounds to it", () => {
  const practice = new Practice("tiny step");
  assert.equal(Number(practice.computeEntries(3, "gradient-added")["new.w"]), 1.5);
  practice.assertAccepted({ "new.w": "1.50" });
});

test("a number may be written in many ways", () => {
  const practice = new Practice("default");
  assert.equal(practice.computeStep()["grad.w"].toNumber(), -13.034);
  for (const text of [
    ...["-13.034", "−13,03", " – 13.0 ", "-13", "-13.03400", "-1.30e1", "−1,303E+1"],
    ...["-1.303 × 10^1", "-1303*10**(-2)", "−1303 × 10⁻²", "-13.033999999999999", "－１３.０"],
  ])
    practice.assertAccepted({ "grad.w": text });
});

test("thousands may be grouped, and trailing zeros need not be significant", () => {
  const practice = new Practice("large error");
  const right = ["-12,346", "-12 346", "-12,346.0", "-12.346,0", "-12300", "-12350"];
  const texts = [...right, "-12000", "-12.346", "-12340", "-12400"];
  assert.deepEqual(texts.filter((text) => isAccepted(practice.getVerdict("error.1", text))), right);
});

test("nothing follows from an entry that leaves a later line with no value", () => {
  const practice = new Practice("logistic");
  const getKind = (entries, key) => practice.gradeEntries(entries)[key].kind;
  const impossible = practice.inputs.points[0][1] === "1" ? ["0", "-2"] : ["1", "1.5"];
  // 700 is what a logarithm clamped at e⁻⁷⁰⁰ would give.
  for (const text of impossible)
    for (const guess of ["700", "0.123"])
      assert.equal(getKind({ "prediction.1": text, "row-loss.1": guess }, "row-loss.1"), "wrong");
  assert.equal(getKind({ "score.1": "1e9", "prediction.1": "0.123" }, "prediction.1"), "wrong");
});
