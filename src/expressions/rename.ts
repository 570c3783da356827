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
}

/**
 * The ids in an expression, which need not be sound. `find` gives null for what is no id.
 * As in the compiler, the longest id that a chain starts with is the one meant.
 */
export function idsIn<Found>(text: string, find: (id: string) => Found | null): NamedId<Found>[] {
  return [...text.matchAll(CHAIN)].flatMap(({ 0: chain, 1: head, 2: quoted, 3: tail, index: start }) => {
    const after = text.slice(start + chain.length).trimStart();
    if (!head || after.startsWith("(")) return [];
    const first = quoted ? quoted.slice(1, -1).replace(/\\(.)/g, "$1") : head;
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
    return [];
  });
}

/** Rewrites the ids in an expression, and leaves the rest as it was typed. `idNow` gives null for what is no id. */
export function renameIds(text: string, idNow: (id: string) => string | null): string {
  const splices = idsIn(text, idNow).flatMap(({ start, end, id, indexed, found }) => {
    const now = indexed ? /^(.*)\[0\]$/s.exec(found)?.[1] : found;
    return now && found !== id ? { start, end, text: expressionFor(now) } : [];
  });
  return applySplices(text, splices);
}
