import { describeType } from "../expressions/operators";
import { ExpressionError, type Expression, type Scope } from "../expressions/value";
import { LIMITS } from "../model/limits";
import type { Model } from "../model/model";
import type { CompileContext } from "./context";
import { plot as plotKeys } from "./definitions/scene";
import type { Plot } from "./scene";
import { readExpression } from "./written-expression";

/** One with a mistake is left out, with a warning. */
export function readPlots(context: CompileContext, list: readonly unknown[], model: Model): Plot[] {
  if (list.length > LIMITS.plots) {
    const message = `this and any later plots are ignored: a scene may have ${LIMITS.plots}`;
    context.report.warning(["plots", LIMITS.plots], message);
  }
  return list.slice(0, LIMITS.plots).flatMap((written, place) => {
    const path = ["plots", place];
    const keys = context.checker.orIgnored(plotKeys, written, [...path]);
    if (keys === null) return [];
    const { y, title } = typeof keys === "string" ? { y: keys, title: "" } : keys;
    const textPath = typeof keys === "string" ? path : [...path, "y"];
    return readExpression(context, model, y, textPath, asHeight) ? { title: title || y, y, place } : [];
  });
}

/** True is plotted as 1, and false as 0. */
export function asHeight({ type, evaluate }: Expression): (scope: Scope) => number {
  if (type === "number" || type === "boolean") return (scope) => Number(evaluate(scope));
  throw new ExpressionError(`a plot needs a number, not ${describeType(type)}`);
}
