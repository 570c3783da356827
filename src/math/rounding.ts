const DIGITS = 4;
/** A number of no more digits than this is taken to be as someone typed it. */
const TYPED_DIGITS = 7;

/**
 * A computed number, fit to be written in a text: to four significant digits of `scale`. One that is short already
 * loses only the noise of arithmetic.
 */
export function roundForText(value: number, scale = value): number {
  const short = Number(value.toPrecision(TYPED_DIGITS));
  const size = Math.abs(scale) || Math.abs(value);
  if (Math.abs(value) < 1e-12 * size) return 0;
  if (Math.abs(value - short) <= 1e-12 * Math.abs(value)) return short + 0;
  const decimals = DIGITS - 1 - Math.floor(Math.log10(size));
  return Number(value.toFixed(Math.min(100, Math.max(0, decimals)))) + 0;
}

/** The same for a number, a vector or a list of vectors, whose scale is its largest part but at most `most`. */
export function roundAllForText(value: unknown, most = Infinity): unknown {
  if (!Array.isArray(value)) return typeof value === "number" ? roundForText(value) : value;
  const largest = value.flat().reduce((high: number, part: number) => Math.max(high, Math.abs(part)), 0);
  const round = (part: unknown): unknown =>
    Array.isArray(part) ? part.map(round) : roundForText(part as number, Math.min(largest, most));
  return round(value);
}
