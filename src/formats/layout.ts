import { isLineBreak, lineEnd } from "../base/lines";
import type { Span, Splice } from "../base/splices";

// Blanks, lines and comments around a place in a text, for edits that keep them.

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\t";
}

function blanksBefore(text: string, offset: number): number {
  let at = offset;
  while (isBlank(text[at - 1])) at--;
  return at;
}

/** Null if something else stands before `offset` on its line. */
export function indentAt(text: string, offset: number): string | null {
  const start = blanksBefore(text, offset);
  return isLineBreak(text.charCodeAt(start - 1)) ? text.slice(start, offset) : null;
}

export function indentOfLine(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && !isLineBreak(text.charCodeAt(start - 1))) start--;
  let end = start;
  while (isBlank(text[end])) end++;
  return text.slice(start, end);
}

/** The end of the line, if only blanks and comments stand between `offset` and there. */
export function endOfComments(text: string, offset: number): number | null {
  for (let at = offset; ; at++) {
    if (isLineBreak(text.charCodeAt(at)) || text.startsWith("//", at) || text[at] === "#")
      return lineEnd(text, at);
    if (text.startsWith("/*", at)) at = text.indexOf("*/", at + 2) + 1 || text.length;
    else if (!isBlank(text[at])) return null;
  }
}

/** Widens what is removed by the blanks on one side, or to its whole line if nothing else is on it. */
export function withBlanks(text: string, start: number, end: number, takesAfter: boolean): Span {
  const before = blanksBefore(text, start);
  let after = end;
  while (isBlank(text[after])) after++;
  const startsLine = indentAt(text, start) !== null;
  if (startsLine && isLineBreak(text.charCodeAt(after))) {
    return { start: before, end: after + (text.startsWith("\r\n", after) ? 2 : 1) };
  }
  return startsLine || takesAfter ? { start, end: after } : { start: before, end };
}
