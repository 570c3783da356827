import type { Rules } from "../method";
import { jacobi } from "../methods/jacobi";

/** Every projection reads the positions at the start of the pass, and adds its correction. That is Jacobi. */
export function stalePositions(rules: Rules): Rules {
  return rules.method.projection?.corrections === "immediate" ? { ...rules, method: jacobi } : rules;
}
