/**
 * Position-based dynamics as a GPU would run it. Every projection of a pass reads the same positions, and their
 * corrections are made together at its end:
 *
 *   p += Σ Δp(p)           which overshoots where many constraints share a particle
 *   p += Σ Δp(p) / n       averaged: n is the most constraints that one of this constraint's ends has
 *
 * Macklin et al. 2014 divide each particle's sum by its own count. One n for the whole constraint keeps momentum.
 */
import { normaliseOrientations } from "../bodies";
import type { Method, Projection } from "../method";
import type { State } from "../state";
import { ACCELERATING, CHEBYSHEV, accelerated, carriedByChebyshev } from "./chebyshev";
import { positionBased, projections } from "./position-based";
import { WARM_START, givingBack } from "./warm-start";

function commit({ system, pending }: State): void {
  for (let i = 0; i < system.pose.length; i++) system.pose[i] += pending[i];
  pending.fill(0);
  normaliseOrientations(system);
}

type Jacobi = Method<"warmStart", "chebyshev">;

function simultaneous(projection: Projection): Omit<Jacobi, "name" | "title" | "help"> {
  return {
    projection,
    settings: { warmStart: WARM_START, chebyshev: CHEBYSHEV },
    advice: { tunings: ({ chebyshev }) => (chebyshev ? [] : [ACCELERATING]) },
    carried: (model) => (model.solver.settings.chebyshev ? carriedByChebyshev(model) : 0),
    stages(rules, { warmStart, chebyshev }) {
      const plain = { ...projections(rules, "pending", projection.scaleOf), after: commit };
      const sweep = warmStart || chebyshev ? givingBack(plain, projection.scaleOf) : plain;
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
