import type { Path } from "../formats/document";
import { LIMITS } from "../model/limits";
import { TautlineError, type ErrorCode } from "./error";

/** A message about a value, led by where that stands: `constraints[0].b: ...`. */
export function located(path: Path, message: string): string {
  const where = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  return where === "" ? message : `${where.replace(/^\./, "")}: ${message}`;
}

/** Such as "Object", "Promise" or "Float32Array". */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** A caller's value, for a message. `String` throws on some objects. */
export function shown(value: unknown): string {
  return Object(value) === value ? `a value of type ${tagOf(value)}` : String(value);
}

/** The numbers of an array or a typed array, with undefined for a hole. Null for anything else. */
export function elementsOf(value: unknown): unknown[] | null {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? Array.from(value as ArrayLike<unknown>) : null;
}

/**
 * A copy of a caller's value as a scene file could hold it. What JSON would silently turn into something else
 * is refused: NaN would become null, which a scene reads as "use the default", and a Map an empty object.
 */
export function toPlain(value: unknown, code: ErrorCode, path: Path = []): unknown {
  const refuse = (message: string, where = path): never => {
    throw new TautlineError(code, located(where, message));
  };
  if (path.length > LIMITS.nesting) refuse("this contains itself, or is nested too deeply", path.slice(0, 1));
  if (typeof value === "number")
    return Number.isFinite(value) ? value : refuse(`${value} is not a finite number`);
  if (value === undefined || value === null || typeof value === "string" || typeof value === "boolean") {
    return value;
  }
  const elements = elementsOf(value);
  if (elements) return elements.map((element, place) => toPlain(element, code, [...path, place]));
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === "function") return toJSON.call(value);
  if (tagOf(value) !== "Object") refuse(`a scene cannot hold a ${tagOf(value)}; write a plain value`);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, toPlain(inner, code, [...path, key])]),
  );
}
