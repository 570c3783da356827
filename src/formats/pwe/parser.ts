import { numberIn } from "../../base/numbers";
import { isSliceEnd, type Sliced } from "../../base/slices";
import type { Span } from "../../base/splices";
import { clip, fold, listOf, nearest } from "../../base/words";
import type { Diagnostics } from "../diagnostics";
import { Tokens, type Token } from "./tokens";

export interface Value extends Span {
  /** A word and a text are both strings. Undefined for what only the engine understands. */
  readonly value: number | string | readonly Value[] | undefined;
}

/** `key = value`, with its semicolon. */
export interface Setting extends Span {
  readonly key: Token;
  readonly value: Value;
}

/** `name label { ... }`. */
export interface Block {
  /** As we spell it. */
  readonly name: string;
  readonly head: Token;
  readonly label: Token | undefined;
  readonly start: number;
  end: number;
  readonly settings: Setting[];
  readonly blocks: Block[];
}

/** The blocks that are read, by the block that they stand in. Any other is passed over. */
export const KNOWN = new Map([
  ["", ["world", "systems"]],
  ["world", ["entity", "soft"]],
  ["systems", ["joint", "soft", "gravity", "integrate", "damping", "ground_contact"]],
]);
const DIRECTIVES = ["import", "from", "module", "export"];
const BOND_OPTIONS = ["order", "polarity", "cloud", "min", "max"];
const MOST_SLIPS = 1000;

export class Parser {
  /** True if braces do not pair up, so that the blocks are not worth reading. */
  lost = false;
  private readonly tokens: Tokens;

  constructor(
    private readonly text: string,
    private readonly diagnostics: Diagnostics,
  ) {
    this.tokens = new Tokens(text, diagnostics);
  }

  *parse(): Sliced<Block> {
    const { tokens } = this;
    const file = newBlock("", tokens.next, undefined);
    const open = [file];
    for (let turn = 0; !tokens.ended && !this.lost; turn++) {
      const block = open[open.length - 1];
      const token = tokens.take();
      if (token.type === "word") this.statement(token, block, open);
      else if (token.text === "}" && block !== file) open.splice(-1)[0].end = token.end;
      else if (token.text === "}")
        this.giveUp(token, "this } closes nothing; remove it, or add the { that it belongs to");
      else if (token.text === "{") this.giveUp(token, "a block needs a name before its {");
      else if (!";,".includes(token.text))
        this.skipLine(token, `unexpected ${clip(token.text)}; write key = value, or a block`);
      if (this.diagnostics.errorCount > MOST_SLIPS) this.lost = true;
      if (isSliceEnd(turn)) yield;
    }
    if (open.length > 1) this.neverClosed(open[open.length - 1].head);
    file.end = this.text.length;
    return file;
  }

  private statement(head: Token, parent: Block, open: Block[]): void {
    const { tokens, diagnostics } = this;
    if (tokens.sees("=:")) return this.setting(head, parent);
    if (DIRECTIVES.includes(head.text)) {
      diagnostics.addSyntax(
        "warning",
        head,
        `this ${head.text} line is ignored: Tautline reads the one file`,
      );
      return this.skipLine();
    }
    if (head.text === "array" && tokens.next.type === "number") return this.ignoreArray(head);
    const label = tokens.next.type === "word" || tokens.next.type === "text" ? tokens.take() : undefined;
    if (head.text === "bond" && tokens.next.type === "word") return this.ignoreBond(head);
    if (tokens.sees("[")) this.skipBrackets();
    const known = KNOWN.get(parent.name) ?? [];
    const name = known.find((one) => fold(one) === fold(head.text));
    if (!tokens.sees("{")) {
      const advice = name
        ? `write { after ${name} or its name; a name that is not one plain word goes in double quotes`
        : `write = and a value after ${clip(head.text)}, or { for a block`;
      return this.skipLine(head, advice);
    }

    if (name === undefined) return this.ignoreBlock(head, parent, known);
    if (name !== head.text) diagnostics.addSyntax("hint", head, `${head.text} is read as ${name}`, name);
    tokens.take();
    const block = newBlock(name, head, label);
    parent.blocks.push(block);
    open.push(block);
  }

  /** `array 2 name { 1, 2 }`, with or without its values. */
  private ignoreArray(head: Token): void {
    const { tokens } = this;
    this.diagnostics.addSyntax("warning", head, "this array is ignored: joints do not use an entity's state");
    tokens.take();
    if (tokens.next.type === "word") tokens.take();
    if (tokens.sees("{") && !this.skipBrackets()) this.neverClosed(head);
  }

  /** `bond a b order = 2`, from its second name on. */
  private ignoreBond(head: Token): void {
    const { tokens } = this;
    this.diagnostics.addSyntax(
      "warning",
      head,
      "this bond is ignored: it is a drawn line, and holds nothing",
    );
    tokens.take();
    while (BOND_OPTIONS.includes(tokens.next.text) && tokens.peek().text === "=")
      this.setting(tokens.take(), newBlock("bond", head, undefined));
  }

  private ignoreBlock(head: Token, parent: Block, known: readonly string[]): void {
    const home = [...KNOWN].find(([, names]) => names.includes(fold(head.text)))?.[0];
    if (home !== undefined && (home === "" || !KNOWN.has(parent.name))) {
      return this.giveUp(head, `${head.text} cannot stand inside ${parent.name}; is a } missing before it?`);
    }
    const near = nearest(head.text, known);
    const why = home
      ? `it belongs in ${home} { }`
      : near
        ? `did you mean ${near}?`
        : known.length > 0
          ? `here Tautline reads ${listOf(known, "and")}`
          : "";
    const message = `the ${clip(head.text)} block is ignored${why && `; ${why}`}`;
    this.diagnostics.addSyntax("warning", head, message, home ? undefined : near);
    if (!this.skipBrackets()) this.neverClosed(head);
  }

  private setting(key: Token, block: Block): void {
    const { tokens, diagnostics } = this;
    const sign = tokens.take();
    if (sign.text === ":") diagnostics.addSyntax("error", sign, "write =, not a colon", " =", "Write =");
    if (tokens.ended || tokens.sees(";}"))
      return diagnostics.addSyntax("error", sign, `${clip(key.text)} has no value; write one after the =`);
    let value = tokens.sees("(") ? this.tuple() : this.single();
    const comma = tokens.next;
    if (
      typeof value.value === "number" &&
      comma.start === value.end &&
      /^,\d/.test(this.text.slice(comma.start, comma.end + 1))
    ) {
      diagnostics.addSyntax(
        "error",
        comma,
        "this is a decimal comma; write a point",
        ".",
        "Write a decimal point",
      );
      tokens.take();
      tokens.take();
    }
    // A comma after a tag brings another tag, unless that word starts a setting or a block.
    while (key.text === "tag" && block.name === "entity" && tokens.sees(",")) {
      tokens.take();
      if (tokens.next.type === "word" && !/^[=:{]$/.test(tokens.peek().text)) tokens.take();
    }
    // A unit, as in 0.5 [m/s], only annotates.
    if (tokens.sees("[")) this.skipBrackets();
    if (!tokens.next.startsLine && !tokens.ended && tokens.next.type !== "word" && !tokens.sees(";,}")) {
      this.skipLine();
      value = { start: value.start, end: tokens.lastEnd, value: undefined };
    }
    if (tokens.sees(";")) tokens.take();
    block.settings.push({ key, value, start: key.start, end: tokens.lastEnd });
  }

  private single(): Value {
    const { tokens } = this;
    const { start } = tokens.next;
    if (tokens.sees("([{")) {
      this.skipBrackets();
      return { start, end: tokens.lastEnd, value: undefined };
    }
    const token = tokens.take();
    if (token.type === "text" && !/.["“”']$/s.test(token.text)) {
      this.diagnostics.addSyntax("error", token, 'this text is never closed; end it with "');
    }
    if (token.type !== "number")
      return { ...token, value: token.type === "sign" ? undefined : wordOf(token) };
    if (/^0x/i.test(token.text)) return { ...token, value: token.text };
    const divisor = tokens.sees("/") ? tokens.take().text + tokens.take().text : "";
    return { start, end: tokens.lastEnd, value: numberIn(token.text + divisor) };
  }

  private tuple(): Value {
    const { tokens } = this;
    const open = tokens.take();
    const parts: Value[] = [];
    while (!tokens.ended && !tokens.sees("){}")) {
      if (tokens.sees(",")) tokens.take();
      else parts.push(this.single());
    }
    if (tokens.sees(")")) tokens.take();
    else this.diagnostics.addSyntax("error", open, "this ( is never closed; add a )");
    return { start: open.start, end: tokens.lastEnd, value: parts };
  }

  /** Passes a bracket and all up to its partner. False if the text ends first. */
  private skipBrackets(): boolean {
    const { tokens } = this;
    const opener = tokens.take().text;
    const closer = ")]}"["([{".indexOf(opener)];
    let depth = 1;
    while (depth > 0 && !tokens.ended) {
      if (opener !== "{" && tokens.sees("{}")) return true;
      if (tokens.sees(opener + closer)) depth += tokens.sees(opener) ? 1 : -1;
      tokens.take();
    }
    return depth === 0;
  }

  private skipLine(blamed?: Span, message = ""): void {
    const { tokens } = this;
    if (blamed) this.diagnostics.addSyntax("error", blamed, message);
    while (!tokens.ended && !tokens.next.startsLine && !tokens.sees(";}")) {
      if (tokens.sees("{")) this.skipBrackets();
      else tokens.take();
    }
  }

  private neverClosed(head: Token): void {
    this.giveUp(head, `this ${clip(head.text)} block is never closed; add a }`);
  }

  private giveUp(span: Span, message: string): void {
    if (!this.lost) this.diagnostics.addSyntax("error", span, message);
    this.lost = true;
  }
}

/** A word, or a text without its quotes. */
export function wordOf({ type, text }: Token): string {
  return type === "text" ? text.slice(1, -1).replaceAll("\r\n", "\n") : text;
}

function newBlock(name: string, head: Token, label: Token | undefined): Block {
  return { name, head, label, start: head.start, end: head.end, settings: [], blocks: [] };
}
