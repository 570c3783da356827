import type { Sliced } from "../base/slices";
import { KINDS } from "../constraints/registry";
import { eachCoordinate } from "../constraints/system";
import { ORIGIN, compareCursors, isInPass, startOfPass, type Cursor } from "../solver/cursor";
import { newMeasurement } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { shownSubstep, startOfSubstep } from "./boundaries";
import { advance, type Run } from "./run";

export interface Disturbance {
  readonly title: string;
  /** -1 for a contact or a phase. */
  readonly constraint: number;
  /** How much it added to the error. */
  readonly change: number;
  /** The moment just before it. */
  readonly cursor: Cursor;
}

/** The work that changed constraint c's error since c was last projected, weightiest first. Null if it never was. */
export function* findDisturbances(run: Run, c: number): Sliced<Disturbance[] | null> {
  const now = run.cursor;
  const start = startOfPreviousPass(run.source, now);
  const source = run.source.fork();
  yield* run.rewind(source, start);

  const errorNow = errorReader(source, c);
  let found: Disturbance[] | null = null;
  let error = errorNow();
  let next = describeNext(source);
  const look = (): void => {
    const change = errorNow() - error;
    error = errorNow();
    const cursor = source.last ?? ORIGIN;
    if (next.constraint === c && isInPass(cursor)) found = [];
    else if (change !== 0 && found) {
      const title = next.title ?? source.model.constraints.names.at(next.constraint);
      found.push({ title, constraint: next.constraint, change, cursor });
    }
    next = describeNext(source);
  };
  yield* advance(source, now, look);
  return (found as Disturbance[] | null)?.sort((a, b) => Math.abs(b.change) - Math.abs(a.change)) ?? null;
}

function describeNext(state: RunState): { constraint: number; title: string | null } {
  const constraint = state.nextConstraint;
  return {
    constraint,
    title: constraint >= 0 ? null : (state.tryNext()?.title ?? state.describeNext()?.name ?? ""),
  };
}

function startOfPreviousPass(state: RunState, now: Cursor): Cursor {
  if (now.pass > 0) return startOfPass(now, now.pass - 1);
  const substep = shownSubstep(state, startOfSubstep(now));
  return compareCursors(substep, startOfSubstep(now)) === 0 ? ORIGIN : startOfPass(substep, state.passes - 1);
}

/** Counts Jacobi's pending corrections as made, so that each is put down to its own constraint. */
function errorReader({ system, pending }: RunState, c: number): () => number {
  const shadow = { ...system, pose: system.pose.slice() };
  const measurement = newMeasurement();
  const places: number[] = [];
  eachCoordinate(system, c, (place) => places.push(place));
  return () => {
    for (const i of places) shadow.pose[i] = system.pose[i] + pending[i];
    KINDS[system.kind[c]].measure(shadow, c, measurement);
    return measurement.error;
  };
}
