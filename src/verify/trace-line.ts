import { formatCount } from "../math/format";

/** What is wrong with one line. The reader adds which. */
export class LineError extends Error {}

// C prints nan and inf, Python NaN and Infinity, and MSVC -nan(ind). JSON has none of them, and a solver that
// blows up is just what a trace must be able to show. A loop around printf also leaves a comma at the end.
const STRING_OR_NOT_JSON = /"(?:[^"\\]|\\.)*"|,(?=\s*[\]}])|[-+]?(?:nan(?:\(\w*\))?|inf(?:inity)?)/gi;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function asJson(token: string): string {
  if (token.startsWith('"')) return token;
  if (token === ",") return "";
  return /nan/i.test(token) ? "null" : token.startsWith("-") ? "-1e999" : "1e999";
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_NOT_JSON, asJson));
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A line's values by key, whatever the key's case and separators: `spring_forces` is `springforces`. */
export function fieldsOf(value: Record<string, unknown>): Map<string, unknown> {
  return new Map(
    Object.entries(value).map(([key, field]) => [key.toLowerCase().replace(/[-_ ]/g, ""), field]),
  );
}

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}

/** JavaScript writes NaN as null, and other libraries write it in quotes. */
function toNumber(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  if (value === null) return NaN;
  if (typeof value !== "string") return undefined;
  if (DECIMAL.test(value.trim())) return Number(value);
  return /^[-+]?(nan|inf|infinity)$/i.test(value) ? toNumber(parseJson(value)) : undefined;
}

export function readCount(key: string, value: unknown): number {
  const count = toNumber(value);
  if (count === 0) throw new LineError(`"${key}" is 0, but it counts from 1; write a line after each pass`);
  if (count !== undefined && Number.isSafeInteger(count) && count > 0) return count;
  throw new LineError(`"${key}" must be a whole number from 1 up, but is ${shown(value)}`);
}

function readVector(value: unknown): number[] | undefined {
  const fields = isRecord(value) ? fieldsOf(value) : undefined;
  const parts = fields ? [fields.get("x"), fields.get("y"), fields.has("z") ? fields.get("z") : 0] : value;
  if (!Array.isArray(parts) || parts.length < 2 || parts.length > 3) return undefined;
  const numbers = parts.map(toNumber);
  return numbers.every((part) => part !== undefined) ? numbers : undefined;
}

/** `count` vectors, one for each of the scene's `things`, as 3 numbers each. */
export function readVectors(key: string, value: unknown, count: number, thing: string): Float64Array {
  if (!Array.isArray(value)) {
    throw new LineError(`"${key}" must be a list such as [[0, 0], [1, 0]], but is ${shown(value)}`);
  }
  const vectors = value.map((written, place) => {
    const vector = readVector(written);
    if (vector) return vector;
    throw new LineError(`"${key}"[${place}] must be [x, y] or [x, y, z], but is ${shown(written)}`);
  });
  if (vectors.length !== count) {
    throw new LineError(
      `"${key}" has ${formatCount(vectors.length, "entry", "entries")}, but the scene has ${formatCount(count, thing)}; ` +
        `write one for each, in the scene's order${thing === "particle" ? ", pins included" : ""}`,
    );
  }
  const numbers = new Float64Array(3 * count);
  vectors.forEach((vector, place) => numbers.set(vector, 3 * place));
  return numbers;
}
