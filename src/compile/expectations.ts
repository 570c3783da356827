import { mapSliced, type Sliced } from "../base/slices";
import { describeType } from "../expressions/operators";
import { ExpressionError, type Expression, type Scope } from "../expressions/value";
import type { Model } from "../model/model";
import type { CompileContext } from "./context";
import { expectation as expectationKeys } from "./definitions/scene";
import type { Expectation, WrittenExpectation } from "./scene";
import { readExpression } from "./written-expression";

/** One that cannot be judged is kept, so that a test of the scene fails and does not pass without it. */
export function readExpectations(
  context: CompileContext,
  list: readonly unknown[],
  model: Model,
): Sliced<WrittenExpectation[]> {
  return mapSliced(list, (written, place) => {
    const { start, end } = context.document.spanOf(["expect", place]);
    return { start, end, expectation: readExpectation(context, written, place, model) };
  });
}

function readExpectation(
  context: CompileContext,
  written: unknown,
  place: number,
  model: Model,
): Expectation | null {
  const path = ["expect", place];
  const keys = context.checker.orIgnored(expectationKeys, written, [...path]);
  if (keys === null) return null;
  const expectation = typeof keys === "string" ? { that: keys } : keys;
  const { that, from = 1, to = Infinity } = expectation;
  const textPath = typeof keys === "string" ? path : [...path, "that"];
  if (!readExpression(context, model, that, textPath, asClaim)) return null;
  if (from <= to) return expectation;
  context.report.warning([...path, "to"], `this is ignored: "to" is ${to}, which is before "from", ${from}`);
  return null;
}

/** Unlike a breakpoint's condition it takes no number: `"strain"` alone would hold whenever a link is off. */
export function asClaim({ type, evaluate }: Expression): (scope: Scope) => boolean {
  if (type === "boolean") return evaluate as (scope: Scope) => boolean;
  throw new ExpressionError(
    `an expectation is true or false, as in strain < 0.05; this is ${describeType(type)}`,
  );
}
