// The lab's run, against published runs, the generator's decimal run and an independent loop.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fitScaling } from "../../templates/scripts/lab/dataset.js";
import { computeStatus } from "../../templates/scripts/lab/status.js";
import { formatForInput } from "../../templates/scripts/numbers/formats.js";
import { assertClose, createRandom, loadFixtures } from "./fixtures.js";
import { createLab, LESSON, runToEnd } from "./lab-fixtures.js";

const [{ CARS, HOUSES, LINE, LINE_RUNS }] = loadFixtures("get_constants");
const NOISY = [[1, 1], [2, 3], [4, 3], [3, 2], [5, 5]];
const LOSSES = ["mse", "half-mse", "sse", "half-sse"];

const sum = (terms) => terms.reduce((a, b) => a + b, 0);
const getMagnitude = (values) => Math.max(...values.map(Math.abs));
const getFactor = (loss, n) => ({ mse: 1 / n, "half-mse": 0.5 / n, sse: 1, "half-sse": 0.5 })[loss];
const computeLoss = (points, [w, b], { loss = "mse", ridge = 0 } = {}) =>
  getFactor(loss, points.length) *
  (sum(points.map(([x, y]) => (w * x + b - y) ** 2)) + ridge * w * w);

/** The textbook step of each optimizer, which updates `state`. */
const STEPS = {
  plain: (g) => g,
  momentum: (g, state, beta) => (state.v = beta * state.v + g),
  nesterov: (g, state, beta) => g + beta * (state.v = beta * state.v + g),
  rmsprop(g, state, beta) {
    state.v = beta * state.v + (1 - beta) * g * g;
    return g / (Math.sqrt(state.v) + 1e-8);
  },
  adam(g, state, beta, t) {
    state.m = beta * state.m + (1 - beta) * g;
    state.v = 0.999 * state.v + 0.001 * g * g;
    return state.m / (1 - beta ** t) / (Math.sqrt(state.v / (1 - 0.999 ** t)) + 1e-8);
  },
};

/** Returns [w, b] at each step, from zero. It uses no product code.
 * With `origins`, each step starts from that line, and not from the loop's previous one. */
function runReferenceLoop(points, stepCount, options, origins) {
  const { rate, loss = "mse", ridge = 0, batch = points.length } = options;
  const { optimizer = "plain", beta = 0.9 } = options;
  const [lines, states] = [[[0, 0]], [{ m: 0, v: 0 }, { m: 0, v: 0 }]];
  for (let t = 1; t <= stepCount; t++) {
    const first = ((t - 1) % Math.ceil(points.length / batch)) * batch;
    const [rows, [w, b]] = [points.slice(first, first + batch), (origins ?? lines)[t - 1]];
    const errors = rows.map(([x, y]) => w * x + b - y);
    const penalty = (ridge * rows.length * w) / points.length;
    const sums = [sum(errors.map((e, i) => e * rows[i][0])) + penalty, sum(errors)];
    const gradient = sums.map((total) => 2 * getFactor(loss, rows.length) * total);
    lines.push([w, b].map((x, i) => x - rate * STEPS[optimizer](gradient[i], states[i], beta, t)));
  }
  return lines;
}

const openLab = (points, fields, programs) =>
  createLab(points.map(([x]) => x), points.map(([, y]) => y), fields, ".", programs);

function getRun(points, fields, stepCount = 0, programs = undefined) {
  const { run } = openLab(points, fields, programs).state;
  run.advanceTo(stepCount);
  return run;
}

function converge(points, fields) {
  const lab = openLab(points, fields);
  runToEnd(lab);
  return { step: lab.state.step, ...computeStatus(lab.state) };
}

const listEpochs = (run) =>
  run.iterations.map(({ line, loss, gradient, next }) => [...line, loss, ...gradient, ...next]);

for (const [name, reference] of Object.entries(LINE_RUNS)) {
  test(`it takes the steps of the reference run ${name}`, () => {
    const { learning_rate: rate, w0: w, b0: b, loss } = reference.settings;
    const run = getRun(reference.points, { rate, w, b, loss }, reference.epochs.at(-1)[0]);
    const epochs = listEpochs(run);
    for (const [number, ...values] of reference.epochs)
      assertClose(epochs[number - 1], values, 1e-8);
    assertClose(run.config.limit, reference.stable_below, 1e-11);
    assert.deepEqual(run.quadraticLoss.moments.best, Object.values(reference.least_squares));
  });
}

const RANDOM_SETTINGS = Array.from({ length: 24 }, (_, seed) => {
  const random = createRandom(seed);
  const [offset, xPower, yPower] = [[0, -3, -2], [200_000, -2, -2], [0, -12, 9]][seed % 3];
  const [xs, count] = [new Set(), random.choice([2, 5, 13, 500])];
  const drawY = () => `${random.integer(-999, 9999)}e${yPower}`;
  while (xs.size < count) xs.add(random.integer(-2000, 4999));
  return {
    points: [...xs].map((x) => [`${offset + x}e${xPower}`, drawY()]),
    loss: LOSSES[Math.floor(seed / 6)],
    standardize: seed % 2 === 1,
    iterations: 1,
    w0: `${random.integer(-30, 30) / 10}`,
    b0: `${random.integer(-30, 30) / 10}`,
    rate_fraction: 0.05 + 1.1 * random.next(),
  };
});
loadFixtures("get_exact_run", RANDOM_SETTINGS).forEach((expected, seed) => {
  test(`it agrees with the generator's run on random data, seed ${seed}`, () => {
    const { points, loss, w0: w, b0: b, standardize } = RANDOM_SETTINGS[seed];
    const [mean = "", sd = ""] = expected.scaling;
    const { run, data } = openLab(points, { rate: expected.rate, w, b, loss, mean, sd }).state;
    run.advanceTo(59);
    const epochs = listEpochs(run).slice(0, 60);
    for (const column of epochs[0].keys()) {
      const [actual, values] = [epochs, expected.epochs].map((rows) => rows.map((x) => x[column]));
      // A value on its way to zero is held to the magnitude that it started from.
      assertClose(actual, values, 1e-9, 1e-12 * getMagnitude(values.slice(0, 2)));
    }
    assertClose([run.config.limit, data.moments.best], [expected.limit, expected.best], 1e-9, 0);
    const safeFraction = run.config.findSafeRate(run.start) / expected.limit;
    assert.ok(safeFraction > 0.099 && safeFraction < 0.25);
    if (expected.stepsNeeded)
      assert.equal(run.findStopStep(0), Math.min(expected.stepsNeeded, 100_000));
    const scaling = Object.values(fitScaling(data.points)).map(formatForInput);
    if (standardize) assert.deepEqual(scaling.map(Number), expected.scaling.map(Number));
  });
});

["plain", "momentum", "adam", "rmsprop"].forEach((optimizer, i) => {
  LOSSES.forEach((loss, j) => {
    test(`${optimizer} on ${loss} follows the loop, and has the best line of its loss`, () => {
      const random = createRandom(4 * i + j);
      for (const [n, ridge] of [2, 7, 500].flatMap((n) => [[n, 0], [n, 3.5]])) {
        const createPoint = () => [6 * random.next() - 2, 15 * random.next() - 5];
        const points = Array.from({ length: n }, createPoint);
        const batch = random.choice([1, 2, 3, 64, n]);
        const fields = { loss, ridge, optimizer, batch, beta: random.next() / 1.1, rate: 1e-9 };
        fields.rate = getRun(points, fields).config.findSafeRate([0, 0]);
        const run = getRun(points, fields, 60);
        const iterations = run.iterations.slice(0, 61);
        const actualLines = iterations.map(({ line }) => line);
        // An adaptive step can amplify round-off tenfold every few steps, so two runs drift apart.
        const origins = run.config.optimizer.isAdaptive ? actualLines : undefined;
        const lines = runReferenceLoop(points, 60, fields, origins);
        assert.ok(run.stable);
        assertClose(actualLines, lines, 1e-7, 1e-9);
        const losses = lines.map((line) => computeLoss(points, line, fields));
        assertClose(iterations.map(({ loss }) => loss), losses, 1e-6, 1e-9);

        // The normal equations, by Cramer's rule.
        const terms = [(x) => x, (_, y) => y, (x) => x * x, (x, y) => x * y];
        const [x, y, xx, xy] = terms.map((term) => sum(points.map((point) => term(...point))));
        const determinant = (xx + ridge) * n - x * x;
        const best = [xy * n - x * y, (xx + ridge) * y - x * xy].map((sum) => sum / determinant);
        assertClose(run.quadraticLoss.moments.best, best);
        assertClose(run.quadraticLoss.minLoss, computeLoss(points, best, fields));
      }
    });
  });
});

/** The lab's programs, plus an optimizer that no script has seen. */
function addNesterov() {
  const { momentum } = LESSON.programs.optimizers;
  const formulas = LESSON.programs.parameters.map((key) => {
    const step = ["plus", `grad.${key}`, ["product", "beta", `new.velocity.${key}`]];
    return { key: `new.${key}`, tree: ["minus", key, ["product", "rate", step]] };
  });
  const nesterov = { ...momentum, stages: [momentum.stages[0], { key: "update", formulas }] };
  return { ...LESSON.programs, optimizers: { ...LESSON.programs.optimizers, nesterov } };
}

for (const optimizer of ["momentum", "nesterov"]) {
  test(`${optimizer} converges just below its limit, and diverges just above`, () => {
    for (const options of [{ beta: 0.9 }, { beta: 0.3, ridge: 40, loss: "half-sse" }]) {
      const fields = { ...options, optimizer };
      const { limit } = getRun(CARS, { ...fields, rate: 1e-9 }, 0, addNesterov()).config;
      const [below, above] = [0.999, 1.001].map((fraction) =>
        getMagnitude(runReferenceLoop(CARS, 6000, { ...fields, rate: limit * fraction }).at(-1)),
      );
      assert.ok(below < 100 && above > 1e4, `${below} ${above}`);
    }
  });
}

for (const optimizer of ["plain", "momentum"]) {
  test(`${optimizer} in batches is called unstable only if it diverges`, () => {
    for (const batch of [1, 2, 4]) {
      const verdicts = [0.003, 0.01, 0.02, 0.03, 0.05, 0.08, 0.13, 0.3].map((rate) => {
        const fields = { rate, batch, optimizer };
        const isBounded = getMagnitude(runReferenceLoop(NOISY, 1500, fields).at(-1)) < 1e4;
        const run = getRun(NOISY, fields);
        assert.deepEqual([run.stable, run.config.limit], [isBounded, null], `${batch} ${rate}`);
        return isBounded;
      });
      assert.equal(new Set(verdicts).size, 2);
    }
  });
}

test("batches that disagree hover, and more steps would not help", () => {
  const cases = [{ batch: 1 }, { batch: 2, ridge: 1 }, { batch: 2, optimizer: "momentum" }];
  for (const options of cases) {
    const fields = { ...options, rate: 0.01 };
    const { state, rate, step } = converge(NOISY, fields);
    assert.deepEqual([state, rate], ["hovering", 0.002]);
    const lines = runReferenceLoop(NOISY, step + 6000, fields);
    assertClose(lines[step], lines.at(-1), 0, 0.02);
  }
});

test("a converged line is not just passing through the best", () => {
  const cases = [{ batch: 1 }, { optimizer: "momentum", beta: 0.99 }, { optimizer: "adam" }];
  for (const options of cases) {
    const fields = { ...options, rate: 0.02 };
    const { state, step } = converge(LINE, fields);
    assert.equal(state, "converged");
    for (const line of runReferenceLoop(LINE, step + 500, fields).slice(step))
      assert.ok(computeLoss(LINE, line) <= 0.001 ** 2 * 8); // The variance of y is 8.
  }
});

test("the best line is no fixed point for batches that disagree", () => {
  assert.ok(converge(NOISY, { rate: 0.01, w: 0.8, b: 0.4, batch: 1 }).step > 0);
});

test("Adam hovers once it has long set no new minimum", () => {
  const fields = { rate: 0.1, batch: 1, optimizer: "adam" };
  const { state, values, step } = converge(NOISY, fields);
  const losses = runReferenceLoop(NOISY, step, fields).map((line) => computeLoss(NOISY, line));
  assert.deepEqual([state, values.step], ["hovering", losses.indexOf(Math.min(...losses))]);
});

test("Adam does not hover because of one early pass near the best line", () => {
  const points = [[2006, 15], [2000, 2], [2005, 13]];
  const fields = { beta: 0.99, loss: "half-sse", rate: 3900, optimizer: "adam" };
  const { step } = converge(points, fields);
  const losses = runReferenceLoop(points, step + 5000, fields).map((x) => computeLoss(points, x));
  assert.ok(Math.max(...losses.slice(-200)) > Math.max(...losses.slice(step - 200, step)) / 2);
});

test("slow convergence is not taken for hovering", () => {
  for (const optimizer of ["plain", "adam"]) {
    const { state, step, suggestion } = converge(HOUSES, { rate: 1e-8, batch: 5, optimizer });
    assert.deepEqual([state, step, suggestion], ["stopped", 100_000, "standardize"]);
  }
});
