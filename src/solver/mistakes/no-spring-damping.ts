import type { Derivation } from "../../constraints/kind";
import type { Rules } from "../method";
import { misread, wrapForces } from "./wrap";

const atRest = misread(({ velocity }) => ({ velocity: new Float64Array(velocity.length) }));

/** The spring's own derivation, as it reads without its damping term. */
function hookeOnly(derivation: Derivation): Derivation {
  return {
    term(name, value, formula) {
      if (name === "damping" || name === "v") return;
      derivation.term(name, value, formula?.includes("{damping}") ? "{stiffness} · {error} · {u}" : formula);
    },
  };
}

/** The force ignores the ends' velocities. */
export function noSpringDamping(rules: Rules): Rules {
  return wrapForces(
    rules,
    (force) => (system, c, forces, derivation) =>
      force(atRest(system), c, forces, derivation && hookeOnly(derivation)),
  );
}
