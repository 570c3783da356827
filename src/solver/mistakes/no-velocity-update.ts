import type { Rules } from "../rules";

/** v stays as predicted, so it never learns what the passes did. */
export function noVelocityUpdate(rules: Rules): Rules {
  return { ...rules, deriveVelocities: () => {} };
}
