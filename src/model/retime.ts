import type { Vec3 } from "../math/vec3";
import { doneOf, slowFramesOf, type SlowFrames } from "./clock";
import type { SceneEvent } from "./model";

/** Absorbs the rounding in frames * dt / dt. */
const SLACK = 1e-12;

/** How many frames of `toDt` seconds take as long as so many of `fromDt`. It need not be whole. A slow frame is one in both. */
export function convertFrames(
  frames: number,
  fromDt: number,
  toDt: number,
  slow: readonly SlowFrames[] = [],
): number {
  const shared = slow.reduce((sum, one) => sum + doneOf(one, frames), 0);
  const converted = ((frames - shared) * fromDt) / toDt;
  const whole = Math.round(converted);
  return shared + (Math.abs(converted - whole) <= SLACK * whole ? whole : converted);
}

/**
 * Sorted events, for a run with another length of frame. Each acts before the frame in which its time falls, so
 * whenever two runs end a frame together they have had the same events. A move may end partway through a frame.
 */
export function retimeEvents(
  events: readonly SceneEvent[],
  fromDt: number,
  toDt: number,
  slow = slowFramesOf(events),
): readonly SceneEvent[] {
  if (fromDt === toDt) return events;
  const lastMoves = new Map<number, { to: Vec3; end: number }>();
  const retimed = events.map((event): SceneEvent => {
    const start = convertFrames(event.frame - 1, fromDt, toDt, slow);
    const own = Math.floor(start);
    if (event.type === "oscillate") {
      const end = convertFrames(event.frame - 1 + event.frames, fromDt, toDt, slow);
      return { ...event, frame: own + 1, frames: Math.max(1, Math.round(end - start)) };
    }
    // A move has its node to itself until the end of the frame in which it arrives.
    const last = "node" in event ? lastMoves.get(event.node) : undefined;
    const afterLast = last && last.end <= start ? Math.max(own, Math.ceil(last.end)) : own;
    // So an impulse waits for that, or it would be ignored.
    if (event.type !== "move") return { ...event, frame: (event.type === "impulse" ? afterLast : own) + 1 };

    const end = convertFrames(event.frame - 1 + event.frames, fromDt, toDt, slow);
    lastMoves.set(event.node, { to: event.to, end });
    // So does a move that only holds the node there, or the last of the way would take all its time.
    const holds = end > afterLast && event.to.every((part, axis) => part === last?.to[axis]);
    const done = holds ? afterLast : own;
    return { ...event, frame: done + 1, frames: end - done };
  });
  return retimed.sort((a, b) => a.frame - b.frame);
}
