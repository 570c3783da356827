import * as z from "zod";
import type { Model } from "../model/model";
import { Role } from "../solver/cursor";
import { portableCursor } from "../timeline/align";
import type { Run } from "../timeline/run";
import { movesOf, type Move } from "./recorded-drags";

const count = z.int().min(0);
const cursor = z.object({ frame: count, substep: count, role: z.enum(Role), pass: count, item: count });
const drag = z.object({
  id: z.string(),
  frame: count.min(1),
  to: z.tuple([z.number(), z.number(), z.number()]).readonly(),
});
const place = z.object({
  cursor,
  stepSize: z.enum(["projection", "class", "pass", "frame"]),
  drags: z.array(drag),
});

/** Where a run stands and the drags that it has recorded, as plain JSON that outlasts its session. */
export type Place = z.output<typeof place>;

export function placeOf(run: Run): Place {
  const { names } = run.model.nodes;
  return {
    cursor: portableCursor(run),
    stepSize: run.stepSize,
    drags: movesOf(run).map(({ node, frame, to }) => ({ id: names.at(node), frame, to })),
  };
}

/** Null for anything that is not a place. */
export function readPlace(stored: unknown): Place | null {
  return place.safeParse(stored).data ?? null;
}

/** A place's drags, for the particles and bodies that a model still has. */
export function movesAt({ drags }: Place, { nodes }: Model): Move[] {
  return drags
    .map(({ id, frame, to }): Move => ({ type: "move", node: nodes.names.indexOf(id), frame, to, frames: 1 }))
    .filter(({ node }) => node >= 0);
}
