/**
 * Position-based dynamics as a GPU would run it. Every projection of a pass reads the same positions, and their
 * corrections are made together at its end:
 *
 *   p += Σ Δp(p)           which overshoots where many constraints share a particle
 *   p += Σ Δp(p) / n       averaged: n is the most constraints that one of this constraint's ends has
 *
 * Macklin et al. 2014 divide each particle's sum by its own count. One n for the whole constraint keeps momentum.
 */
import type { System } from "../../constraints/system";
import { normaliseOrientations } from "../bodies";
import { inKernel } from "../kernel/whole-passes";
import type { Method, Projection } from "../method";
import type { State } from "../state";
import { ACCELERATING, CHEBYSHEV, accelerated, carriedByChebyshev } from "./chebyshev";
import { positionBased, projectionKernels, projections } from "./position-based";
import { WARM_START, givingBack } from "./warm-start";

export function commit(system: System, pose: Float64Array, pending: Float64Array): void {
  for (let i = 0; i < pose.length; i++) pose[i] += pending[i];
  pending.fill(0);
  normaliseOrientations(system, pose);
}

type Jacobi = Method<"warmStart", "chebyshev">;

function simultaneous(projection: Projection): Omit<Jacobi, "name" | "title" | "help"> {
  return {
    projection,
    settings: { warmStart: WARM_START, chebyshev: CHEBYSHEV },
    advice: { tunings: ({ chebyshev }) => (chebyshev ? [] : [ACCELERATING]) },
    carried: (model) => (model.solver.settings.chebyshev ? carriedByChebyshev(model) : 0),
    stages(rules, { warmStart, chebyshev }) {
      const { scaleOf } = projection;
      const after = ({ system, pending }: State): void => commit(system, system.pose, pending);
      const plain = { ...projections(rules, "pending", scaleOf), after };
      const sweep =
        warmStart || chebyshev
          ? givingBack(plain, scaleOf)
          : inKernel(rules, { sweep: plain, kernels: projectionKernels(rules, "pending", scaleOf), commit });
      return positionBased(rules, { sweeps: chebyshev ? accelerated(sweep, chebyshev) : [sweep] }, warmStart);
    },
  };
}

export const jacobi: Jacobi = {
  name: "jacobi",
  title: "Jacobi",
  help: "All projections read the positions at the start of the pass, and their corrections are summed.",
  ...simultaneous({ corrections: "summed" }),
};

export const averagedJacobi: Jacobi = {
  name: "jacobi-averaged",
  title: "Averaged Jacobi",
  help: "Jacobi, with each step divided by the most constraints that one of its ends has.",
  ...simultaneous({
    corrections: "averaged",
    scaleOf: ({ model, schedule }, c) => model.solver.omega / schedule.crowding[c],
  }),
};
