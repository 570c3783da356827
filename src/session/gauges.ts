import { asHeight } from "../compile/plots";
import type { Plot } from "../compile/scene";
import { compileExpression } from "../expressions/compile";
import { ExpressionError } from "../expressions/value";
import type { Model } from "../model/model";
import type { Gauge } from "../timeline/plot-log";

/** What reads each of a scene's plots off one of its runs, whose model may lack an id that the scene has. */
export function gaugesOf(plots: readonly Plot[], model: Model, isRecording: boolean): Gauge[] {
  return plots.map(({ y }): Gauge => {
    if (isRecording && /\.\s*force\b/.test(y)) return () => "a recording has no forces";
    const height = orReason(() => asHeight(compileExpression(y, model)));
    if (typeof height === "string") return () => height;
    return (state) => orReason(() => height({ state, constraint: -1 }));
  });
}

function orReason<Result>(work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    if (error instanceof ExpressionError) return error.message;
    throw error;
  }
}
