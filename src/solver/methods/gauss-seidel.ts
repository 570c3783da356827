/**
 * Position-based dynamics (Müller et al. 2007), as most games have it. A pass projects the constraints one after
 * another, each on the positions that the one before it left:
 *
 *   for each constraint:   p += Δp(p)
 */
import { wholePasses } from "../kernel/whole-passes";
import type { Method } from "../method";
import { positionBased, projections } from "./position-based";

export const gaussSeidel: Method = {
  name: "gauss-seidel",
  aliases: ["gs", "pgs", "gauß-seidel"],
  title: "Gauss-Seidel",
  help: "Each projection sees the corrections before it.",
  projection: { corrections: "immediate" },
  stages: (rules) =>
    positionBased(rules, {
      sweeps: [projections(rules, "pose")],
      wholePasses: rules.kernel && !rules.beforePass ? wholePasses(rules.kinds) : undefined,
    }),
};
