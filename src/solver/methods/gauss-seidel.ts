/**
 * Position-based dynamics (Müller et al. 2007), as most games have it. A pass projects the constraints one after
 * another, each on the positions that the one before it left:
 *
 *   for each constraint:   p += Δp(p)
 */
import { inKernel } from "../kernel/whole-passes";
import type { Method } from "../method";
import { positionBased, projectionKernels, projections } from "./position-based";
import { WARM_START, givingBack } from "./warm-start";

export const gaussSeidel: Method<"warmStart"> = {
  name: "gauss-seidel",
  aliases: ["gs", "pgs", "gauß-seidel"],
  title: "Gauss-Seidel",
  help: "Each projection sees the corrections before it.",
  projection: { corrections: "immediate" },
  settings: { warmStart: WARM_START },
  stages(rules, { warmStart }) {
    const sweep = projections(rules, "pose");
    if (warmStart > 0) return positionBased(rules, { sweeps: [givingBack(sweep)] }, warmStart);
    return positionBased(rules, {
      sweeps: [inKernel(rules, { sweep, kernels: projectionKernels(rules, "pose") })],
    });
  },
};
