/** A number for people: `digits` significant figures, no trailing zeros, an exponent only when it helps. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return String(value);
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-3 || size >= 1e7)
    ? rounded.toExponential().replace("e+", "e")
    : String(rounded);
}

/** Whether a value is no more than what rounding leaves of numbers as large as `scale`. */
export function isRounding(value: number, scale: number): boolean {
  return Math.abs(value) < 4 * Number.EPSILON * scale;
}

/** A number that parses back to the same double. */
export function formatExact(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

/** The first `dimension` components. A turn in a flat scene is all z, which is then shown too. */
export function shownParts(vector: ArrayLike<number>, dimension: number): number[] {
  const isTurn = dimension === 2 && vector[0] === 0 && vector[1] === 0 && Math.abs(vector[2]) > 0;
  return Array.from(vector).slice(0, isTurn ? 3 : dimension);
}

/** "(1.5, 0)". */
export function formatVector(
  vector: ArrayLike<number>,
  dimension: number,
  format: (value: number) => string = formatNumber,
): string {
  return `(${shownParts(vector, dimension)
    .map((value) => format(value))
    .join(", ")})`;
}

/** "1,200". */
export function formatWhole(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 pass", "1,200 passes". */
export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${formatWhole(count)} ${count === 1 ? one : many}`;
}

/** A rate of convergence. Near 1, what matters is the digits after the nines. */
export function formatRate(rate: number): string {
  const nines = Math.ceil(-Math.log10(Math.abs(1 - rate)));
  return formatNumber(rate, Math.min(14, Math.max(4, 1 + nines)));
}
