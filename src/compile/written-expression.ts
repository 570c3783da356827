import { applySplices } from "../base/splices";
import { clip } from "../base/words";
import { compileExpression } from "../expressions/compile";
import { idsIn } from "../expressions/rename";
import { ExpressionError, type Expression } from "../expressions/value";
import type { Path } from "../formats/document";
import { findItem, type Model } from "../model/model";
import type { CompileContext } from "./context";

/**
 * Compiles the expression that is written at `path`, and notes the ids in it. `use` throws an `ExpressionError` if
 * it is of the wrong type. A mistake is a warning at its place inside the string, and gives null.
 */
export function readExpression<Result>(
  { ids, report }: CompileContext,
  model: Model,
  text: string,
  path: Path,
  use: (expression: Expression) => Result,
): Result | null {
  for (const { start, end, id, found } of idsIn(text, (written) => findItem(model, written)))
    ids.mention({ path, item: found, written: id, within: { start, end } });
  try {
    return use(compileExpression(text, model));
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const { message, span, slip } = error;
    const start = span && slip && text.startsWith(slip.written, span.start) ? span.start : -1;
    const splice = slip && start >= 0 && { start, end: start + slip.written.length, text: slip.meant };
    const fixes = splice
      ? [{ title: `Write ${clip(splice.text)}`, changes: [{ path, set: applySplices(text, [splice]) }] }]
      : [];
    // After an error, what is missing here may only be its echo.
    if (report.errorCount === 0)
      report.add("warning", path, () => ({ message: `this is ignored: ${message}`, fixes }), splice || span);
    return null;
  }
}
