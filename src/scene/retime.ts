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
  const arrivals = new Map<number, number>();
  const retimed = events.map((event): SceneEvent => {
    const start = convertFrames(event.frame - 1, fromDt, toDt);
    let done = Math.floor(start);
    if (event.type === "move") {
      const end = convertFrames(event.frame - 1 + event.frames, fromDt, toDt);
      arrivals.set(event.node, end);
      return { ...event, frame: done + 1, frames: end - done };
    }
    if (event.type === "impulse") {
      // What is carried ignores an impulse, so one that follows a move waits for the end of that move's frame.
      const arrival = arrivals.get(event.node) ?? 0;
      if (arrival <= start) done = Math.max(done, Math.ceil(arrival));
    }
    return { ...event, frame: done + 1 };
  });
  return retimed.sort((a, b) => a.frame - b.frame);
}
