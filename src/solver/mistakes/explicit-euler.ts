import type { Rules } from "../method";
import type { State } from "../state";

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
