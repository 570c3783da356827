import type { Sliced } from "../base/slices";
import type { Span } from "../base/splices";
import type { Scene } from "../compile/scene";
import { orientationAt } from "../constraints/system";
import { writtenItem, type AnyItem } from "../model/contact-ids";
import type { Ghost } from "../protocol";
import type { Cursor } from "../solver/cursor";
import { beforeTurn, fitCursor, nextItem, portableCursor } from "../timeline/align";
import type { StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import type { ItemKeys } from "./item-keys";
import type { Drag } from "./recorded-drags";
import type { Runs } from "./runs";

/** One good text and its runs. */
export interface Revision {
  readonly number: number;
  readonly scene: Scene;
  readonly keys: ItemKeys;
  readonly runs: Runs;
  /** The drags that the runs do not replay. */
  readonly shelvedDrags: readonly Drag[];
}

export function spanOf({ scene }: Revision, item: AnyItem): Span {
  return scene.source.entries[scene.source.entryOf(writtenItem(scene.model, item))];
}

/** A moment to replay to. */
export interface Destination {
  readonly cursor: Cursor;
  readonly stepSize: StepSize;
  /** The key of the constraint or contact that was next, in the middle of a pass. */
  readonly next?: string;
}

/**
 * Where the user was before a spell of editing, and what they saw there. It outlives the revisions on the way,
 * so typing 10, 1, 12 for the passes does not drag the cursor down to pass 1.
 */
export interface Bookmark extends Destination {
  readonly keys: ItemKeys;
  readonly pose: Float64Array;
  readonly nodeCount: number;
  readonly particleCount: number;
}

export function bookmarkOf({ keys, runs: { main } }: Revision): Bookmark {
  const { at, system } = main.source;
  const next = at.item > 0 ? nextItem(main.source) : null;
  return {
    cursor: portableCursor(main),
    stepSize: main.stepSize,
    next: next ? keys.keyOf(next) : undefined,
    keys,
    pose: system.pose.slice(),
    nodeCount: system.nodeCount,
    particleCount: system.particleCount,
  };
}

export function* replayTo(destination: Destination, run: Run, keys: ItemKeys): Sliced {
  const cursor = fitCursor(run.model, destination.cursor);
  const item = destination.next === undefined ? null : keys.anyItemOf(destination.next);
  yield* run.seek(item ? yield* beforeTurn(run, cursor, item) : cursor, destination.stepSize);
}

const NODES_PER_SLICE = 2048;

/** The bookmark's pose in a new revision's indices. Null if the edit moved nothing. */
export function* ghostOf(bookmark: Bookmark, { keys, runs }: Revision): Sliced<Ghost | null> {
  const now = runs.main.source.system;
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
