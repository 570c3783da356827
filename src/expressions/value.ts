import type { Span } from "../base/splices";
import type { Vec3 } from "../math/vec3";
import type { AnyItem } from "../model/contact-ids";
import type { RunState } from "../solver/run-source";

export type Value = number | boolean | string | Vec3 | AnyItem;
export type ValueType = "number" | "boolean" | "string" | "vector" | AnyItem["sort"];

/** What an expression is evaluated against. */
export interface Scope {
  readonly state: RunState;
  /** The constraint that `error`, `force` and `state` mean, or -1. */
  readonly constraint: number;
  /** In its place, the id of a contact that is not itself next. */
  readonly contact?: number;
}

export interface Expression {
  readonly type: ValueType;
  evaluate(scope: Scope): Value;
}

/** A fault in what the user wrote. Its message is shown as it is. */
export class ExpressionError extends Error {
  constructor(
    message: string,
    /** Where it is in the expression's text. */
    public span?: Span,
    /** A name that nothing has, and the one that is near it. */
    readonly slip?: { readonly written: string; readonly meant: string },
  ) {
    super(message);
  }
}

export function isItem(value: Value): value is AnyItem {
  return typeof value === "object" && !Array.isArray(value);
}
