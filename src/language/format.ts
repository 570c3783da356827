import { format } from "jsonc-parser";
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
  return edits.flatMap(({ offset, length, content }) => {
    // The library would write "[ 0, 1 ]" and "{ }".
    const isTight =
      content === " " && /^(\[[^/]|[^/]\]|\{\})$/.test(text[offset - 1] + text[offset + length]);
    return isTight && length === 0
      ? []
      : { start: offset, end: offset + length, text: isTight ? "" : content };
  });
}
