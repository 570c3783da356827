import type { System } from "../constraints/system";
import type { Model } from "../model/model";

const CONVERGED = 1e-9;
const STALLED = 1e-12;
const DIVERGED = 1e9;

/** From the best to the worst. Both `runaway` and `non-finite` count as diverged. */
export const Health = { sound: 0, runaway: 1, nonFinite: 2 } as const;
export type Health = (typeof Health)[keyof typeof Health];

export function divergenceBound(model: Model): number {
  return DIVERGED * model.size;
}

export function healthOf({ model, system }: { model: Model; system: System }): Health {
  const { pose } = system;
  const bound = divergenceBound(model);
  if (sumOfSizes(pose) <= bound) return Health.sound;
  let health: Health = Health.sound;
  for (let i = 0; i < pose.length; i++) {
    if (Math.abs(pose[i]) <= bound) continue;
    if (!Number.isFinite(pose[i])) return Health.nonFinite;
    health = Health.runaway;
  }
  return health;
}

/** At least the largest of them, or NaN. Four sums with no branch are quicker than comparing each. */
function sumOfSizes(values: Float64Array): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let i = 0;
  for (; i + 3 < values.length; i += 4) {
    a += Math.abs(values[i]);
    b += Math.abs(values[i + 1]);
    c += Math.abs(values[i + 2]);
    d += Math.abs(values[i + 3]);
  }
  for (; i < values.length; i++) a += Math.abs(values[i]);
  return a + b + c + d;
}

/** A residual under this has converged. */
export function solvedBelow({ size }: Pick<Model, "size">): number {
  return CONVERGED * size;
}

export function hasConverged(model: Model, maxResidual: number): boolean {
  return maxResidual < solvedBelow(model);
}

/** Judged on positions, as a stretched chain's max residual stands still for as many passes as it has links. */
export function hasStalled(pose: Float64Array, twoPassesAgo: Float64Array, maxResidual: number): boolean {
  for (let i = 0; i < pose.length; i++) {
    if (!(Math.abs(pose[i] - twoPassesAgo[i]) < STALLED * maxResidual)) return false;
  }
  return true;
}
