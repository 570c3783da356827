import { ConstraintState, eachCoordinate } from "../../constraints/system";
import type { Rules } from "../method";
import { stalePositions } from "./stale-positions";
import { wrapProjections } from "./wrap";

/** As stale positions, but a projection overwrites what earlier ones did to its ends: `=` in place of `+=`. */
export function lostUpdates(rules: Rules): Rules {
  const earlier: number[] = [];
  return wrapProjections(stalePositions(rules), (project) => (system, c, from, to, scale, derivation) => {
    earlier.length = 0;
    eachCoordinate(system, c, (place) => earlier.push(to[place]));
    eachCoordinate(system, c, (place) => (to[place] = 0));
    const state = project(system, c, from, to, scale, derivation);
    // A constraint that is skipped writes nothing.
    let next = 0;
    if (state !== ConstraintState.active) eachCoordinate(system, c, (place) => (to[place] = earlier[next++]));
    return state;
  });
}
