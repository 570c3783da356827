import { doubtAbout, numberIn } from "../../base/numbers";
import type { Span } from "../../base/splices";
import { clip, fold, listOf, nearest } from "../../base/words";
import type { Diagnostics, Severity } from "../diagnostics";
import type { Block, Setting, Value } from "./parser";

/** What each sort of value is read as. */
interface Sorts {
  number: number;
  count: number;
  vector: number[];
  range: number[];
  flag: boolean;
  word: string;
  color: string;
}

const EXAMPLES: Record<keyof Sorts, string> = {
  number: "a number",
  count: "a whole number of 1 or more",
  vector: "(x, y, z), with a point for decimals",
  range: "(lo, hi)",
  flag: "true or false",
  word: "a name",
  color: "a colour such as 0x66ccff",
};

/** The settings of one block, read by their sorts. What nobody has asked for by the end is reported. */
export class Fields {
  private readonly settings = new Map<string, Setting>();
  private readonly asked: string[] = [];

  constructor(
    readonly block: Block,
    private readonly text: string,
    private readonly diagnostics: Diagnostics,
  ) {
    for (const setting of block.settings) {
      const key = fold(setting.key.text);
      if (this.settings.has(key) && key !== "tag")
        this.say("error", setting.key, `${clip(setting.key.text)} is written twice; keep one of them`);
      this.settings.set(key, setting);
    }
  }

  find(key: string): Setting | undefined {
    return this.settings.get(fold(key));
  }

  /** Undefined if it is not there, or after an error. */
  read<Sort extends keyof Sorts>(key: string, sort: Sort): Sorts[Sort] | undefined {
    this.asked.push(key);
    const setting = this.find(key);
    if (!setting) return undefined;
    if (setting.key.text !== key) this.say("hint", setting.key, `${setting.key.text} is read as ${key}`, key);
    const value = interpret(setting.value, sort) as Sorts[Sort] | undefined;
    if (value === undefined) {
      const written = setting.value.value;
      const doubt = typeof written === "string" ? doubtAbout(written)?.cause : undefined;
      const shown = clip(this.text.slice(setting.value.start, setting.value.end));
      this.say("error", setting.value, doubt ?? `${key} cannot be ${shown}; write ${EXAMPLES[sort]}`);
    }
    return value;
  }

  require<Sort extends keyof Sorts>(key: string, sort: Sort): Sorts[Sort] | undefined {
    if (!this.find(key))
      this.say(
        "error",
        this.block.head,
        `this ${this.block.name} has no ${key}; add ${key} = and ${EXAMPLES[sort]}`,
      );
    return this.read(key, sort);
  }

  /** A share of something. The engine takes any number, so one outside 0 to 1 is read as the nearer of them. */
  readShare(key: string): number | undefined {
    const written = this.read(key, "number");
    if (written === undefined || (written >= 0 && written <= 1)) return written;
    const share = written < 0 ? 0 : 1;
    this.remark("warning", key, `Tautline takes a ${key} from 0 to 1, so this is read as ${share}`);
    return share;
  }

  /** A remark on the value of a key that is written. */
  remark(severity: Severity, key: string, message: string): void {
    this.say(severity, this.find(key)?.value ?? this.block.head, message);
  }

  finish(): void {
    const known = new Set(this.asked.map(fold));
    for (const [folded, { key }] of this.settings) {
      if (known.has(folded)) continue;
      const near = nearest(
        key.text,
        this.asked.filter((asked) => !this.find(asked)),
      );
      if (near) this.say("error", key, `unknown key ${clip(key.text)}; did you mean ${near}?`, near);
      else
        this.say(
          "warning",
          key,
          `${clip(key.text)} is ignored; here Tautline reads ${listOf(this.asked, "and")}`,
        );
    }
  }

  private say(severity: Severity, span: Span, message: string, replacement?: string): void {
    this.diagnostics.addSyntax(severity, span, message, replacement);
  }
}

function interpret({ value }: Value, sort: keyof Sorts): Sorts[keyof Sorts] | undefined {
  if (sort === "vector" || sort === "range") {
    const parts = typeof value === "object" ? value.map((part) => interpret(part, "number")) : [];
    const fits = parts.length === 2 || (parts.length === 3 && sort === "vector");
    if (!fits || parts.includes(undefined)) return undefined;
    return (sort === "vector" ? [parts[0], parts[1], parts[2] ?? 0] : parts) as number[];
  }
  if (value === undefined || typeof value === "object") return undefined;
  const word = String(value);
  if (sort === "word") return typeof value === "string" ? value : undefined;
  if (sort === "flag") return /^(true|false)$/i.test(word) ? word.toLowerCase() === "true" : undefined;
  if (sort === "color")
    return /^(0x|#)[\da-f]{1,6}$/i.test(word)
      ? `#${word.replace(/^(0x|#)/i, "").padStart(6, "0")}`
      : undefined;
  const number = typeof value === "number" ? value : numberIn(value);
  return sort === "number" || (Number.isInteger(number) && Number(number) >= 1) ? number : undefined;
}
