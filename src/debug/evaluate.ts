import type { DebugProtocol } from "@vscode/debugprotocol";
import { compileExpression } from "../expressions/compile";
import { GLOBALS, OWN_CONSTRAINT, expressionFor } from "../expressions/names";
import { FUNCTION_NAMES } from "../expressions/operators";
import { propertiesOf, formatValue } from "../expressions/properties";
import { ExpressionError, type Expression, type ValueType } from "../expressions/value";
import type { RunState } from "../solver/run-source";
import { localValues } from "./locals";
import type { Paused } from "./target";
import type { Variables } from "./variables";

function localsOf(state: RunState): Map<string, Expression> {
  const locals = new Map(state.nextConstraint >= 0 ? OWN_CONSTRAINT : []);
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
  const { state } = paused;
  const compiled = compileExpression(String(expression), state.model, localsOf(state));
  const value = compiled.evaluate({ state, constraint: state.nextConstraint });
  const exact = context !== "watch" && context !== "hover" && context !== "variables";
  return {
    result: formatValue(value, state, exact),
    type: compiled.type === "node" ? "particle" : compiled.type,
    variablesReference: variables.referenceOf(paused, value, expression, exact),
  };
}

const MOST_IDS = 500;
/** The operand before a final dot, such as `chain[3]` or `id("left hand")`. */
const OWNER = /((?:id\("[^"]*"\)|[\p{L}\d_$])(?:[\p{L}\d_$.]|\[[^\]]*\])*)\.[\p{L}\d_$]*$/u;

/** `typed` is the console's line up to the caret. */
export function complete(state: RunState, typed: string): DebugProtocol.CompletionItem[] {
  const { model } = state;
  const items = (
    labels: Iterable<string>,
    type: DebugProtocol.CompletionItemType,
  ): DebugProtocol.CompletionItem[] => [...labels].map((label) => ({ label, type }));
  const groups = [...model.nodes.names.groups, ...model.constraints.names.groups];
  const ids = groups.flatMap((group) => ("ids" in group ? group.ids.slice(0, MOST_IDS) : group.prefix));
  const owner = OWNER.exec(typed.slice(-200))?.[1];
  if (owner === undefined) {
    return [
      ...items([...localsOf(state).keys(), ...GLOBALS.keys()], "variable"),
      ...items(ids.slice(0, MOST_IDS).map(expressionFor), "value"),
      ...items(FUNCTION_NAMES, "function"),
    ];
  }
  try {
    const { type } = compileExpression(owner, model, localsOf(state));
    if (type === "node" || type === "constraint") return items(propertiesOf(type).keys(), "property");
    return items(type === "vector" ? "xyz" : "", "property");
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return items(
      ids.filter((id) => id.startsWith(`${owner}.`)).map((id) => id.slice(owner.length + 1)),
      "property",
    );
  }
}
