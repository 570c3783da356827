import { applySplices, type Span } from "../base/splices";
import { expressionFor } from "./names";

const WORD = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const STEP = String.raw`\.${WORD}|\[\d+\]`;
/** A string, which is passed over, or a word or `id("…")` with all the `.name` and `[3]` that follow it. */
const CHAIN = new RegExp(
  String.raw`(?<![\p{L}\d_$.])(id\(\s*(${QUOTED})\s*\)|${WORD})((?:${STEP})*)|${QUOTED}`,
  "gu",
);

export interface NamedId<Found> extends Span {
  readonly id: string;
  /** True where the index is computed, as in `chain[frame]`. Then `id` ends in `[0]`, and the span before it. */
  readonly indexed: boolean;
  readonly found: Found;
  /** Set for one side of a contact's name. The span is then that of the bare id, inside the quotes. */
  readonly isSide?: true;
}

const unescaped = (text: string): string => text.replace(/\\(.)/g, "$1");

/** The ids in a contact's name, such as `crate~plank:2`, which starts at `start`. None if it is no such name. */
export function sidesIn<Found>(
  name: string,
  find: (id: string) => Found | null,
  start = 0,
): NamedId<Found>[] {
  for (const pair of new Set([name, name.replace(/:\d+$/, "")])) {
    for (const { index } of pair.matchAll(/~/g)) {
      const sides = [
        [0, index],
        [index + 1, pair.length],
      ].map(([from, to]) => ({ start: start + from, end: start + to, id: pair.slice(from, to) }));
      const named = sides.flatMap((side) => {
        const found = find(side.id);
        return found ? { ...side, indexed: false, found, isSide: true as const } : [];
      });
      if (named.length + Number(sides.some(({ id }) => /^(world\.)?ground$/.test(id))) >= 2) return named;
    }
  }
  return [];
}

/**
 * The ids in an expression, which need not be sound. `find` gives null for what is no id.
 * As in the compiler, the longest id that a chain starts with is the one meant.
 */
export function idsIn<Found>(text: string, find: (id: string) => Found | null): NamedId<Found>[] {
  return [...text.matchAll(CHAIN)].flatMap(({ 0: chain, 1: head, 2: quoted, 3: tail, index: start }) => {
    const after = text.slice(start + chain.length).trimStart();
    if (!head || after.startsWith("(")) return [];
    const first = quoted ? unescaped(quoted.slice(1, -1)) : head;
    const steps: string[] = tail.match(new RegExp(STEP, "gu")) ?? [];
    for (let count = steps.length; count >= 0; count--) {
      const taken = steps.slice(0, count).join("");
      // A bare `frame` or `error` is never an id.
      if (!quoted && expressionFor(first + taken) !== first + taken) continue;
      const indexed = count === steps.length && after.startsWith("[");
      const id = first + taken + (indexed ? "[0]" : "");
      const found = find(id);
      if (found) return { start, end: start + head.length + taken.length, id, indexed, found };
    }
    if (!quoted) return [];
    const sides = sidesIn(quoted.slice(1, -1), (id) => find(unescaped(id)), start + head.indexOf(quoted) + 1);
    return sides.map((side) => ({ ...side, id: unescaped(side.id) }));
  });
}

/** Rewrites the ids in an expression, and leaves the rest as it was typed. `idNow` gives null for what is no id. */
export function renameIds(text: string, idNow: (id: string) => string | null): string {
  const splices = idsIn(text, idNow).flatMap(({ start, end, id, indexed, found, isSide }) => {
    if (isSide) return found === id ? [] : { start, end, text: found.replace(/["'\\]/g, "\\$&") };
    const now = indexed ? /^(.*)\[0\]$/s.exec(found)?.[1] : found;
    return now && found !== id ? { start, end, text: expressionFor(now) } : [];
  });
  return applySplices(text, splices);
}
