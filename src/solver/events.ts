import { Attachment } from "../constraints/attachment";
import { ConstraintState, type System } from "../constraints/system";
import { sine } from "../math/trig";
import { addScaled, vectorAt, type Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import { timeAfter } from "../model/clock";
import type { Model, SceneEvent } from "../model/model";
import type { Cursor } from "./cursor";

type Move = Extract<SceneEvent, { type: "move" }>;

const NONE: readonly SceneEvent[] = [];

/** A run's inputs, by frame: the scene's events, then the drags recorded during play. */
export class Events {
  private readonly byFrame = new Map<number, SceneEvent[]>();
  private readonly lasting: Extract<SceneEvent, { frames: number }>[] = [];

  constructor(events: readonly SceneEvent[]) {
    for (const event of events) this.add(event);
  }

  add(event: SceneEvent): void {
    if ("frames" in event && event.frames !== 1) this.lasting.push(event);
    else if (this.byFrame.has(event.frame)) this.byFrame.get(event.frame)?.push(event);
    else this.byFrame.set(event.frame, [event]);
  }

  /** What acts in this frame, counted from 1, including what is under way. */
  during(frame: number): readonly SceneEvent[] {
    const own = this.byFrame.get(frame) ?? NONE;
    if (this.lasting.length === 0) return own;
    return [
      ...this.lasting.filter((event) => event.frame <= frame && frame < event.frame + event.frames),
      ...own,
    ];
  }
}

/** What events act on. */
interface Affected {
  readonly model: Model;
  readonly system: System;
  readonly life: Uint8Array;
  readonly events: Events;
  setLife(c: number, life: ConstraintState): void;
}

export function applyEvents(state: Affected, frame: number): void {
  const events = state.events.during(frame);
  const attached = constraintsOn(
    state.system,
    events.flatMap((event) => (event.type === "detach" ? event.node : [])),
  );
  for (const event of events) {
    if (event.type === "move") carry(state, event, frame);
    else if (event.type === "impulse") applyImpulse(state.system, event.node, event.impulse, event.at);
    else if (event.type === "detach") attached.get(event.node)?.forEach((c) => remove(state, c));
    else if (event.type === "remove") remove(state, event.constraint);
    else if (event.type === "enable") state.setLife(event.constraint, ConstraintState.active);
  }
}

/** The constraints on each of these nodes, in one sweep however many they are. */
function constraintsOn({ count, ends, endStart }: System, nodes: readonly number[]): Map<number, number[]> {
  const found = new Map<number, number[]>(nodes.map((node) => [node, []]));
  for (let c = 0; c < count && found.size > 0; c++) {
    for (let end = endStart[c]; end < endStart[c + 1]; end++) found.get(ends[end])?.push(c);
  }
  return found;
}

/** One that broke earlier stays on record as broken. */
function remove(state: Affected, c: number): void {
  if (state.life[c] === ConstraintState.active) state.setLife(c, ConstraintState.disabled);
}

/** `at` is a point in a body's own frame. What the solver never moves ignores an impulse. */
export function applyImpulse(system: System, node: number, impulse: Vec3, at: Vec3): void {
  new Attachment()
    .load(system, node, system.pose)
    .attach(at)
    .applyImpulse(system.velocity, new Vector().read(impulse), 1);
}

/** For this frame the node is as good as pinned, and travels its share of the way that is left. */
function carry({ model, system }: Affected, move: Move, frame: number): void {
  const secondsLeft = Math.max(1, move.frame + move.frames - frame) * system.h * model.solver.substeps;
  system.inverseMass[move.node] = 0;
  move.to.forEach((target, axis) => {
    const i = 3 * move.node + axis;
    system.velocity[i] = (target - system.pose[i]) / secondsLeft;
  });
}

/** Gives what oscillates the speed that takes it to its place at the end of this substep. A move has the last word. */
export function oscillate({ events, model, system }: Affected, { frame, substep }: Cursor): void {
  const due = events.during(frame + 1);
  const now = timeAfter(model, frame + substep / model.solver.substeps);
  const velocities = new Map<number, Vec3>();
  for (const event of due) {
    if (event.type !== "oscillate") continue;
    const { node, amplitude, period, phase } = event;
    const since = now - timeAfter(model, event.frame - 1);
    const swing = (t: number): number => sine((2 * Math.PI * t) / period + phase);
    const own = velocities.get(node) ?? vectorAt(model.nodes.velocity, node);
    velocities.set(node, addScaled(own, amplitude, (swing(since + system.h) - swing(since)) / system.h));
  }
  for (const event of due) if (event.type === "move") velocities.delete(event.node);
  for (const [node, velocity] of velocities) system.velocity.set(velocity, 3 * node);
}

/** Ends a frame's moves. A free particle that arrives keeps its speed, as if thrown; a pin stops. */
export function releaseCarried({ events, model, system }: Affected, frame: number): void {
  // Of two moves of one node, the later one carried it.
  const released = new Set<number>();
  for (const event of events.during(frame).toReversed()) {
    if (event.type === "oscillate" && event.frame + event.frames - 1 === frame)
      system.velocity.set(vectorAt(model.nodes.velocity, event.node), 3 * event.node);
    if (event.type !== "move" || released.has(event.node)) continue;
    released.add(event.node);
    const w = model.nodes.inverseMass[event.node];
    system.inverseMass[event.node] = w;
    const share = event.frame + event.frames - frame;
    if (share > 1) continue;
    system.pose.set(event.to, 3 * event.node);
    // A move that was due to end partway through the frame had that much more speed than it took here.
    for (let i = 3 * event.node; i < 3 * event.node + 3; i++)
      system.velocity[i] = w === 0 ? 0 : system.velocity[i] / share;
  }
}
