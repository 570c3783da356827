import { ConstraintState, type System } from "../../constraints/system";
import type { Rules } from "../method";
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
