// A student who computes one step in exact fractions, with an optional mistake. It uses no product
// code.

const magnitude = (integer) => (integer < 0n ? -integer : integer);

export class Rational {
  constructor(top, bottom = 1n) {
    let [a, b] = [magnitude(top), magnitude(bottom)];
    while (b) [a, b] = [b, a % b];
    [this.top, this.bottom] = [top, bottom].map((x) => x / (bottom < 0n ? -a : a));
  }

  static from(value) {
    if (value instanceof Rational) return value;
    const [, integer, fraction = "", power = 0] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(value);
    const exponent = power - fraction.length;
    const [digits, scale] = [BigInt(integer + fraction), 10n ** BigInt(Math.abs(exponent))];
    return exponent < 0 ? new Rational(digits, scale) : new Rational(digits * scale);
  }

  plus(value) {
    const { top, bottom } = Rational.from(value);
    return new Rational(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  minus(value) {
    return this.plus(Rational.from(value).times(-1));
  }

  times(value) {
    const { top, bottom } = Rational.from(value);
    return new Rational(this.top * top, this.bottom * bottom);
  }

  over(value) {
    const { top, bottom } = Rational.from(value);
    return new Rational(this.top * bottom, this.bottom * top);
  }

  /** As a student types it. An inexact result keeps its trailing zeros. */
  format(digits, isHalfEven = false) {
    if (!this.top) return "0";
    let exponent = `${magnitude(this.top)}`.length - `${this.bottom}`.length - digits;
    const scale = () => this.times(`1e${-exponent}`);
    if (`${magnitude(scale().top) / scale().bottom}`.length > digits) exponent++;
    const [top, bottom] = [magnitude(scale().top), scale().bottom];
    let units = (2n * top + bottom) / (2n * bottom);
    if (isHalfEven && bottom === 2n && units % 2n) units--;
    for (; bottom === 1n && exponent < 0 && units % 10n === 0n; exponent++) units /= 10n;
    const [first, ...rest] = `${units}`;
    const mantissa = `${this.top < 0n ? "-" : ""}${first}${rest.length ? "." : ""}${rest.join("")}`;
    return `${mantissa}e${exponent + rest.length}`;
  }

  round(digits) {
    return Rational.from(this.format(digits));
  }

  toNumber() {
    return Number(this.format(17));
  }
}

/** Returns each field's unrounded result. `keep` maps a result to the value that is used later.
 * `others` has the count and the subtotals of the rows that are not among `points`. */
export function computeStep(problem, { mistake, keep = (_, value) => value } = {}) {
  const { w, b, rate, loss, sign, others, rawXs } = problem;
  const points = problem.points.map(([x, y], i) => [mistake === "x-for-z" ? rawXs[i] : x, y]);
  const fields = {};
  const record = (key, value) => keep(key, (fields[key] = value));
  function recordSum(key, terms) {
    const rest = others && mistake !== "subtotal-left-out" ? keep(`other ${key}`, others[key]) : 0;
    return record(key, terms.reduce((total, term) => total.plus(term)).plus(rest));
  }

  const rowCount = points.length + (others && mistake !== "rows-shown" ? others.count : 0);
  const n = mistake === "not-divided" ? 1 : rowCount;
  const divisor = { mse: n, "half-mse": 2 * n, sse: 1 }[loss];
  const share = Rational.from(mistake === "half-forgotten" ? 2 : 1).over(divisor);
  const factor = keep("part factor", share.times(mistake === "two-dropped" ? sign : 2 * sign));
  const signedRate = rate.times(mistake === "gradient-added" ? 1 : -1);
  const errorSign = mistake === "sign-flipped" ? -sign : sign;

  let errors = points.map(([x, y], i) => {
    const predicted = record(`prediction.${i + 1}`, keep("part wx", w.times(x)).plus(b));
    return record(`error.${i + 1}`, predicted.minus(y).times(errorSign));
  });
  const squares = errors.map((e) => keep("square", mistake === "not-squared" ? e : e.times(e)));
  record("loss", recordSum("sum.square", squares).times(mistake === "bare-sum" ? 1 : share));
  const products = errors.map((e, i) =>
    keep("product", mistake === "x-left-out" ? e : e.times(points[i][0])),
  );
  const gradW = record("grad.w", factor.times(recordSum("sum.product", products)));
  const newW = record("new.w", w.plus(keep("part move", signedRate.times(gradW))));
  if (mistake === "new-w-used")
    errors = points.map(([x, y]) =>
      keep("again", keep("again", newW.times(x).plus(b)).minus(y).times(sign)),
    );
  const gradB = record("grad.b", factor.times(recordSum("sum.error", errors)));
  record("new.b", b.plus(keep("part move", signedRate.times(gradB))));
  return fields;
}

/** A `keep` that rounds each line's result, and no intermediate value. */
export const roundLines = (digits) => (key, value) =>
  key.startsWith("part") ? value : value.round(digits);

export const formatResults = (results, digits) =>
  Object.fromEntries(Object.entries(results).map(([key, value]) => [key, value.format(digits)]));
