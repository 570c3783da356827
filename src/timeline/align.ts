import type { Sliced } from "../base/slices";
import { slowFramesOf } from "../model/clock";
import type { AnyItem } from "../model/contact-ids";
import type { Model, SceneEvent } from "../model/model";
import { convertFrames, retimeEvents } from "../model/retime";
import { placeOfContact } from "../solver/contacts/shown";
import { ORIGIN, Role, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import type { RunState } from "../solver/run-source";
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

/** The constraint or contact whose turn is next. */
export function nextItem({ nextConstraint, nextContact, contacts }: RunState): AnyItem | null {
  if (nextContact >= 0) return { sort: "contact", index: contacts.id[nextContact] };
  return nextConstraint >= 0 ? { sort: "constraint", index: nextConstraint } : null;
}

/** The moment just before a constraint's or contact's turn in a cursor's stage or pass, or the cursor itself if it has none. */
export function* beforeTurn(run: Run, cursor: Cursor, { sort, index }: AnyItem): Sliced<Cursor> {
  const { source } = run;
  yield* run.jump({ ...cursor, item: 0 });
  const [first, place] =
    sort === "contact"
      ? [source.firstContactItem ?? -1, placeOfContact(source.contacts, index)]
      : [0, source.itemOf(index)];
  return source.at.role !== cursor.role || first < 0 || place < 0
    ? cursor
    : { ...source.cursor, item: first + place };
}
