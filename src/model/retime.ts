import type { Vec3 } from "../math/vec3";
import type { SceneEvent } from "./model";

/** Absorbs the rounding in frames * dt / dt. */
const SLACK = 1e-12;

/** How many frames of `toDt` seconds take as long as so many of `fromDt`. It need not be whole. */
export function convertFrames(frames: number, fromDt: number, toDt: number): number {
  const converted = (frames * fromDt) / toDt;
  const whole = Math.round(converted);
  return Math.abs(converted - whole) <= SLACK * whole ? whole : converted;
}

/**
 * Sorted events, for a run with another length of frame. Each acts before the frame in which its time falls, so
 * whenever two runs end a frame together they have had the same events. A move may end partway through a frame.
 */
export function retimeEvents(
  events: readonly SceneEvent[],
  fromDt: number,
  toDt: number,
): readonly SceneEvent[] {
  if (fromDt === toDt) return events;
  const lastMoves = new Map<number, { to: Vec3; end: number }>();
  const retimed = events.map((event): SceneEvent => {
    const start = convertFrames(event.frame - 1, fromDt, toDt);
    const own = Math.floor(start);
    // A move has its node to itself until the end of the frame in which it arrives.
    const last = "node" in event ? lastMoves.get(event.node) : undefined;
    const afterLast = last && last.end <= start ? Math.max(own, Math.ceil(last.end)) : own;
    // So an impulse waits for that, or it would be ignored.
    if (event.type !== "move") return { ...event, frame: (event.type === "impulse" ? afterLast : own) + 1 };

    const end = convertFrames(event.frame - 1 + event.frames, fromDt, toDt);
    lastMoves.set(event.node, { to: event.to, end });
    // So does a move that only holds the node there, or the last of the way would take all its time.
    const holds = end > afterLast && event.to.every((part, axis) => part === last?.to[axis]);
    const done = holds ? afterLast : own;
    return { ...event, frame: done + 1, frames: end - done };
  });
  return retimed.sort((a, b) => a.frame - b.frame);
}
