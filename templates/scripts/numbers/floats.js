// Arithmetic in floats.

/** A sum whose terms cancel is zero, not 4e-17. */
export function sumWithCancellation(a = 0, b = 0, c = 0) {
  const sum = a + b + c;
  const maxMagnitude = Math.max(Math.abs(a), Math.abs(b), Math.abs(c));
  return Math.abs(sum) < 2 * Number.EPSILON * maxMagnitude ? 0 : sum;
}

/** @type {(a: number[], b: number[]) => number} */
export const computeDotProduct = (a, b) => a.reduce((sum, term, i) => sum + term * b[i], 0);

/** @type {(a: number[], b: number[]) => number} */
export const computeChebyshevDistance = (a, b) =>
  Math.max(...a.map((value, i) => Math.abs(value - b[i])));
