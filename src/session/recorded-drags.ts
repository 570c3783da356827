import type { Vec3 } from "../math/vec3";
import type { ItemKeys } from "../scene/item-keys";
import type { SceneEvent } from "../scene/model";
import { Events } from "../solver/events";
import type { Run } from "../timeline/run";

export type Move = Extract<SceneEvent, { type: "move" }>;

/** One frame of a drag, in terms that last through edits. */
export interface Drag {
  readonly key: string;
  readonly frame: number;
  readonly to: Vec3;
  /** A `saved` one is an event in the text. A `deleted` one was, until the user took it out. */
  readonly state: "unsaved" | "saved" | "deleted";
}

/** A revision's drags: those that its runs replay, and those that a later text may need again. */
export interface PlacedDrags {
  readonly inputs: readonly Move[];
  readonly shelved: readonly Drag[];
}

export function movesOf({ inputs }: Run): Move[] {
  return inputs.filter((input) => input.type === "move");
}

export function keyedDrags(moves: readonly Move[], keys: ItemKeys): Drag[] {
  return moves.map(({ node, frame, to }) => {
    return { key: keys.keyOf({ sort: "node", index: node }), frame, to, state: "unsaved" };
  });
}

/**
 * Sorts drags out for a new text. One that it has as an event is not replayed as well, and comes back if that event
 * is `undone`. One whose particle or whose world is missing waits for it.
 */
export function placeDrags(drags: readonly Drag[], keys: ItemKeys, undone: boolean): PlacedDrags {
  const { world, events, nodes } = keys.scene.model;
  const written = new Events(drags.length > 0 ? events : []);
  const inputs: Move[] = [];
  const shelved: Drag[] = [];
  for (const drag of drags) {
    const { frame, to } = drag;
    const item = keys.itemOf(drag.key);
    const node = item?.sort === "node" && item.index < nodes.particleCount ? item.index : -1;
    const isSame = (event: SceneEvent): boolean =>
      event.type === "move" && event.node === node && event.to.every((part, axis) => part === to[axis]);
    const lost = undone ? "unsaved" : "deleted";
    const state = written.during(frame).some(isSame) ? "saved" : drag.state === "saved" ? lost : drag.state;
    if (state === "unsaved" && world && node >= 0) inputs.push({ type: "move", frame, node, to, frames: 1 });
    else shelved.push({ ...drag, state });
  }
  return { inputs: inputs.sort((a, b) => a.frame - b.frame), shelved };
}
