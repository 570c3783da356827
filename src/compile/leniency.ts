import { numberIn } from "../base/numbers";
import { fold } from "../base/words";
import { isKeys } from "../formats/document";
import type { Shape } from "./definitions/shape";

const TRUTHS = new Map<unknown, boolean>([
  ["true", true],
  ["false", false],
  ["yes", true],
  ["no", false],
  ["1", true],
  ["0", false],
]);

/** What a value of the wrong type can only mean, or undefined. */
export function reinterpret(shape: Shape, value: unknown): unknown {
  if (shape.role === "vector" || shape.role === "quaternion") return components(value);
  switch (shape.type) {
    case "number":
    case "integer":
      return typeof value === "string" ? numberIn(value) : undefined;
    case "boolean":
      return typeof value === "object" || shape.choices
        ? undefined
        : TRUTHS.get(String(value).trim().toLowerCase());
    case "union":
      return shape.options.map((option) => reinterpret(option, value)).find((meant) => meant !== undefined);
    default:
      return undefined;
  }
}

/** `{ "x": 1, "y": 2 }` as `[1, 2]`. */
function components(value: unknown): unknown[] | undefined {
  if (!isKeys(value)) return undefined;
  const written = Object.entries(value).filter(([, component]) => component !== null);
  const byAxis = new Map(written.map(([axis, component]) => [fold(axis), component]));
  const axes = [..."xyzw"].slice(0, written.length);
  const complete =
    written.length === axes.length && axes.length >= 2 && axes.every((axis) => byAxis.has(axis));
  return complete ? axes.map((axis) => byAxis.get(axis)) : undefined;
}
