import type { Working } from "../../constraints/kind";
import type { Rules } from "../rules";
import { misread, wrapForces } from "./wrap";

const atRest = misread(({ velocity }) => ({ velocity: new Float64Array(velocity.length) }));

/** The spring's own working, as it reads without its damping term. */
function hookeOnly(working: Working): Working {
  return {
    term(name, value, formula) {
      if (name === "damping" || name === "v") return;
      working.term(name, value, formula?.includes("{damping}") ? "{stiffness} · {error} · {u}" : formula);
    },
  };
}

/** The force ignores the ends' velocities. */
export function noSpringDamping(rules: Rules): Rules {
  return wrapForces(
    rules,
    (force) => (system, c, forces, working) =>
      force(atRest(system), c, forces, working && hookeOnly(working)),
  );
}
