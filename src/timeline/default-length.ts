import type { Model } from "../model/model";

export const DEFAULT_FRAMES = 60;

/** How many ticks a run, a check or a handout covers unless it is told. */
export function defaultTicks({ world, solver }: Model): number {
  return world ? DEFAULT_FRAMES : solver.passes;
}
