import type { Rules } from "../method";

/** v stays as predicted, so it never learns what the passes did. */
export function noVelocityUpdate(rules: Rules): Rules {
  return { ...rules, deriveVelocities: null };
}
