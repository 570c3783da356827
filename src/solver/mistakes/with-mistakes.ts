import type { Mistake } from "../../model/choices";
import type { Rules } from "../method";
import {
  noSpringDamping,
  resetMultiplier,
  ropeAsRod,
  noZeroCheck,
  equalSplit,
  halfAtPin,
} from "./wrong-formulas";
import { noVelocityUpdate, explicitEuler, lostUpdates, stalePositions, singlePass } from "./wrong-loops";

/** Innermost first. The division by zero must see the inputs as the other mistakes have changed them. */
const WRAPPERS: Record<Mistake, (rules: Rules) => Rules> = {
  "no-zero-check": noZeroCheck,
  "equal-split": equalSplit,
  "half-at-pin": halfAtPin,
  "rope-as-rod": ropeAsRod,
  "reset-multiplier": resetMultiplier,
  "no-spring-damping": noSpringDamping,
  "stale-positions": stalePositions,
  "lost-updates": lostUpdates,
  "explicit-euler": explicitEuler,
  "no-velocity-update": noVelocityUpdate,
  "single-pass": singlePass,
};

/** The order of `mistakes` does not matter. With none, `rules` itself comes back. */
export function withMistakes(rules: Rules, mistakes: readonly Mistake[]): Rules {
  return Object.entries(WRAPPERS).reduce(
    (wrapped, [name, wrap]) => (mistakes.includes(name as Mistake) ? wrap(wrapped) : wrapped),
    rules,
  );
}
