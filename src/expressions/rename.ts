import { expressionFor } from "./names";

const WORD = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const STEP = String.raw`\.${WORD}|\[\d+\]`;
/** A string, which is passed over, or a word or `id("…")` with all the `.name` and `[3]` that follow it. */
const CHAIN = new RegExp(
  String.raw`(?<![\p{L}\d_$.])(id\(\s*(${QUOTED})\s*\)|${WORD})((?:${STEP})*)|${QUOTED}`,
  "gu",
);

/**
 * Rewrites the ids in an expression, and leaves the rest as it was typed. `idNow` gives null for what is no id.
 * As in the compiler, the longest id that a chain starts with is the one meant.
 */
export function renameIds(text: string, idNow: (id: string) => string | null): string {
  return text.replace(CHAIN, (chain, head?: string, quoted?: string, tail = "", at = 0) => {
    const after = text.slice(at + chain.length).trimStart();
    if (head === undefined || after.startsWith("(")) return chain;
    const first = quoted?.slice(1, -1).replace(/\\(.)/g, "$1") ?? head;
    const steps: string[] = tail.match(new RegExp(STEP, "gu")) ?? [];
    for (let count = steps.length; count >= 0; count--) {
      const id = first + steps.slice(0, count).join("");
      // A bare `frame` or `error` is never an id.
      if (!quoted && expressionFor(id) !== id) continue;
      const indexed = count === steps.length && after.startsWith("[");
      const now = indexed ? idNow(`${id}[0]`)?.match(/^(.*)\[0\]$/s)?.[1] : idNow(id);
      if (now) return now === id ? chain : expressionFor(now) + steps.slice(count).join("");
    }
    return chain;
  });
}
