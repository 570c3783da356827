import { asClaim } from "../compile/expectations";
import type { Expectation } from "../compile/scene";
import { compileExpression } from "../expressions/compile";
import { ExpressionError } from "../expressions/value";
import { Obstacle, type Draft } from "./draft";

/** Changes nothing if the scene already expects the same of the same frames. */
export function addExpectation(draft: Draft, { that, from, to }: Expectation): void {
  const { scene, model } = draft;
  try {
    asClaim(compileExpression(that, model));
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw new Obstacle({ refusal: `That is not a valid expectation: ${error.message}.` });
  }
  const first = model.world ? 1 : undefined;
  const there = scene.expect.some(
    ({ expectation: old }) =>
      old &&
      squeezed(old.that) === squeezed(that) &&
      (old.from ?? first) === (from ?? first) &&
      old.to === to,
  );
  if (!there) draft.append("expect", (from ?? to) ? { from, to, that } : that);
}

/** Without the blanks outside quotes. */
function squeezed(expression: string): string {
  return expression.replace(/("[^"]*"|'[^']*')|\s+/g, "$1");
}

/** What is left of an expectation after so many frames, counted from there. */
export function stillExpected({ that, from, to }: Expectation, finished: number): (string | Expectation)[] {
  if (to !== undefined && to <= finished) return [];
  const range = { from: from && from > finished ? from - finished : undefined, to: to && to - finished };
  return [(range.from ?? range.to) ? { ...range, that } : that];
}
