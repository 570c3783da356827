import type { Vec3 } from "../math/vec3";
import type { Model, SceneEvent } from "../model/model";
import { Events } from "../solver/events";
import type { Run } from "../timeline/run";
import type { ItemKeys } from "./item-keys";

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
 * is `undone`. One whose node or whose world is missing waits for it.
 */
export function placeDrags(drags: readonly Drag[], keys: ItemKeys, undone: boolean): PlacedDrags {
  const { world, events } = keys.scene.model;
  const written = new Events(drags.length > 0 ? events : []);
  const inputs: Move[] = [];
  const shelved: Drag[] = [];
  for (const drag of drags) {
    const { frame, to } = drag;
    const item = keys.itemOf(drag.key);
    const node = item?.sort === "node" ? item.index : -1;
    const isSame = (event: SceneEvent): boolean =>
      event.type === "move" && event.node === node && isSamePoint(event.to, to);
    const lost = undone ? "unsaved" : "deleted";
    const state = written.during(frame).some(isSame) ? "saved" : drag.state === "saved" ? lost : drag.state;
    if (state === "unsaved" && world && node >= 0) inputs.push({ type: "move", frame, node, to, frames: 1 });
    else shelved.push({ ...drag, state });
  }
  return { inputs: inputs.sort((a, b) => a.frame - b.frame), shelved };
}

/** The same moves, with each rest of the pointer as one, wherever that gives the same bits. */
export function joinRests(moves: readonly Move[], { events, solver }: Model): Move[] {
  // A long move acts before a frame's other events, and does not put back a pin that a mistake has moved.
  if (solver.mistakes.includes("equal-split")) return [...moves];
  const written = new Events(events);
  const joined: Move[] = [];
  const latest = new Map<number, { readonly place: number; readonly rests: boolean }>();
  for (const move of moves) {
    const { node, frame, to } = move;
    const last = latest.get(node);
    const before = last && joined[last.place];
    const rests =
      before !== undefined &&
      before.frame + before.frames === frame &&
      isSamePoint(before.to, to) &&
      !written.during(frame).some((event) => "node" in event && event.node === node);
    if (rests && last?.rests) joined[last.place] = { ...before, frames: before.frames + 1 };
    else latest.set(node, { place: joined.push(move) - 1, rests });
  }
  return joined;
}

function isSamePoint(a: Vec3, b: Vec3): boolean {
  return a.every((part, axis) => part === b[axis]);
}
