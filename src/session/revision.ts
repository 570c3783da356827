import { orientationAt } from "../constraints/system";
import type { Ghost } from "../protocol";
import type { ItemKeys } from "../scene/item-keys";
import type { Item, SceneEvent } from "../scene/model";
import type { Scene, Span } from "../scene/scene";
import type { Cursor } from "../solver/cursor";
import { beforeConstraint, fitCursor, portableCursor } from "../timeline/align";
import type { StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import type { Sliced } from "../scene/slices";
import type { Runs } from "./runs";

/** One good text and its runs. */
export interface Revision {
  readonly number: number;
  readonly scene: Scene;
  readonly keys: ItemKeys;
  readonly runs: Runs;
}

export function spanOf({ scene }: Revision, item: Item): Span {
  return scene.source.entries[scene.source.entryOf(item)];
}

/**
 * Where the user was before a spell of editing, and what they saw there. It outlives the revisions on the way,
 * so typing 10, 1, 12 for the passes does not drag the cursor down to pass 1.
 */
export interface Bookmark {
  readonly cursor: Cursor;
  readonly stepSize: StepSize;
  /** The key of the constraint that was next, in the middle of a pass. */
  readonly constraint: string | null;
  readonly keys: ItemKeys;
  readonly pose: Float64Array;
  readonly nodeCount: number;
  readonly particleCount: number;
}

export function bookmarkOf({ keys, runs: { main } }: Revision): Bookmark {
  const { at, nextConstraint, system } = main.solver;
  const midway = at.item > 0 && nextConstraint >= 0;
  return {
    cursor: portableCursor(main),
    stepSize: main.stepSize,
    constraint: midway ? keys.keyOf({ sort: "constraint", index: nextConstraint }) : null,
    keys,
    pose: system.pose.slice(),
    nodeCount: system.nodeCount,
    particleCount: system.particleCount,
  };
}

export function* replayTo(bookmark: Bookmark, run: Run, keys: ItemKeys): Sliced {
  const cursor = fitCursor(run.model, bookmark.cursor);
  const item = bookmark.constraint === null ? null : keys.itemOf(bookmark.constraint);
  yield* run.seek(item ? yield* beforeConstraint(run, cursor, item.index) : cursor, bookmark.stepSize);
}

const NODES_PER_SLICE = 2048;

/** The bookmark's pose in a new revision's indices. Null if the edit moved nothing. */
export function* ghostOf(bookmark: Bookmark, { keys, runs }: Revision): Sliced<Ghost | null> {
  const now = runs.main.solver.system;
  const pose = new Float64Array(now.pose.length).fill(NaN);
  for (let node = 0; node < now.nodeCount; node++) {
    if (node % NODES_PER_SLICE === 0) yield;
    const old = bookmark.keys.itemOf(keys.keyOf({ sort: "node", index: node }))?.index;
    if (old === undefined) continue;
    pose.set(bookmark.pose.subarray(3 * old, 3 * old + 3), 3 * node);
    if (node < now.particleCount || old < bookmark.particleCount) continue;
    const quaternion = orientationAt(bookmark, old);
    pose.set(bookmark.pose.subarray(quaternion, quaternion + 4), orientationAt(now, node));
  }
  const differs = pose.some((value, i) => !Number.isNaN(value) && value !== now.pose[i]);
  return differs ? { role: "before-edit", label: "before the edit", pose } : null;
}

/** The recorded drags, for the particles that a new text still has. */
export function carryInputs(previous: Revision, keys: ItemKeys): SceneEvent[] {
  return previous.runs.main.inputs.flatMap((input) => {
    if (!("node" in input)) return [];
    const item = keys.itemOf(previous.keys.keyOf({ sort: "node", index: input.node }));
    return item ? [{ ...input, node: item.index }] : [];
  });
}
