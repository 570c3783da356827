import { isLineBreak, lineEnd } from "../../base/lines";
import { numberIn } from "../../base/numbers";
import { clip } from "../../base/words";
import type { Diagnostics } from "../diagnostics";
import { FENCE, skipFence } from "../fences";

export const Char = {
  space: 32,
  quote: 34,
  hash: 35,
  star: 42,
  comma: 44,
  minus: 45,
  point: 46,
  slash: 47,
  zero: 48,
  nine: 57,
  colon: 58,
  openList: 91,
  backslash: 92,
  closeList: 93,
  backtick: 96,
  openObject: 123,
  closeObject: 125,
} as const;

export const END = -1;

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const WORD = /(?:[^\s,:;=[\]{}"/]|\/(?![/*])| (?=\/ )|(?<=\/) )*/y;
const LONGEST_WORD = 1000;
const OTHER_QUOTES = "'‘’“”„«»`";
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const LITERALS = new Map<string, boolean | null>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["none", null],
]);

/** Recent keys by hash: a big scene repeats a dozen, and reusing them spares a string for each. */
const recentKeys = new Array<string>(256).fill("");
/** V8 keeps a longer slice as a view of the whole text, which would then never be freed. */
const LONGEST_KEPT = 12;

/** Reads JSON's single values, and what people type in their place. */
export class Scanner {
  /** Set when the rest of the text may have been misread. */
  lost = false;

  constructor(
    readonly text: string,
    public at: number,
    private readonly diagnostics?: Diagnostics,
  ) {}

  complain(start: number, end: number, message: string, replacement?: string, title?: string): void {
    this.diagnostics?.addSyntax("error", { start, end }, message, replacement, title);
  }

  /** Passes blanks and comments, and returns the next character, or END. */
  peek(): number {
    const { text } = this;
    let { at } = this;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code <= Char.space || (code > 127 && /[\s\u200b]/.test(text[at]))) continue;
      if (code === Char.backtick && text.startsWith(FENCE, at)) {
        at = skipFence(text, at, this.diagnostics) - 1;
        continue;
      }
      if (code === Char.hash || (code === Char.slash && "/*".includes(text[at + 1]))) {
        at = this.commentEnd(at) - 1;
        continue;
      }
      this.at = at;
      return code;
    }
    this.at = text.length;
    return END;
  }

  private commentEnd(start: number): number {
    const { text } = this;
    if (text[start] === "#") this.complain(start, start + 1, "a comment starts with //", "//");
    if (text[start] === "#" || text[start + 1] === "/") return lineEnd(text, start);
    const close = text.indexOf("*/", start + 2);
    if (close >= 0) return close + 2;
    this.complain(start, start + 2, "this comment is never closed; end it with */");
    this.lost = true;
    return text.length;
  }

  key(code: number): string {
    if (code !== Char.quote) return this.inOtherQuotes() ?? this.unquoted(this.word(), "a key");
    const { text } = this;
    const start = this.at + 1;
    let hash = 0;
    let at = start;
    for (; at < text.length; at++) {
      const next = text.charCodeAt(at);
      if (next === Char.quote) break;
      if (next === Char.backslash || next < Char.space) return this.string();
      hash = (hash * 31 + next) & 255;
    }
    if (at === text.length) return this.string();
    this.at = at + 1;
    const known = recentKeys[hash];
    let same = known.length === at - start;
    for (let i = 0; same && i < known.length; i++) same = known.charCodeAt(i) === text.charCodeAt(start + i);
    if (same) return known;
    const key = text.slice(start, at);
    if (key.length <= LONGEST_KEPT) recentKeys[hash] = key;
    return key;
  }

  /** A string, number, boolean or null that starts with `code`. */
  scalar(code: number): unknown {
    if (code === Char.quote) return this.string();
    return this.shortNumber(code) ?? this.inOtherQuotes() ?? this.literal();
  }

  /** Reads `[x, y]` or `[x, y, z]`, if it is written just so. A large scene is full of them. */
  vector(): number[] | undefined {
    const start = this.at++;
    const x = this.shortNumber(this.text.charCodeAt(this.at));
    const y = x === undefined ? x : this.nextNumber();
    const flat = this.text.charCodeAt(this.at) === Char.closeList;
    const z = y === undefined ? y : flat ? 0 : this.nextNumber();
    if (
      x !== undefined &&
      y !== undefined &&
      z !== undefined &&
      this.text.charCodeAt(this.at++) === Char.closeList
    )
      return flat ? [x, y] : [x, y, z];
    this.at = start;
    return undefined;
  }

  private nextNumber(): number | undefined {
    const { text, at } = this;
    if (text.charCodeAt(at) !== Char.comma || text.charCodeAt(at + 1) !== Char.space) return undefined;
    this.at = at + 2;
    return this.shortNumber(text.charCodeAt(this.at));
  }

  private string(): string {
    const { text } = this;
    const start = this.at;
    let escaped = false;
    let at = start + 1;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === Char.quote) {
        this.at = at + 1;
        return escaped ? this.unescape(start, at) : text.slice(start + 1, at);
      }
      if (isLineBreak(code)) break;
      if (code === Char.backslash && !isLineBreak(text.charCodeAt(at + 1))) {
        escaped = true;
        at++;
      }
    }
    this.at = Math.min(at, text.length);
    this.complain(start, this.at, 'this text is never closed; end it with " on the same line');
    this.lost = true;
    return text.slice(start + 1, at);
  }

  private unescape(open: number, close: number): string {
    const inside = this.text.slice(open + 1, close);
    try {
      return JSON.parse(`"${inside.replaceAll("\t", "\\t")}"`) as string;
    } catch {
      const message = "a backslash starts an escape; write \\\\ for the backslash itself, or / in a path";
      this.complain(open, close + 1, message, JSON.stringify(inside));
      return inside;
    }
  }

  /** Up to 15 digits and a power of ten are exact, so their quotient is the correctly rounded number. */
  private shortNumber(first: number): number | undefined {
    const { text } = this;
    const start = first === Char.minus ? this.at + 1 : this.at;
    let digits = 0;
    let point = -1;
    let at = start;
    let code = END;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code >= Char.zero && code <= Char.nine) digits = digits * 10 + (code - Char.zero);
      else if (code === Char.point && point < 0) point = at;
      else break;
    }
    const ended = code === Char.comma || code === Char.closeList || code === Char.closeObject;
    const whole = (point < 0 ? at : point) - start;
    if (whole === 0 || point === at - 1 || (whole > 1 && text.charCodeAt(start) === Char.zero))
      return undefined;
    if (!ended && (code > Char.space || text[at + 1] === "/")) return undefined;
    const from = this.at;
    this.at = at;
    if (at - start > 15) return Number(text.slice(from, at));
    const size = point < 0 ? digits : digits / POWERS_OF_TEN[at - point - 1];
    return first === Char.minus ? -size : size;
  }

  private inOtherQuotes(): string | undefined {
    const { text, at: start } = this;
    if (!OTHER_QUOTES.includes(text[start])) return undefined;
    const closers = text[start] === "'" ? "'" : `${OTHER_QUOTES}"`;
    let at = start + 1;
    while (at < text.length && !closers.includes(text[at]) && !isLineBreak(text.charCodeAt(at))) at++;
    const inside = text.slice(start + 1, at);
    this.at = Math.min(at + 1, text.length);
    this.complain(
      start,
      this.at,
      `text goes in straight double quotes, not ${text[start]}`,
      JSON.stringify(inside),
    );
    return inside;
  }

  private word(): string {
    WORD.lastIndex = 0;
    const word = WORD.exec(this.text.slice(this.at, this.at + LONGEST_WORD))?.[0] || this.text[this.at];
    this.at += word.length;
    return word;
  }

  private literal(): unknown {
    const start = this.at;
    const word = this.word();
    if (word === "true" || word === "false") return word === "true";
    if (JSON_NUMBER.test(word)) return Number(word);
    const value = LITERALS.has(word.toLowerCase()) ? LITERALS.get(word.toLowerCase()) : numberIn(word);
    if (value === undefined && /^[+-]?(nan|inf|infinity)$/i.test(word)) {
      this.complain(start, this.at, `${word} is not allowed; write a finite number`);
      return 0;
    }
    if (value === undefined) return this.unquoted(word, "text");
    if (word !== String(value)) {
      this.complain(start, this.at, `JSON has no ${clip(word)}; write ${value}`, String(value));
    }
    return value;
  }

  private unquoted(word: string, what: string): string {
    const start = this.at - word.length;
    if (/^[\p{L}_$]/u.test(word)) {
      this.complain(
        start,
        this.at,
        `${what} goes in double quotes; write "${clip(word)}"`,
        JSON.stringify(word),
      );
    } else {
      const expected = what === "text" ? "a number, or text in double quotes" : "a key in double quotes";
      this.complain(start, this.at, `unexpected ${clip(word)}; write ${expected}`);
    }
    return word;
  }
}
