import type { z } from "zod";
import { doubtAbout } from "../base/numbers";
import { clip, fold, nearest, quote } from "../base/words";
import { isKeys, type Keys, type Path } from "../formats/document";
import { writeInline } from "../formats/json/write";
import { LIMITS } from "../model/limits";
import { checkColor } from "./colors";
import { shapeOf, type Shape } from "./definitions/shape";
import { describeShape, describeValue } from "./describe";
import { reinterpret } from "./leniency";
import { writeFix, type Fix, type Remark, type Reporter } from "./reporter";
import { reportStrayKey } from "./stray-keys";

const BAD = Symbol("bad");

/**
 * Checks written values against the definitions, and brings them to our own spelling, in place. A key with
 * a bad value is reported and left out, so that the rest can still be checked.
 */
export class Checker {
  /** Set by the first vector of 3 numbers. */
  sawThirdAxis = false;
  /** Is shown each sound vector. */
  onVector: ((path: Path, vector: readonly number[]) => void) | null = null;
  /** Why a key that is unknown here does not apply, where that is worth saying. */
  explainKey: ((key: string) => string | undefined) | null = null;
  private path: (string | number)[] = [];
  /** Whether the value at hand is that of an `added` key. */
  private lenient = false;
  /** Counts the bad values and the misspelt keys. */
  private slips = 0;

  constructor(private readonly report: Reporter) {}

  /** The keys that are sound, with their defaults. Null if the value is no object. Takes over `path`. */
  keys<Definition extends z.ZodObject>(
    definition: Definition,
    value: unknown,
    path: (string | number)[],
  ): Partial<z.output<Definition>> | null {
    this.path = path;
    const checked = this.check(shapeOf(definition), value);
    return checked === BAD ? null : (checked as Partial<z.output<Definition>>);
  }

  /** Null if anything in it is wrong. */
  whole<Definition extends z.ZodObject>(
    definition: Definition,
    value: unknown,
    path: (string | number)[],
  ): z.output<Definition> | null {
    const before = this.report.errorCount;
    const keys = this.keys(definition, value, path);
    return this.report.errorCount === before ? (keys as z.output<Definition>) : null;
  }

  /** For an entry of an `added` list. Null if one of its keys is wrong, which is only a warning. */
  orIgnored<Definition extends z.ZodType>(
    definition: Definition,
    value: unknown,
    path: (string | number)[],
  ): z.output<Definition> | null {
    const before = this.slips;
    [this.path, this.lenient] = [path, true];
    const checked = this.check(shapeOf(definition), value);
    this.lenient = false;
    return this.slips === before ? (checked as z.output<Definition>) : null;
  }

  private check(shape: Shape, value: unknown): unknown {
    switch (shape.type) {
      case "any":
        return value;
      case "number":
      case "integer":
        return typeof value === "number" ? this.number(shape, value) : this.other(shape, value);
      case "string":
        return typeof value === "string" ? this.string(shape, value) : this.other(shape, value);
      case "array":
        return Array.isArray(value) ? this.list(shape, value) : this.other(shape, value);
      case "object":
        return isKeys(value) ? this.object(shape, value) : this.other(shape, value);
      case "union":
        // "true" in quotes is none of its words.
        if (typeof value === "string" && !shape.takesAnyText && reinterpret(shape, value) !== undefined)
          return this.other(shape, value);
        for (const option of shape.options) if (takes(option, value)) return this.check(option, value);
        return this.other(shape, value);
      default:
        return takes(shape, value) ? value : this.other(shape, value);
    }
  }

  private inside(step: string | number, shape: Shape, value: unknown): unknown {
    this.path.push(step);
    const checked = this.check(shape, value);
    this.path.pop();
    return checked;
  }

  private number(shape: Shape, value: number): unknown {
    const { min, max } = shape;
    if (shape.holds(value) && (shape.choices?.includes(value) ?? true)) return value;
    if (!Number.isFinite(value))
      return this.fail(() => ({ message: "this number is too large; the largest is about 1e308" }));
    const whole = shape.type === "number" || Number.isInteger(value);
    const turned = value < 0 && min === 0 && -value <= max && whole && !shape.schema.hint;
    return this.mismatch(shape, value, turned ? [writeFix(this.path, -value)] : []);
  }

  private string(shape: Shape, value: string): unknown {
    if (shape.role === "color") return checkColor(this.report, this.path, value) ? value : BAD;
    if (!shape.choices || shape.choices.includes(value)) return value;
    const meant = shape.spellings.get(fold(value));
    if (meant !== undefined) return this.accept(value, meant);
    const near = nearest(value, shape.choices.map(String));
    if (near === undefined) return this.mismatch(shape, value);
    return this.fail(() => ({
      message: `${this.subject()} cannot be ${quote(value)}; did you mean "${near}"?`,
      fixes: [writeFix(this.path, near)],
    }));
  }

  private list(shape: Shape, list: unknown[]): unknown {
    if (list.length < shape.min || list.length > shape.max) {
      if (shape.role !== "vector" || list.length < shape.max) return this.mismatch(shape, list);
      const message = `${this.subject()} has ${list.length} numbers; write ${describeShape(shape)}, with a point and not a comma for decimals`;
      return this.fail(() => ({ message }));
    }
    const { elements } = shape;
    if (elements.length === 0 || elements[0].type === "any") return list;
    let sound = true;
    for (let place = 0; place < list.length; place++) {
      const inner = elements[Math.min(place, elements.length - 1)];
      let element = isPlain(inner, list[place]) ? list[place] : this.inside(place, inner, list[place]);
      if (shape.role === "vector" && element !== BAD && Math.abs(element as number) > LIMITS.coordinate) {
        this.report.error(
          [...this.path, place],
          `this is too far out; stay within ±${LIMITS.coordinate.toExponential()}`,
        );
        element = BAD;
      }
      if (element === BAD) sound = false;
      else if (element !== list[place]) list[place] = element;
    }
    if (shape.role === "vector" && list.length === 3) this.sawThirdAxis = true;
    if (shape.role === "vector" && sound) this.onVector?.(this.path, list as number[]);
    return sound ? list : BAD;
  }

  private object(shape: Shape, object: Keys): unknown {
    if (shape.keys.size === 0) return object;
    let strays: string[] | undefined;
    let excused: string[] | undefined;
    for (const key in object) {
      const inner = shape.keys.get(key);
      const value = object[key];
      if (!inner) (strays ??= []).push(key);
      else if (!isPlain(inner, value) && !this.member(object, key, inner, value)) (excused ??= []).push(key);
    }
    for (const written of strays ?? NONE) {
      const value = object[written];
      delete object[written];
      const { key, accepted } = reportStrayKey(
        this.report,
        [...this.path, written],
        value,
        shape,
        object,
        this.explainKey,
      );
      if (!accepted && shape.keys.has(key)) this.slips++;
      const inner = accepted ? shape.keys.get(key) : undefined;
      if (!inner || !this.member(object, key, inner, value)) (excused ??= []).push(key);
    }
    for (let place = 0; place < shape.required.length; place++) {
      const key = shape.required[place];
      if (object[key] === undefined && !excused?.includes(key)) this.missing(key, shape);
    }
    for (const key of shape.defaulted) object[key] ??= shape.keys.get(key)?.fallback;
    return object;
  }

  /** False if the value is bad. Null stands for a key that is not there. */
  private member(object: Keys, key: string, shape: Shape, value: unknown): boolean {
    const { lenient } = this;
    this.lenient ||= shape.schema.added === true;
    const checked = value === null || value === undefined ? undefined : this.inside(key, shape, value);
    this.lenient = lenient;
    if (checked === undefined || checked === BAD) delete object[key];
    else if (checked !== object[key]) object[key] = checked;
    return checked !== BAD;
  }

  private missing(key: string, shape: Shape): void {
    const inner = shape.keys.get(key);
    this.fail(() => ({
      message: `"${key}" is missing${inner ? `; add it, as ${describeShape(inner)}` : ""}`,
    }));
  }

  /** A value of another type than the definition's. */
  private other(shape: Shape, value: unknown): unknown {
    const meant = reinterpret(shape, value);
    if (meant !== undefined) {
      const checked = this.check(shape, meant);
      return checked === BAD ? BAD : this.accept(value, checked);
    }
    const doubt = typeof value === "string" && takes(shape, 0) ? doubtAbout(value) : undefined;
    if (doubt) {
      const fixes = doubt.meanings.map((meaning) => writeFix(this.path, meaning));
      return this.fail(() => ({ message: doubt.cause, fixes }));
    }
    const chief = [shape, ...shape.options].find(({ schema }) => schema.chiefKey)?.schema.chiefKey;
    if (chief && typeof value === "number") {
      const keys = { [chief]: value };
      const message = `${this.subject()} cannot be ${value}; write ${writeInline(keys)}`;
      return this.fail(() => ({ message, fixes: [writeFix(this.path, keys)] }));
    }
    const wrapped = shape.type === "string" ? String(value) : [value];
    const fits =
      shape.type === "string" ? typeof value === "number" : shape.type === "array" && shape.min <= 1;
    return this.mismatch(shape, value, fits && !shape.choices ? [writeFix(this.path, wrapped)] : []);
  }

  private accept(written: unknown, meant: unknown): unknown {
    this.report.add("hint", this.path, () => ({
      message: `${clip(writeInline(written))} is read as ${clip(writeInline(meant))}`,
      fixes: [writeFix(this.path, meant)],
    }));
    return meant;
  }

  private mismatch(shape: Shape, value: unknown, fixes: Fix[] = []): typeof BAD {
    const hint = shape.schema.hint ? `: ${shape.schema.hint}` : "";
    const message = (): string =>
      `${this.subject()} cannot be ${describeValue(value)}; write ${describeShape(shape)}${hint}`;
    return this.fail(() => ({ message: message(), fixes }));
  }

  private fail(remark: () => Remark): typeof BAD {
    this.slips++;
    const ignored = (): Remark => ({ ...remark(), message: `this is ignored: ${remark().message}` });
    this.report.add(this.lenient ? "warning" : "error", this.path, this.lenient ? ignored : remark);
    return BAD;
  }

  private subject(): string {
    const key = quote(String(this.path.findLast((step) => typeof step === "string")));
    return typeof this.path.at(-1) === "string" ? key : `an element of ${key}`;
  }
}

const NONE: readonly string[] = [];

/** A short cut for nearly every value of a large scene: one that is sound just as it stands. */
function isPlain(shape: Shape, value: unknown): boolean {
  if (typeof value === "string") return shape.takesAnyText;
  return typeof value === "number" && shape.type === "number" && !shape.choices && shape.holds(value);
}

function takes(shape: Shape, value: unknown): boolean {
  if (shape.type === "union") return shape.options.some((option) => takes(option, value));
  if (shape.type === "array") return Array.isArray(value);
  if (shape.type === "object") return isKeys(value);
  if (shape.type === "boolean" && shape.choices)
    return shape.choices.some((choice: unknown) => choice === value);
  return typeof value === (shape.type === "integer" ? "number" : shape.type);
}
