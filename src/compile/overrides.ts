import { isKeys, setOwn, DEFAULT_PREFIX, type Keys, type WrittenSection } from "../formats/document";
import { meansKey } from "../formats/spellings";
import type { Variant } from "./scene";

const SHAPES = ["box", "sphere", "circle", "polygon"];

/** Keys that say the same in other terms: an override of one takes the place of the other. */
export const RIVALS = new Map<string, readonly string[]>([
  ["mass", ["inverseMass"]],
  ["inverseMass", ["mass"]],
  ["stiffness", ["compliance", "frequency"]],
  ["compliance", ["stiffness", "frequency"]],
  ["frequency", ["stiffness", "compliance"]],
  ["angle", ["orientation"]],
  ["orientation", ["angle"]],
  ...SHAPES.map((shape) => [shape, SHAPES.filter((other) => other !== shape)] as const),
]);

/** A variant's `set`: keys to override, by id. */
export class Overrides {
  readonly byId: ReadonlyMap<string, Readonly<Keys>>;

  constructor(variant: Variant) {
    this.byId = new Map(Object.entries(variant.set ?? {}));
  }

  /** An entry of a section, after any overrides for its id have been made in the list. */
  applyTo(list: unknown[], section: WrittenSection, place: number): unknown {
    const written = list[place];
    if (this.byId.size === 0) return written;
    const keys = this.byId.get(String(peekKey(written, "id") ?? DEFAULT_PREFIX[section] + place));
    return keys ? (list[place] = overridden(written, keys)) : written;
  }
}

/** A copy of `written` with these keys in place of its own. Objects are merged; null removes a key. */
export function overridden(written: unknown, keys: Readonly<Keys>): Keys {
  const result = isKeys(written) ? copyOf(written) : {};
  for (const [key, value] of Object.entries(keys)) {
    const rivals = value === null || value === undefined ? [] : (RIVALS.get(key) ?? []);
    let old: unknown;
    for (const other of Object.keys(result)) {
      const same = meansKey(other, key) || meansKey(key, other);
      if (same) old = result[other];
      if (same || rivals.some((rival) => !(rival in keys) && meansKey(other, rival))) delete result[other];
    }
    setOwn(result, key, isKeys(value) ? overridden(old, value) : copyOf(value));
  }
  return result;
}

/** Checking changes values in place, so what is used twice is copied first. */
export function copyOf<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (!isKeys(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyOf(inner)])) as Value;
}

/** The value of a key that has not been checked yet, however it is spelled. */
export function peekKey(written: unknown, key: string): unknown {
  if (!isKeys(written)) return undefined;
  if (written[key] !== undefined) return written[key] ?? undefined;
  const spelling = Object.keys(written).find((other) => meansKey(other, key));
  return spelling === undefined ? undefined : (written[spelling] ?? undefined);
}
