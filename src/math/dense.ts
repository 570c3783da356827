// Long vectors.

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** to += factor * from. */
export function addScaled(to: Float64Array, from: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
}

export function scale(vector: Float64Array, factor: number): void {
  for (let i = 0; i < vector.length; i++) vector[i] *= factor;
}

/** Scales to length 1, unless the length is 0. Returns the length that it had. */
export function normalise(vector: Float64Array): number {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 0) scale(vector, 1 / length);
  return length;
}

export function difference(a: Float64Array, b: Float64Array): Float64Array {
  const result = a.slice();
  addScaled(result, b, -1);
  return result;
}

/** The largest absolute value: NaN if there is one, and 0 for none. */
export function largest(values: ArrayLike<number>): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) most = Math.max(most, Math.abs(values[i]));
  return most;
}

/** A pivot under this share of its row's own diagonal is rounding. */
const DEPENDENT = 1e-12;

/**
 * Solves n symmetric equations with no negative eigenvalue, in place: `right` becomes the answer, and `matrix`, which
 * has n numbers to a row, is spoilt. An equation that follows from those before it, or is empty, gets 0.
 */
export function solveSymmetric(
  matrix: Float64Array | number[],
  right: Float64Array | number[],
  n: number,
): void {
  // Only the upper triangle is read, so the lower one is free to note how much each diagonal has lost.
  for (let i = 0; i < n; i++) {
    let lost = 0;
    for (let k = 0; k < i; k++) lost += matrix[i * n + k];
    const pivot = matrix[i * n + i];
    const isDependent = pivot <= DEPENDENT * (pivot + lost);
    if (isDependent) matrix[i * n + i] = Infinity;
    for (let j = i + 1; j < n; j++) {
      const factor = isDependent ? 0 : matrix[i * n + j] / pivot;
      for (let k = j; k < n; k++) matrix[j * n + k] -= factor * matrix[i * n + k];
      matrix[j * n + i] = factor * matrix[i * n + j];
      right[j] -= factor * right[i];
    }
  }
  for (let i = n - 1; i >= 0; i--) {
    for (let k = i + 1; k < n; k++) right[i] -= matrix[i * n + k] * right[k];
    right[i] /= matrix[i * n + i];
  }
}
