import { compileExpression } from "../../expressions/compile";
import { OWN_CONSTRAINT } from "../../expressions/names";
import { formatValue } from "../../expressions/properties";
import type { Scope } from "../../expressions/value";
import type { Model } from "../../model/model";

export const IN_BRACES = /\{([^{}]*)\}/g;

/** Text with expressions in braces: "pass {pass}: {error}". */
export function compileLogMessage(text: string, model: Model): (scope: Scope) => string {
  const parts = text
    .split(IN_BRACES)
    .map((part, place) => (place % 2 === 0 ? part : compileExpression(part, model, OWN_CONSTRAINT)));
  return (scope) =>
    parts
      .map((part) => (typeof part === "string" ? part : formatValue(part.evaluate(scope), scope.solver)))
      .join("");
}
