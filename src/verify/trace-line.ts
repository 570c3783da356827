// The values of one line of a trace.
import { clip } from "../base/words";
import { formatCount } from "../math/format";
import { DECIMAL_COMMA, TraceError, numberIn, type Written } from "./trace-text";

export function textOf(text: string, { start, end }: Written): string {
  return clip(text.slice(start, Math.min(end, start + 200)).replace(/\s+/g, " "));
}

function toNumber(written: Written | undefined): number | undefined {
  const value = written?.value;
  return typeof value === "string" ? numberIn(value.trim()) : typeof value === "number" ? value : undefined;
}

/** Undefined for a key that is left out, or null. */
export function given(written: Written | undefined): Written | undefined {
  return Number.isNaN(written?.value) ? undefined : written;
}

export function readCount(text: string, key: string, written: Written): number {
  const count = toNumber(written);
  if (count !== undefined && Number.isSafeInteger(count) && count > 0) return count;
  const message =
    count === 0
      ? `"${key}" is 0, but it counts from 1; add 1 to the loop's counter, and write no line for the start`
      : `"${key}" must be a whole number from 1 up, but is ${textOf(text, written)}`;
  throw new TraceError(message, written.start);
}

function readVector({ value }: Written): number[] | undefined {
  const parts =
    value instanceof Map ? ["x", "y", ...(value.has("z") ? ["z"] : [])].map((key) => value.get(key)) : value;
  if (!Array.isArray(parts) || parts.length < 2 || parts.length > 3) return undefined;
  const numbers = parts.map(toNumber);
  return numbers.every((part) => part !== undefined) ? numbers : undefined;
}

interface Wanted {
  readonly key: string;
  readonly count: number;
  readonly thing: string;
  readonly dimension: number;
}

/** `count` vectors, one for each of the scene's things, as 3 numbers each. They may be one flat list. */
export function readVectors(
  text: string,
  list: Written,
  { key, count, thing, dimension }: Wanted,
): Float64Array {
  const { value: items, start } = list;
  if (!Array.isArray(items))
    throw new TraceError(
      `"${key}" must be a list such as [[0, 0], [1, 0]], but is ${textOf(text, list)}`,
      start,
    );
  const numbers = new Float64Array(3 * count);
  if (items.length === dimension * count && items.every(({ value }) => typeof value === "number")) {
    items.forEach(
      ({ value }, i) => (numbers[3 * Math.floor(i / dimension) + (i % dimension)] = Number(value)),
    );
    return numbers;
  }
  const vectors = items.map((written, place) => {
    const vector = readVector(written);
    if (vector) return vector;
    const shown = textOf(text, written);
    const hint = /\d,\d/.test(shown) && !shown.includes(".") ? `; ${DECIMAL_COMMA}` : "";
    throw new TraceError(
      `"${key}"[${place}] must be [x, y] or [x, y, z], but is ${shown}${hint}`,
      written.start,
    );
  });
  if (vectors.length !== count) {
    throw new TraceError(
      `"${key}" has ${formatCount(vectors.length, "entry", "entries")}, but the scene has ${formatCount(count, thing)}; ` +
        `write one for each, in the scene's order${thing === "particle" ? ", pins included" : ""}`,
      start,
    );
  }
  vectors.forEach((vector, place) => numbers.set(vector, 3 * place));
  return numbers;
}

/** A vector of a flat scene, such as [1,5,0], whose three whole numbers may be two with a decimal comma. */
export function doubtfulVector(text: string, { value: items }: Written): Written | undefined {
  if (!Array.isArray(items)) return undefined;
  const hasThree = ({ value }: Written): boolean => Array.isArray(value) && value.length === 3;
  const hasDepth = ({ value }: Written): boolean => Array.isArray(value) && value[2].value !== 0;
  return items
    .filter(hasThree)
    .filter((item, _, all) => all.length < items.length || hasDepth(item))
    .find((item) => /^[^.]*\d,\d[^.]*$/.test(textOf(text, item)));
}
