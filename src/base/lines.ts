/** Both count from 0, and a column counts UTF-16 units. */
export interface LineColumn {
  readonly line: number;
  readonly column: number;
}

const LF = 10;
const CR = 13;

/** Converts between offsets and lines. A line ends at LF, CRLF or CR. */
export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    if (text.includes("\r") && /\r(?!\n)/.test(text)) {
      const lineBreak = /\r\n?|\n/g;
      while (lineBreak.test(text)) this.starts.push(lineBreak.lastIndex);
    } else {
      // Several times quicker, which a text of megabytes needs.
      for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
    }
  }

  get lineCount(): number {
    return this.starts.length;
  }

  positionAt(offset: number): LineColumn {
    const line = lastAtMost(this.starts.length, (place) => this.starts[place], offset);
    return { line, column: offset - this.starts[line] };
  }

  /** A position past the end of its line, or of the text, is taken as that end. */
  offsetAt(line: number, column = 0): number {
    if (line >= this.starts.length) return this.text.length;
    const start = this.starts[Math.max(line, 0)];
    return Math.min(start + column, lineEnd(this.text, start));
  }
}

/** The last place in an ascending sequence whose value is at most `limit`, or 0. */
export function lastAtMost(count: number, valueAt: (place: number) => number, limit: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (valueAt(middle) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function isLineBreak(code: number): boolean {
  return code === LF || code === CR;
}

/** The offset of the line break at or after `offset`, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && !isLineBreak(text.charCodeAt(at))) at++;
  return at;
}

/** The line break that the text uses. */
export function lineBreakOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
}
