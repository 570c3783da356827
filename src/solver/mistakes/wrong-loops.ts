// Mistakes in the loops around the projections: what a pass reads, how many there are, and how a substep moves.
import { ConstraintState, eachCoordinate, type System } from "../../constraints/system";
import type { Rules } from "../method";
import { jacobi } from "../methods/jacobi";
import type { State } from "../state";
import { wrapProjections } from "./wrap";

/**
 * The loop around the pass is missing. A substep gets one pass. A still solve, whose passes the user steps
 * through without end, gets one that works and then idle ones, so that it stays where such a solver stops.
 */
export function singlePass(rules: Rules): Rules {
  const states = new WeakMap<System, State>();
  const idling = wrapProjections(rules, (project) => (system, c, from, to, scale, derivation) => {
    if (!states.get(system)?.at.pass) return project(system, c, from, to, scale, derivation);
    derivation?.term("step", 0, "nothing after the first pass");
    return ConstraintState.active;
  });
  return {
    ...idling,
    passes: 1,
    beforePass(state) {
      states.set(state.system, state);
      rules.beforePass?.(state);
    },
  };
}

/** Every projection reads the positions at the start of the pass, and adds its correction. That is Jacobi. */
export function stalePositions(rules: Rules): Rules {
  return rules.method.projection?.corrections === "immediate" ? { ...rules, method: jacobi } : rules;
}

/** As stale positions, but a projection overwrites what earlier ones did to its ends: `=` in place of `+=`. */
export function lostUpdates(rules: Rules): Rules {
  const earlier: number[] = [];
  return wrapProjections(stalePositions(rules), (project) => (system, c, from, to, scale, derivation) => {
    earlier.length = 0;
    eachCoordinate(system, c, (place) => earlier.push(to[place]));
    eachCoordinate(system, c, (place) => (to[place] = 0));
    const state = project(system, c, from, to, scale, derivation);
    // A constraint that is skipped writes nothing.
    let next = 0;
    if (state !== ConstraintState.active) eachCoordinate(system, c, (place) => (to[place] = earlier[next++]));
    return state;
  });
}

/**
 *   p = p + h v      and only then      v = v + h (g + w F)
 *
 * `previous` is put where the new velocity would have come from. The velocity phase then gives the new velocity plus
 * what the passes did; from the true previous position it would give the old one, and forces would do nothing.
 */
export function explicitEuler(rules: Rules): Rules {
  let old = new Float64Array(0);
  const { predict, deriveVelocities } = rules;
  function run(state: State): void {
    const { pose, velocity, inverseMass, nodeCount, h } = state.system;
    const { previous } = state;
    if (old.length !== velocity.length) old = new Float64Array(velocity.length);
    old.set(velocity);
    predict.run(state);
    for (let node = 0; node < nodeCount; node++) {
      if (inverseMass[node] === 0) continue;
      for (let i = 3 * node; i < 3 * node + 3; i++) {
        pose[i] = previous[i] + h * old[i];
        previous[i] = pose[i] - h * velocity[i];
      }
    }
  }
  return {
    ...rules,
    predict: { run, formulas: predict.formulas.toReversed() },
    deriveVelocities: deriveVelocities && { ...deriveVelocities, formula: "v = v + (p − predicted) / h" },
  };
}

/** v stays as predicted, so it never learns what the passes did. */
export function noVelocityUpdate(rules: Rules): Rules {
  return { ...rules, deriveVelocities: null };
}
