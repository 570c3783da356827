import type { Rules } from "../method";
import { wrapProjections } from "./wrap";

/** λ starts every pass at 0, so the term α λ never holds a compliant constraint back. */
export function resetMultiplier(rules: Rules): Rules {
  return wrapProjections(rules, (project) => (system, c, from, to, scale, derivation) => {
    system.multipliers.fill(0, system.multiplierStart[c], system.multiplierStart[c + 1]);
    return project(system, c, from, to, scale, derivation);
  });
}
