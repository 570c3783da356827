import { ORIGIN, Phase, compareCursors, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import type { Solver } from "../solver/solver";

// Where steps begin and end. A cursor made here may name a phase with no work: it means the next work after it.

export type StepSize = "projection" | "pass" | "frame";

/** A tick is a frame, or a pass of a still solve: the unit of keyframes and of play. */
export function tickOf({ system }: Solver, cursor: Cursor): number {
  return system.moving ? cursor.frame : cursor.pass;
}

export function startOfTick({ system }: Solver, tick: number): Cursor {
  return system.moving ? startOfFrame(tick) : tick === 0 ? ORIGIN : startOfPass(ORIGIN, tick);
}

export function earlier(a: Cursor, b: Cursor): Cursor {
  return compareCursors(a, b) <= 0 ? a : b;
}

export function startOfSubstep({ frame, substep }: Pick<Cursor, "frame" | "substep">): Cursor {
  return { ...startOfFrame(frame), substep };
}

/** The start of the substep `offset` away, or of the run. */
export function shiftSubstep({ model }: Solver, cursor: Cursor, offset: number): Cursor {
  const { substeps } = model.solver;
  const count = Math.max(0, cursor.frame * substeps + cursor.substep + offset);
  return startOfSubstep({ frame: Math.floor(count / substeps), substep: count % substeps });
}

export function hasPasses(solver: Solver): boolean {
  return solver.schedule.positional.length > 0;
}

/** The end of the phase or pass that a cursor is in. */
export function endOfPhase(cursor: Cursor): Cursor {
  return { ...cursor, item: Number.MAX_SAFE_INTEGER };
}

/** For a pass, the cursor must not be at the velocity phase of a substep that had passes: take that step first. */
export function nextBoundary(solver: Solver, size: StepSize): Cursor {
  const { at, rules } = solver;
  if (size === "projection") return { ...at, item: at.item + 1 };
  if (size === "frame") {
    if (solver.system.moving) return startOfFrame(at.frame + 1);
    return startOfPass(at, (Math.floor(at.pass / rules.passes) + 1) * rules.passes);
  }
  if (!hasPasses(solver)) return solver.system.moving ? shiftSubstep(solver, at, 1) : endOfPhase(at);
  return startOfPass(at, at.pass + 1);
}

/** The substep whose passes are on show at a cursor: its own once they have begun, else the one before. */
export function shownSubstep(solver: Solver, cursor: Cursor): Cursor {
  return cursor.phase >= Phase.pass ? startOfSubstep(cursor) : shiftSubstep(solver, cursor, -1);
}

/** The start of the pass or frame that is under way at a cursor, or that ended there. Deltas are taken from it. */
export function startOfMotion(solver: Solver, cursor: Cursor, size: Exclude<StepSize, "projection">): Cursor {
  const { passes } = solver.rules;
  const substep = shownSubstep(solver, cursor);
  if (size === "frame" && solver.system.moving) return startOfFrame(substep.frame);
  const counted = cursor.pass + (cursor.item > 0 ? 1 : 0);
  // A cursor from before an edit, or from the user, may count more or fewer passes than a substep has.
  const over = solver.system.moving && (cursor.phase > Phase.pass || counted > passes);
  const begun = cursor.phase < Phase.pass || over ? passes : counted;
  if (begun === 0 || (cursor.phase < Phase.pass && !hasPasses(solver))) return substep;
  const pass = size === "frame" ? begun - 1 - ((begun - 1) % passes) : begun - 1;
  return earlier(startOfPass(substep, pass), cursor);
}
