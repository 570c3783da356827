import { passesToTarget, TARGET_RESIDUAL } from "../timeline/forecast";
import type { Convergence } from "./explanation";
import type { Facts } from "./facts";

/** Null for a moving scene. */
export function convergenceOf({ still, scene, trouble, rate, error }: Facts): Convergence | null {
  if (!still) return null;
  const { passes } = scene.model.solver;
  const converges = !trouble && still.ending === "unfinished" && rate !== null && rate.value < 1;
  const needed =
    still.reachedTarget ?? (converges ? still.passes + passesToTarget(still.atEnd, rate.value) : null);
  return {
    passes,
    residual: trouble ? null : Math.max(still.atBudget, error),
    target: TARGET_RESIDUAL,
    morePasses: needed === null ? null : Math.max(0, needed - passes),
    counted: still.reachedTarget !== null,
  };
}
