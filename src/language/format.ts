import { createScanner, format } from "jsonc-parser";
import type { Span, Splice } from "../base/splices";

/**
 * Mends the indentation and the spaces in a part of a scene, and keeps its lines as they were laid out.
 * A scene that is all on one line has no layout to keep, and is spread out.
 */
export function formatJson(
  text: string,
  { start, end }: Span,
  options: { readonly tabSize: number; readonly insertSpaces: boolean },
): Splice[] {
  const keepLines = /[\r\n]/.test(text.trim());
  const edits = format(text, { offset: start, length: end - start }, { ...options, keepLines });
  const splices = new Map(
    edits.map(({ offset, length, content }) => [
      offset,
      { start: offset, end: offset + length, text: content },
    ]),
  );
  // The library would write "[ 0, 1 ]" and "{ }".
  const scanner = createScanner(text, true);
  for (let last = "", after = 0; keepLines && after < end; after = scanner.getPosition()) {
    scanner.scan();
    const at = scanner.getTokenOffset();
    if (at >= text.length) break;
    const isTight = last === "[" || text[at] === "]" || last + text[at] === "{}";
    if (isTight && after >= start && /^[ \t]*$/.test(text.slice(after, at))) {
      if (at > after) splices.set(after, { start: after, end: at, text: "" });
      else splices.delete(after);
    }
    last = text[at];
  }
  return [...splices.values()].sort((a, b) => a.start - b.start);
}
