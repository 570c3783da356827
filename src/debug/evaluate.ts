import type { DebugProtocol } from "@vscode/debugprotocol";
import { compileExpression } from "../expressions/compile";
import { completeExpression } from "../expressions/complete";
import { OWN_CONSTRAINT, wordsOf } from "../expressions/names";
import { formatValue } from "../expressions/properties";
import { ExpressionError, type Expression, type ValueType } from "../expressions/value";
import { localValues } from "./locals";
import type { Paused } from "./target";
import type { Variables } from "./variables";

function localsOf({ state, constraint, contact }: Paused): Map<string, Expression> {
  const locals = new Map(
    constraint >= 0 || contact !== undefined || state.nextContact >= 0 ? OWN_CONSTRAINT : [],
  );
  for (const [name, value] of localValues(state)) {
    const type = typeof value === "object" ? "vector" : (typeof value as ValueType);
    locals.set(name, { type, evaluate: () => value });
  }
  return locals;
}

export function evaluate(
  paused: Paused,
  { expression, context }: DebugProtocol.EvaluateArguments,
  variables: Variables,
): DebugProtocol.EvaluateResponse["body"] {
  const { state, constraint, contact } = paused;
  const locals = localsOf(paused);
  const compiled = compileExpression(String(expression), state.model, locals);
  // The pointer is over the game's own code, whose `time` or `error` is not ours.
  const word = String(expression).split(/[.[]/)[0];
  if (context === "hover" && state.model.engine && (wordsOf(state.model).has(word) || locals.has(word)))
    throw new ExpressionError(`${word} is not one of the game's bodies or joints`);
  const value = compiled.evaluate({ state, constraint, contact });
  const exact = context !== "watch" && context !== "hover" && context !== "variables";
  return {
    result: formatValue(value, state, exact),
    type: compiled.type === "node" ? "particle" : compiled.type,
    variablesReference: variables.referenceOf(paused, value, expression, exact),
  };
}

/** `typed` is the console's line up to the caret. */
export function complete(paused: Paused, typed: string): DebugProtocol.CompletionItem[] {
  return completeExpression(typed, paused.state.model, localsOf(paused));
}
