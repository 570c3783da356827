import type { Rules } from "../rules";

/** Every projection reads the positions at the start of the pass, and adds its correction. That is Jacobi. */
export function stalePositions(rules: Rules): Rules {
  return rules.method === "gauss-seidel" ? { ...rules, method: "jacobi" } : rules;
}
