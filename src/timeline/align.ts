import type { Sliced } from "../base/slices";
import { slowFramesOf } from "../model/clock";
import type { Model, SceneEvent } from "../model/model";
import { convertFrames, retimeEvents } from "../model/retime";
import { ORIGIN, Role, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import { startOfSubstep } from "./boundaries";
import type { Run } from "./run";

/** The nearest moment that a model has. A still solve has no frames, and would run for ever to reach one. */
export function fitCursor({ world, solver }: Model, cursor: Cursor): Cursor {
  if (world) return { ...cursor, substep: Math.min(cursor.substep, solver.substeps - 1) };
  const role = cursor.role > Role.solve && cursor.role < Role.done ? Role.solve : cursor.role;
  return { ...cursor, frame: 0, substep: 0, role };
}

/** A run's cursor in words that hold in another run too, which may start its frames with other work. */
export function portableCursor(run: Run): Cursor {
  if (run.source.last === null) return ORIGIN;
  return run.model.world && run.betweenTicks ? startOfFrame(run.tick) : run.cursor;
}

/** The frames that another run has finished when the leader has finished so many. */
export function alignedFrames(frames: number, { world, events }: Model, follower: Model): number {
  if (!world || !follower.world) return frames;
  return Math.floor(convertFrames(frames, world.dt, follower.world.dt, slowFramesOf(events)));
}

/**
 * Where another run stands while `leader` is at its cursor: at the same simulated time between frames, and
 * inside a frame after as many passes. So 10 passes line up with 10 substeps of one pass.
 */
export function alignedCursor(leader: Run, follower: Model): Cursor {
  const cursor = portableCursor(leader);
  const { world, solver } = leader.model;
  if (!world || !follower.world) return fitCursor(follower, cursor);

  const { passes, substeps } = follower.solver;
  const frame = alignedFrames(cursor.frame, leader.model, follower);
  if (passes === solver.passes && substeps === solver.substeps) return { ...cursor, frame };
  if (cursor.substep === 0 && cursor.role < Role.solve) return { ...cursor, frame };

  const solved = Math.min(cursor.pass, solver.passes);
  const ownDone = cursor.substep * solver.passes + solved;
  const done = ownDone === solver.substeps * solver.passes ? Infinity : ownDone;
  // Past the passes that solve, stages line up by their roles.
  const endOf = (substep: number): Cursor =>
    cursor.role > Role.solve
      ? { ...cursor, frame, substep, pass: passes + cursor.pass - solved }
      : startOfPass({ frame, substep }, passes);
  if (done >= substeps * passes) return endOf(substeps - 1);
  if (done > 0 && done % passes === 0 && (cursor.item === 0 || cursor.role > Role.solve))
    return endOf(done / passes - 1);
  const substep = startOfSubstep({ frame, substep: Math.floor(done / passes) });
  return { ...startOfPass(substep, done % passes), item: cursor.role === Role.solve ? cursor.item : 0 };
}

/** The leader's drags as another run takes them: at the same times, on those of its particles with the same ids. */
export function alignedInputs(
  inputs: readonly SceneEvent[],
  leader: Model,
  follower: Model,
): readonly SceneEvent[] {
  if (!leader.world || !follower.world) return [];
  const shared = inputs.flatMap((input) => {
    if (!("node" in input)) return [];
    const node = follower.nodes.names.indexOf(leader.nodes.names.at(input.node));
    return node < 0 ? [] : [{ ...input, node }];
  });
  return retimeEvents(shared, leader.world.dt, follower.world.dt, slowFramesOf(leader.events));
}

/** The moment just before constraint c's turn in a cursor's stage or pass, or the cursor itself if it has none. */
export function* beforeConstraint(run: Run, cursor: Cursor, c: number): Sliced<Cursor> {
  const { source } = run;
  yield* run.jump({ ...cursor, item: 0 });
  const item = source.at.role === cursor.role ? source.itemOf(c) : -1;
  return item < 0 ? cursor : { ...source.cursor, item };
}
