import type { Span } from "../../base/splices";
import type { Diagnostics } from "../diagnostics";
import { FENCE, skipFence } from "../fences";

export interface Token extends Span {
  readonly type: "word" | "number" | "text" | "sign" | "end";
  readonly text: string;
  /** True if it is the first on its line. */
  readonly startsLine: boolean;
}

const BLANKS = /[\s\u200b\p{Cc}]+|(?:#|\/\/).*/uy;
/** Where a value is due, this is no comment. */
const COLOR = /(?<==)[ \t]*(#[\da-f]{6})\b/iy;
/** As a value, a text may run across lines. A quote that starts a word is taken to open another text. */
const LONG_TEXT = /"[^"]*"(?![\p{L}\p{N}_])/uy;
const PATTERNS = [
  ["number", /0x[\da-f]+|[+\-−–]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy],
  ["word", /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy],
  ["text", /"[^"\r\n]*"?|[“„][^“”"\r\n]*[“”"]?|'[^'\r\n]*'/y],
] as const;
const VALUE_PATTERNS = [["text", LONG_TEXT], ...PATTERNS] as const;

/** The tokens of a joint file, one at a time. */
export class Tokens {
  next: Token;
  /** Where the last token that was taken ends. */
  lastEnd = 0;

  constructor(
    private readonly text: string,
    private readonly diagnostics: Diagnostics,
  ) {
    this.next = this.scan(0);
  }

  take(): Token {
    const token = this.next;
    this.lastEnd = token.end;
    this.next = this.scan(token.end);
    return token;
  }

  /** The token after the next. */
  peek(): Token {
    return this.scan(this.next.end);
  }

  /** True if the next token is one of these signs. */
  sees(signs: string): boolean {
    return this.next.type === "sign" && signs.includes(this.next.text);
  }

  get ended(): boolean {
    return this.next.type === "end";
  }

  private scan(from: number): Token {
    const { text } = this;
    COLOR.lastIndex = from;
    const color = COLOR.exec(text)?.[1];
    if (color) {
      const end = COLOR.lastIndex;
      return { type: "word", text: color, start: end - color.length, end, startsLine: false };
    }
    let start = from;
    for (;;) {
      BLANKS.lastIndex = start;
      if (BLANKS.test(text)) start = BLANKS.lastIndex;
      else if (text.startsWith(FENCE, start)) start = skipFence(text, start, this.diagnostics);
      else if (text.startsWith("/*", start)) {
        const close = text.indexOf("*/", start + 2);
        start = close < 0 ? text.length : close + 2;
      } else break;
    }
    const startsLine = /[\r\n]/.test(text.slice(from, start));
    if (start >= text.length) return { type: "end", text: "", start, end: start, startsLine };
    for (const [type, pattern] of text[from - 1] === "=" ? VALUE_PATTERNS : PATTERNS) {
      pattern.lastIndex = start;
      const match = pattern.exec(text);
      if (match) return { type, text: match[0], start, end: pattern.lastIndex, startsLine };
    }
    return { type: "sign", text: text[start], start, end: start + 1, startsLine };
  }
}
