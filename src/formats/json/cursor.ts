import { createScanner } from "jsonc-parser";
import type { Span } from "../../base/splices";

/** An object or a list that is open. */
export interface Holder {
  readonly isList: boolean;
  /** The keys that are written in it, but for one under the cursor. */
  readonly keys: string[];
  type?: string;
}

/** Where an offset stands in a text that is being typed, and so may not parse. */
export interface Cursor {
  /** The key or value under it, with its quotes. Empty if there is none. */
  readonly span: Span;
  readonly atKey: boolean;
  /** From the outermost in. */
  readonly holders: readonly Holder[];
  /** For each holder, the key that leads on, or null in a list. */
  readonly path: readonly (string | null)[];
  /** Where a comma is missing before it. */
  readonly commaAt?: number;
  /** The first character of the next token, or nothing at the end. */
  readonly next: string;
}

/** How far past the cursor a `type` or a key is looked for. */
const LOOKS_AHEAD = 20_000;
const SIGNS = "{}[]:,";

/** Null in a comment. */
export function cursorAt(text: string, offset: number): Cursor | null {
  const scanner = createScanner(text, false);
  const open: Holder[] = [];
  const path: (string | null)[] = [];
  let found: Omit<Cursor, "next"> | undefined;
  let next: string | undefined;
  let last = { start: 0, end: 0, first: "" };

  const wordAt = ({ start, end }: Span): string => text.slice(start, end).replace(/^"|"$/g, "");
  const cursorOn = (span: Span): Omit<Cursor, "next"> => {
    const atKey = open.at(-1)?.isList === false && last.first !== ":";
    return {
      span,
      atKey,
      holders: [...open],
      path: atKey ? path.with(-1, wordAt(span)) : [...path],
      commaAt: "{[:,".includes(last.first) ? undefined : last.end,
    };
  };

  while (scanner.getPosition() < Math.min(text.length, offset + LOOKS_AHEAD)) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const first = text[start];
    if (first === "/" && start < offset && offset <= end) return null;
    if (first === "/" || first.trim() === "") continue;

    if (!found && (start >= offset || (end >= offset && !SIGNS.includes(first)))) {
      const isUnder = start <= offset && !SIGNS.includes(first);
      found = cursorOn(isUnder ? { start, end } : { start: offset, end: offset });
    }
    if (found && start >= found.span.end) next ??= first;

    const holder = open.at(-1);
    if (first === "{" || first === "[") {
      open.push({ isList: first === "[", keys: [] });
      path.push(null);
    } else if (first === "}" || first === "]") {
      open.pop();
      path.pop();
    } else if (first === ":" && holder?.isList === false) {
      const key = (path[path.length - 1] = wordAt(last));
      if (last.start !== found?.span.start || last.end !== found.span.end) holder.keys.push(key);
    } else if (last.first === ":" && holder && /^(type|kind)$/i.test(path.at(-1) ?? "")) {
      holder.type = wordAt({ start, end });
    }
    last = { start, end, first };
  }
  return { ...(found ?? cursorOn({ start: offset, end: offset })), next: next ?? "" };
}
