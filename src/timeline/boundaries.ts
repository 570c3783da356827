import type { Model } from "../model/model";
import { ORIGIN, Role, compareCursors, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import type { RunState } from "../solver/run-source";
import { passesBefore } from "../solver/stage";

// Where steps begin and end. A cursor made here may name a stage with no work: it means the next work after it.

export type StepSize = "projection" | "class" | "pass" | "frame";

/** A tick is a frame, or a pass of a still solve: the unit of keyframes and of play. */
export function tickOf({ system }: RunState, cursor: Cursor): number {
  return system.moving ? cursor.frame : cursor.pass;
}

export function startOfTick({ system }: RunState, tick: number): Cursor {
  return system.moving ? startOfFrame(tick) : tick === 0 ? ORIGIN : startOfPass(ORIGIN, tick);
}

/** Whether the pose after so many ticks is real. A tape may have skipped it. */
export function knowsTick(state: RunState, tick: number): boolean {
  const { model, passes } = state;
  const lastSubstep = { frame: tick - 1, substep: model.solver.substeps - 1 };
  return (
    tick === 0 || state.knows(model.world ? startOfPass(lastSubstep, passes) : startOfPass(ORIGIN, tick))
  );
}

export function earlier(a: Cursor, b: Cursor): Cursor {
  return compareCursors(a, b) <= 0 ? a : b;
}

export function startOfSubstep({ frame, substep }: Pick<Cursor, "frame" | "substep">): Cursor {
  return { ...startOfFrame(frame), substep };
}

/** The start of the substep `offset` away, or of the run. */
export function shiftSubstep({ model }: RunState, cursor: Cursor, offset: number): Cursor {
  const { substeps } = model.solver;
  const count = Math.max(0, cursor.frame * substeps + cursor.substep + offset);
  return startOfSubstep({ frame: Math.floor(count / substeps), substep: count % substeps });
}

/** The end of the stage or pass that a cursor is in. */
export function endOfStage(cursor: Cursor): Cursor {
  return { ...cursor, item: Number.MAX_SAFE_INTEGER };
}

/** For a pass, the cursor must not be past the last pass of its substep: finish that substep first. */
export function nextBoundary(state: RunState, size: Exclude<StepSize, "class">): Cursor {
  const { at, passes } = state;
  if (size === "projection") return { ...at, item: at.item + 1 };
  if (size === "frame") {
    if (state.system.moving) return startOfFrame(at.frame + 1);
    return startOfPass(at, (Math.floor(at.pass / passes) + 1) * passes);
  }
  if (!state.hasPasses) return state.system.moving ? shiftSubstep(state, at, 1) : endOfStage(at);
  return startOfPass(at, at.pass + 1);
}

/** The substep whose passes are on show at a cursor: its own once they have begun, else the one before. */
export function shownSubstep(state: RunState, cursor: Cursor): Cursor {
  return cursor.role >= Role.solve ? startOfSubstep(cursor) : shiftSubstep(state, cursor, -1);
}

/** The start of the pass or frame that is under way at a cursor, or that ended there. Deltas are taken from it. */
export function startOfMotion(state: RunState, cursor: Cursor, size: "pass" | "frame"): Cursor {
  const { passes } = state;
  const substep = shownSubstep(state, cursor);
  if (size === "frame" && state.system.moving) return startOfFrame(substep.frame);
  const counted = cursor.pass + (cursor.item > 0 ? 1 : 0);
  // A cursor from before an edit, or from the user, may count more or fewer passes than a substep has.
  const over = state.system.moving && (cursor.role >= Role.finish || counted > passes);
  const begun = cursor.role < Role.solve || over ? passes : counted;
  if (begun === 0 || (cursor.role < Role.solve && !state.hasPasses)) return substep;
  const pass = size === "frame" ? begun - 1 - ((begun - 1) % passes) : begun - 1;
  // What integrating moved is no part of the pass after it.
  const stabilises = state.system.moving && pass >= passesBefore(state.stages, Role.stabilise);
  return earlier({ ...startOfPass(substep, pass), role: stabilises ? Role.stabilise : Role.solve }, cursor);
}

export const DEFAULT_FRAMES = 60;

/** How many ticks a run, a check or a handout covers unless it is told. */
export function defaultTicks({ world, solver }: Model): number {
  return world ? DEFAULT_FRAMES : solver.passes;
}
