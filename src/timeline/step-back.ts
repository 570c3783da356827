import type { Sliced } from "../base/slices";
import { ORIGIN, Role, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import { shiftSubstep, startOfSubstep, startOfTick, type StepSize } from "./boundaries";
import { startOfClass } from "./classes";
import type { Run } from "./run";

/** Goes back to where the step that holds the last work began. */
export function* stepBack(run: Run, size: StepSize): Sliced {
  yield* run.seek(yield* previousBoundary(run, size), size);
}

function* previousBoundary(run: Run, size: StepSize): Sliced<Cursor> {
  const { source } = run;
  const { last, passes } = source;
  if (!last) return ORIGIN;
  if (size === "projection") return last;
  if (size === "class") return startOfClass(run, last);
  if (size === "frame") {
    return source.system.moving
      ? startOfFrame(last.frame)
      : startOfTick(source, last.pass - (last.pass % passes));
  }
  // A step of a pass ends with a pass, or with a substep that has none. Breaks and events change which those are.
  if (last.role === Role.finish) yield* run.jump(last);
  // A game that cannot be played again may have only the whole of that frame.
  if (source.last && source.last.role < Role.solve && source.at.frame > last.frame)
    return startOfFrame(last.frame);
  if (last.pass > 0 && source.hasPasses) return startOfPass(last, last.pass);
  if (last.frame === 0 && last.substep === 0) return ORIGIN;
  yield* run.jump(startOfPass(shiftSubstep(source, last, -1), passes));
  return source.hasPasses ? run.cursor : startOfSubstep(last);
}
