import { listOf, quote } from "../base/words";
import { isKeys } from "../formats/document";
import { formatWhole } from "../math/format";
import type { Shape } from "./definitions/shape";

// The words in which a message says what a value is, and what it should be.

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isKeys(value)) return "an object";
  return typeof value === "string" ? quote(value) : String(value);
}

export function describeShape(shape: Shape): string {
  if (shape.role === "reference") return 'an id in quotes, or an index into "particles"';
  if (shape.role === "quaternion") return "a quaternion, [x, y, z, w]";
  if (shape.role === "vector") return "[x, y] or [x, y, z]";
  if (shape.choices) return listOf(shape.choices.map((choice) => JSON.stringify(choice)));
  switch (shape.type) {
    case "union":
      return shape.options.map(describeShape).join(", or ");
    case "number":
    case "integer":
      return `${shape.type === "integer" ? "a whole number" : "a number"}${describeRange(shape)}`;
    case "string":
      return "text in quotes";
    case "boolean":
      return "true or false";
    case "array":
      if (shape.min === shape.max) return `a list of ${shape.min}`;
      if (shape.min > 0 && shape.max < Infinity) return `a list of ${shape.min} to ${shape.max} in [ ]`;
      return `a list${shape.min > 0 ? ` of at least ${shape.min}` : ""}${shape.max < Infinity ? ` of at most ${shape.max}` : ""} in [ ]`;
    default:
      return "an object in { }";
  }
}

function describeRange({ min, max, minExcluded, maxExcluded }: Shape): string {
  const [low, high] = [min > Number.MIN_SAFE_INTEGER, max < Number.MAX_SAFE_INTEGER];
  const most = Number.isInteger(max) ? grouped(max) : max;
  if (low && high && !minExcluded && !maxExcluded) return ` from ${min} to ${most}`;
  const bounds = [
    ...(low ? [minExcluded ? `above ${min}` : `of ${min} or more`] : []),
    ...(high ? [maxExcluded ? `below ${most}` : `of at most ${most}`] : []),
  ];
  return bounds.length > 0 ? ` ${bounds.join(" and ")}` : "";
}

/** "1,000,000". */
export function grouped(count: number): string {
  return count < 1e21 ? formatWhole(count) : String(count);
}
