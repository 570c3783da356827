/**
 * JSON with comments and trailing commas, to plain values. Unlike a library's parser it can pause, keeps
 * ranges only down to a given depth, and reads on past the usual slips, so that all are reported at once.
 */
import type { Sliced } from "../../base/slices";
import { quote } from "../../base/words";
import { LIMITS } from "../../model/limits";
import type { Diagnostics } from "../diagnostics";
import { setOwn, type Keys } from "../document";
import { Char, END, Scanner } from "./scanner";

export interface JsonNode {
  readonly start: number;
  end: number;
  /** For a member of an object. In a list `keyStart` is `start`. */
  readonly key: string | null;
  readonly keyStart: number;
  readonly keyEnd: number;
  /** Null for a single value, and for an object or list below the depth that was asked for. */
  children: JsonNode[] | null;
  /** For a list of the deepest values that were asked for, in place of `children`: the start and end of each. */
  readonly ranges: number[] | null;
}

export interface Parsed {
  readonly value: unknown;
  readonly node: JsonNode;
}

/** An object or list that is being read. One serves all those of its depth in turn. */
class Level {
  object: Keys | null = null;
  list: unknown[] | null = null;
  node: JsonNode | null = null;
  /** Its own key, in the object around it. */
  key: string | null = null;
  start = 0;
  /** Where its last member ended, or -1 if a member may follow without a comma. */
  lastEnd = -1;
  /** Where a comma stands between two digits, and whether another has a blank after it. */
  tightComma = -1;
  looseComma = false;
  /** A bit for each key so far, which spares most of them the search for a twin. */
  keyBits = 0;

  open(
    object: Keys | null,
    list: unknown[] | null,
    node: JsonNode | null,
    key: string | null,
    start: number,
  ): void {
    this.object = object;
    this.list = list;
    this.node = node;
    this.key = key;
    this.start = start;
    this.lastEnd = this.tightComma = -1;
    this.looseComma = false;
    this.keyBits = 0;
  }
}

const STEPS_PER_SLICE = 20_000;
const MOST_SLIPS = 1000;

export class Parser {
  private readonly scanner: Scanner;
  private readonly levels: Level[] = [];
  private depth = 0;
  private root: Parsed | null = null;

  /** Keeps the ranges of values that are nested at most `detail` deep. */
  constructor(
    text: string,
    start: number,
    private readonly detail: number,
    private readonly diagnostics?: Diagnostics,
  ) {
    this.scanner = new Scanner(text, start, diagnostics);
  }

  /** True if the nesting may have been misread, so that the values are not worth checking. */
  get lost(): boolean {
    return this.scanner.lost;
  }

  /** Reads one value. Null if there is none. */
  *parse(): Sliced<Parsed | null> {
    const code = this.scanner.peek();
    if (code === END) return null;
    this.readValue(code, null, null, this.scanner.at, this.scanner.at);
    while (!this.advance()) yield;
    return this.root;
  }

  expectEnd(): void {
    const { scanner } = this;
    if (scanner.lost || scanner.peek() === END) return;
    this.giveUp("the scene has ended before this; remove it, or the closing bracket that came too early");
  }

  private advance(): boolean {
    for (let steps = 0; steps < STEPS_PER_SLICE && this.depth > 0; steps++)
      this.step(this.levels[this.depth - 1]);
    if ((this.diagnostics?.errorCount ?? 0) > MOST_SLIPS) this.stop();
    return this.depth === 0;
  }

  private step(level: Level): void {
    const { scanner } = this;
    const code = scanner.peek();
    const { at } = scanner;
    if (code === Char.comma) return this.readComma(level);
    if (code === Char.closeList || code === Char.closeObject || code === END) return this.close(level, code);
    if (level.lastEnd >= 0) {
      if (scanner.text[at] === ";") {
        level.lastEnd = -1;
        return scanner.complain(at, ++scanner.at, "write a comma, not ;", ",");
      }
      if (code === Char.colon)
        return this.giveUp(`unexpected colon; is a comma or a bracket missing before it?`);
      const last = scanner.text[level.lastEnd - 1];
      scanner.complain(
        level.lastEnd - 1,
        level.lastEnd,
        "a comma is missing after this",
        `${last},`,
        "Add a comma",
      );
    }
    if (level.object) this.readMember(level, level.object, code);
    else this.readValue(code, level, null, at, at);
  }

  private readComma(level: Level): void {
    const { scanner } = this;
    const at = scanner.at++;
    const tight = level.lastEnd === at && isDigit(scanner.text, at + 1) && isDigit(scanner.text, at - 1);
    if (level.lastEnd < 0) scanner.complain(at, at + 1, "this comma has no value before it; remove it", "");
    else if (tight && level.object) {
      scanner.complain(at, at + 1, "this is a decimal comma; write a point", ".", "Write a decimal point");
      while (isDigit(scanner.text, scanner.at)) scanner.at++;
      level.lastEnd = scanner.at;
      return;
    } else if (tight) level.tightComma = at;
    else if (scanner.text.charCodeAt(at + 1) === Char.space) level.looseComma = true;
    level.lastEnd = -1;
  }

  private readMember(level: Level, object: Keys, first: number): void {
    const { scanner } = this;
    const keyStart = scanner.at;
    if (first === Char.openObject || first === Char.openList) {
      return this.giveUp("a key in double quotes belongs here; is a } missing before it?");
    }
    const key = scanner.key(first);
    const keyEnd = scanner.at;
    let code = scanner.peek();
    if (code === Char.colon) scanner.at++;
    else if (scanner.text[scanner.at] === "=")
      scanner.complain(scanner.at, ++scanner.at, "write a colon, not =", ":");
    else if (!endsMember(code)) {
      const written = scanner.text.slice(keyStart, keyEnd);
      scanner.complain(keyStart, keyEnd, "a colon is missing after this key", `${written}:`, "Add a colon");
    }
    code = scanner.peek();
    if (endsMember(code)) {
      scanner.complain(keyStart, keyEnd, `${quote(key)} has no value; write a colon and a value after it`);
      level.lastEnd = keyEnd;
      return;
    }
    const bit = 1 << (key.charCodeAt(0) + key.length);
    if (level.keyBits & bit && Object.hasOwn(object, key)) {
      scanner.complain(keyStart, keyEnd, `${quote(key)} is written twice; keep one of them`);
    }
    level.keyBits |= bit;
    this.readValue(code, level, key, keyStart, keyEnd);
  }

  private readValue(
    code: number,
    parent: Level | null,
    key: string | null,
    keyStart: number,
    keyEnd: number,
  ): void {
    const { scanner, depth } = this;
    const start = scanner.at;
    const vector =
      code === Char.openList && depth > this.detail && depth < LIMITS.nesting && scanner.vector();
    if (vector) return this.deliver(vector, key, null);
    const object = code === Char.openObject ? {} : null;
    const list = code === Char.openList ? [] : null;
    const scalar = object || list ? undefined : scanner.scalar(code);
    let node: JsonNode | null = null;
    if (parent?.node?.ranges) parent.node.ranges.push(start, scanner.at);
    else if (depth <= this.detail) {
      const ranges = list && depth === this.detail - 1 ? [] : null;
      const children = (object || list) && depth < this.detail && !ranges ? [] : null;
      node = { start, end: scanner.at, key, keyStart, keyEnd, children, ranges };
      parent?.node?.children?.push(node);
    }
    if (!object && !list) return this.deliver(scalar, key, node);
    if (depth >= LIMITS.nesting)
      return this.giveUp(`nested more than ${LIMITS.nesting} deep; a scene needs under 10`);
    scanner.at++;
    (this.levels[this.depth++] ??= new Level()).open(object, list, node, key, start);
  }

  private close(level: Level, code: number): void {
    const { scanner } = this;
    if (code !== (level.object ? Char.closeObject : Char.closeList)) {
      const [opener, closer] = level.object ? "{}" : "[]";
      if (code !== END) return this.giveUp(`a ${closer} is missing before this`);
      if (!scanner.lost)
        scanner.complain(level.start, level.start + 1, `this ${opener} is never closed; add a ${closer}`);
      return this.stop();
    }
    scanner.at++;
    if (level.tightComma >= 0 && level.looseComma) this.doubtComma(level);
    this.leave();
  }

  private leave(): void {
    const { object, list, key, node } = this.levels[--this.depth];
    if (node) node.end = this.scanner.at;
    // A list that was pushed to has room for 17, and its copy only for what it holds.
    this.deliver(object ?? list?.slice(), key, node);
  }

  private deliver(value: unknown, key: string | null, node: JsonNode | null): void {
    if (this.depth === 0) {
      this.root = node && { value, node };
      return;
    }
    const parent = this.levels[this.depth - 1];
    if (parent.object) setOwn(parent.object, key ?? "", value);
    else parent.list?.push(value);
    const ranges = parent.node?.ranges;
    if (ranges) ranges[ranges.length - 1] = this.scanner.at;
    parent.lastEnd = this.scanner.at;
  }

  /** `[1,5, 2]` is sound JSON, but more likely a vector of two than of three. */
  private doubtComma({ list, start, tightComma }: Level): void {
    const written = this.scanner.text.slice(start, this.scanner.at);
    if (list?.length !== 3 || written.includes(".")) return;
    const message = `${written.replace(/\s+/g, " ")} is read as 3 numbers; write a point for decimals, or a space after each comma`;
    const span = { start: tightComma, end: tightComma + 1 };
    this.diagnostics?.addSyntax("warning", span, message, ".", "Write a decimal point");
  }

  private giveUp(message: string): void {
    const { scanner } = this;
    if (!scanner.lost) scanner.complain(scanner.at, scanner.at + 1, message);
    this.stop();
  }

  private stop(): void {
    this.scanner.lost = true;
    while (this.depth > 0) this.leave();
  }
}

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= Char.zero && code <= Char.nine;
}

function endsMember(code: number): boolean {
  return code === Char.comma || code === Char.closeObject || code === Char.closeList || code === END;
}
