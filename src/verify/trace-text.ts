// Finds the objects in what a program printed. They are meant to be JSON, but come from printf, repr and console.log.
import { lineEnd } from "../base/lines";
import { quote } from "../base/words";

export const EXAMPLE_LINE = '{ "pass": 1, "positions": [[0, 0], [1, 0]] }';

/** What is wrong at an offset of the text. */
export class TraceError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

/** A value, and where it was written. An object's keys have no case and no separators: `springforces`. */
export interface Written {
  readonly value: number | string | Written[] | Fields;
  readonly start: number;
  readonly end: number;
}
export type Fields = Map<string, Written>;
export type WrittenObject = Written & { readonly value: Fields };

export type Piece =
  | { readonly type: "object"; readonly object: WrittenObject }
  /** Other output, and a last line that the program did not finish. */
  | { readonly type: "other" | "cut"; readonly at: number };

/** What may stand between two objects: space, the marks that make one array of them, comments and fences. */
const BETWEEN = /(?:[\s,[\]]+|(?:#|\/\/|```)[^\r\n]*)*/y;
const OTHER_OUTPUT = /[^{\r\n]*/y;
const TRACE_KEY = /\b(?:pass|positions)["']?\s*[:=]/i;

// Commas count as space: numpy prints none, and a loop around printf prints one too many.
const SPACE = /[\s,]*/y;
const STRING = /"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'/y;
/** C prints nan and inf, Python NaN and Infinity, and MSVC -nan(ind). JavaScript writes NaN as null. */
const NUMBER =
  /(?:[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan(?:\(\w*\))?|inf(?:inity)?)|null|None)(?![\w.])/iy;
/** A list, a tuple, or a call such as `Vector2(`, `array(` and `np.float64(`. */
const OPENING = /(?:[a-z_][\w.]*)?\(|\[/iy;
const OBJECT = /(?:[a-z_]\w* ?)?\{/iy;
const WORD = /[a-z_][\w.=]*/iy;
const KEY = /[a-z_]\w*/iy;
const COLON = /\s*[:=]/y;
const TOKEN = /[^\s,[\]{}()]+|./sy;
const DEEPEST = 200;

export function* piecesOf(text: string): Generator<Piece> {
  const parser = new Parser(text);
  for (parser.take(BETWEEN); parser.at < text.length; parser.take(BETWEEN)) {
    const start = parser.at;
    if (parser.take(OTHER_OUTPUT)) {
      // What stands before an object on its line, such as a logger's prefix, loses nothing.
      if (text[parser.at] !== "{") yield { type: "other", at: start };
      continue;
    }
    try {
      const object = parser.value(0) as WrittenObject;
      const isTrace = ["frame", "pass", "positions"].some((key) => object.value.has(key));
      yield isTrace ? { type: "object", object } : { type: "other", at: start };
    } catch (error) {
      if (!(error instanceof TraceError)) throw error;
      if (!text.includes("}", error.at)) return yield { type: "cut", at: start };
      if (TRACE_KEY.test(text.slice(start, lineEnd(text, Math.max(start, error.at - 1))))) throw error;
      parser.at = lineEnd(text, start);
      yield { type: "other", at: start };
    }
  }
}

/** Also for a number in quotes. */
export function numberIn(word: string): number | undefined {
  NUMBER.lastIndex = 0;
  return NUMBER.exec(word)?.[0] === word ? toNumber(word) : undefined;
}

function toNumber(word: string): number {
  const number = Number(word);
  return Number.isNaN(number) && /inf/i.test(word) ? (word[0] === "-" ? -Infinity : Infinity) : number;
}

class Parser {
  at = 0;
  private outermost = 0;

  constructor(private readonly text: string) {}

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.at, (this.at = pattern.lastIndex));
  }

  value(depth: number): Written {
    this.take(SPACE);
    const start = this.at;
    if (depth === 0) this.outermost = start;
    if (depth > DEEPEST) throw new TraceError("the brackets here are nested too deeply", start);
    return { value: this.content(depth), start, end: this.at };
  }

  private content(depth: number): Written["value"] {
    const number = this.take(NUMBER);
    if (number) return toNumber(number);
    const opening = this.take(OPENING);
    if (opening) {
      const items: Written[] = [];
      while (!this.closes(opening === "[" ? "]" : ")")) items.push(this.value(depth + 1));
      const [only, ...more] = items.filter(({ value }) => typeof value !== "string");
      return opening.length > 1 && only && more.length === 0 ? only.value : items;
    }
    if (this.take(OBJECT)) return this.fields(depth);
    return this.take(STRING)?.slice(1, -1) ?? this.take(WORD) ?? this.refuse("a number or a list");
  }

  private fields(depth: number): Fields {
    const [fields, start]: [Fields, number] = [new Map(), this.at - 1];
    while (!this.closes("}")) {
      const before = this.at;
      const key = this.take(STRING) ?? this.take(KEY);
      if (key === undefined || !this.take(COLON)) {
        this.at = before;
        this.refuse("a key and a colon");
      }
      fields.set(key.toLowerCase().replace(/[-_ "']/g, ""), this.value(depth + 1));
    }
    if (depth > 0 && fields.has("positions") && this.startsLine(start)) this.refuseAsCut();
    return fields;
  }

  private closes(bracket: string): boolean {
    this.take(SPACE);
    if (this.text[this.at] !== bracket) return false;
    this.at++;
    return true;
  }

  private startsLine(offset: number): boolean {
    return /[\r\n]/.test(this.text[offset - 1]);
  }

  private refuseAsCut(): never {
    throw new TraceError("this line is cut off before its closing brace", this.outermost);
  }

  private refuse(wanted: string): never {
    const { at, text } = this;
    const next = text.slice(lineEnd(text, at)).trimStart();
    const isOpen = !text.slice(this.outermost, lineEnd(text, at)).trimEnd().endsWith("}");
    const isFirstLine = lineEnd(text, this.outermost) >= at;
    if ((text[at] === "{" && this.startsLine(at)) || (isFirstLine && isOpen && next.startsWith("{")))
      this.refuseAsCut();
    const hint = /^\d,\d$/.test(text.slice(at - 2, at + 1)) ? `; ${DECIMAL_COMMA}` : "";
    throw new TraceError(`${quote(this.take(TOKEN) ?? "")} stands where ${wanted} should${hint}`, at);
  }
}

export const DECIMAL_COMMA =
  "if that comma marks decimals, print with a point, as the C or invariant locale does";
