import type { Span, Splice } from "../base/splices";
import type { KeyPath } from "../constraints/keys";

/** Where a value stands in a scene, in our own key names, such as `["constraints", 3, "length"]`. */
export type Path = KeyPath;

/** An object as it was written, before or after it was checked. */
export type Keys = Record<string, unknown>;

/** A change to a scene's values, which a document turns into splices of its text. */
export type Change =
  /** Sets a key or an element, making the objects on the way. Undefined removes it. */
  | { readonly path: Path; readonly set: unknown }
  | { readonly path: Path; readonly renameTo: string }
  /** Adds to the list at `path`, making it if need be: before the element `before`, or last. */
  | { readonly path: Path; readonly insert: readonly unknown[]; readonly before?: number }
  /** Moves an element before another of its list, or last. */
  | { readonly path: Path; readonly moveBefore: number | null };

export const SECTIONS = ["builders", "particles", "bodies", "constraints"] as const;
export type Section = (typeof SECTIONS)[number];

/** What goes without saying: an item's id is its section's prefix and its place, and a constraint is a rod. */
export const DEFAULT_PREFIX = { particles: "P", bodies: "B", constraints: "c" } as const;
export const DEFAULT_TYPE = "rod";
export type WrittenSection = keyof typeof DEFAULT_PREFIX;

/** Of a member: its key, its value, or these characters of a value that is text. */
export type Part = "key" | "value" | Span;

/** A text in any format, as plain values in the layout of a scene file. */
export interface SceneDocument {
  /** Puts a message about a scene into the words of another format. */
  readonly reword?: (message: string) => string;
  readonly value: Keys;
  /** Where each element of a section is written. */
  spansOf(section: Section): Spans;
  /** Where a value, or its key, is written; if it is not, the nearest thing around it that is. */
  spanOf(path: Path, part?: Part): Span;
  /** Null if the format cannot say it. */
  splicesFor(changes: readonly Change[]): Splice[] | null;
}

export function isKeys(value: unknown): value is Keys {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Sets a key that the user chose: a plain assignment to `__proto__` would set the prototype. */
export function setOwn(object: Keys, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The changes that set several keys of one object. */
export function setKeys(path: Path, keys: Readonly<Keys>): Change[] {
  return Object.entries(keys).map(([key, set]) => ({ path: [...path, key], set }));
}

export interface Spans {
  readonly length: number;
  at(place: number): Span;
}

export function spansFrom(list: readonly Span[]): Spans {
  return { length: list.length, at: (place) => list[place] };
}
