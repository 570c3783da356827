import type { RunState } from "../solver/run-source";
import type { Stop } from "./events";

/**
 * Whether a moment counts as the end of the frame before it. It does between two frames, unless the run has
 * stopped there for the work that is next, which belongs to the next frame.
 */
export function isAtFrameEnd({ at, last, model }: RunState, stop: Stop | null = null): boolean {
  const forNextWork =
    ((stop?.reason === "breakpoint" || stop?.reason === "function breakpoint") && !stop.subject) ||
    stop?.filter === "nan" ||
    stop?.filter === "diverged";
  return model.world !== null && !forNextWork && (last === null || last.frame < at.frame);
}
