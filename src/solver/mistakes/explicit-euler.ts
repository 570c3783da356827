import type { Rules } from "../rules";

/**
 *   p = p + h v      and only then      v = v + h (g + w F)
 *
 * `previous` is put where the new velocity would have come from. Step 4 then gives the new velocity plus
 * what the passes did; from the true previous position it would give the old one, and forces would do nothing.
 */
export function explicitEuler(rules: Rules): Rules {
  let old = new Float64Array(0);
  return {
    ...rules,
    predict(solver) {
      const { pose, velocity, inverseMass, nodeCount, h } = solver.system;
      const { previous } = solver.state;
      if (old.length !== velocity.length) old = new Float64Array(velocity.length);
      old.set(velocity);
      rules.predict(solver);
      for (let node = 0; node < nodeCount; node++) {
        if (inverseMass[node] === 0) continue;
        for (let i = 3 * node; i < 3 * node + 3; i++) {
          pose[i] = previous[i] + h * old[i];
          previous[i] = pose[i] - h * velocity[i];
        }
      }
    },
  };
}
