import type { Model } from "../model/model";
import { compileExpression } from "./compile";
import { expressionFor, wordsOf, type Context } from "./names";
import { FUNCTION_NAMES } from "./operators";
import { propertiesOf } from "./properties";
import { ExpressionError } from "./value";

export interface Completion {
  readonly label: string;
  readonly type: "variable" | "value" | "function" | "property";
}

const MOST_IDS = 500;
/** The operand before a final dot, such as `chain[3]` or `id("left hand")`. */
const OWNER = /((?:id\("[^"]*"\)|[\p{L}\d_$])(?:[\p{L}\d_$.]|\[[^\]]*\])*)\.[\p{L}\d_$]*$/u;

/** What may take the place of the last word of `typed`, which is an expression up to the caret. */
export function completeExpression(
  typed: string,
  model: Model,
  locals: Context["locals"] = new Map(),
): Completion[] {
  const items = (labels: Iterable<string>, type: Completion["type"]): Completion[] =>
    [...labels].map((label) => ({ label, type }));
  const groups = [...model.nodes.names.groups, ...model.constraints.names.groups];
  const ids = groups.flatMap((group) => ("ids" in group ? group.ids.slice(0, MOST_IDS) : group.prefix));
  const owner = OWNER.exec(typed.slice(-200))?.[1];
  if (owner === undefined) {
    return [
      ...items(new Set([...locals.keys(), ...wordsOf(model).keys()]), "variable"),
      ...items(ids.slice(0, MOST_IDS).map(expressionFor), "value"),
      ...items(FUNCTION_NAMES, "function"),
    ];
  }
  try {
    const { type } = compileExpression(owner, model, locals);
    if (type === "node" || type === "constraint" || type === "contact")
      return items(propertiesOf(type, model).keys(), "property");
    return items(type === "vector" ? "xyz" : "", "property");
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return items(
      ids.filter((id) => id.startsWith(`${owner}.`)).map((id) => id.slice(owner.length + 1)),
      "property",
    );
  }
}
