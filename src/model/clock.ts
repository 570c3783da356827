// Frames and seconds, in a run that may have slow frames.
import type { Model, SceneEvent } from "./model";

export type SlowFrames = Extract<SceneEvent, { type: "dt" }>;

const known = new WeakMap<readonly SceneEvent[], readonly SlowFrames[]>();

export function slowFramesOf(events: readonly SceneEvent[]): readonly SlowFrames[] {
  const slow = known.get(events) ?? events.filter((event) => event.type === "dt");
  known.set(events, slow);
  return slow;
}

/** How many of these slow frames are among a run's first `frames`. */
export function doneOf(slow: SlowFrames, frames: number): number {
  return Math.min(Math.max(frames - slow.frame + 1, 0), slow.frames);
}

/** How long a run's first frames last. Their number need not be whole. */
export function secondsOf(frames: number, dt: number, slow: readonly SlowFrames[]): number {
  return slow.reduce((seconds, one) => seconds + doneOf(one, frames) * (one.dt - dt), frames * dt);
}

type Timed = Pick<Model, "world" | "events">;

/** 0 in a still solve. */
export function timeAfter({ world, events }: Timed, frames: number): number {
  return world ? secondsOf(frames, world.dt, slowFramesOf(events)) : 0;
}

/** In seconds, of a frame counted from 1. */
export function frameLength({ world, events }: Timed, frame: number): number {
  const slow = slowFramesOf(events).find((one) => one.frame <= frame && frame < one.frame + one.frames);
  return slow?.dt ?? world?.dt ?? 0;
}
