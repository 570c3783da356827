/**
 * Position-based dynamics (Müller et al. 2007), as most games have it. A pass projects the constraints one after
 * another, each on the positions that the one before it left:
 *
 *   for each constraint:   p += Δp(p)
 */
import { wholePasses } from "../kernel/whole-passes";
import type { Method } from "../method";
import type { State } from "../state";
import { positionBased, projections } from "./position-based";

const scaleOf = ({ model }: State): number => model.solver.omega;

export const gaussSeidel: Method = {
  name: "gauss-seidel",
  aliases: ["gs", "pgs", "gauß-seidel"],
  title: "Gauss-Seidel",
  help: "Each projection sees the corrections before it.",
  projection: { corrections: "immediate", scaleOf },
  stages: (rules) =>
    positionBased(rules, {
      sweeps: [projections(rules, "pose", scaleOf)],
      wholePasses: rules.kernel && !rules.beforePass ? wholePasses(rules.kinds) : undefined,
    }),
};
