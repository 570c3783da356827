import { ConstraintState, type System } from "../../constraints/system";
import type { Rules } from "../rules";
import { stalePositions } from "./stale-positions";
import { wrapProjections } from "./wrap";

/** Visits the places in a pose that belong to a constraint's ends. */
function eachCoordinate(system: System, c: number, visit: (place: number) => void): void {
  for (let e = system.endStart[c]; e < system.endStart[c + 1]; e++) {
    const node = system.ends[e];
    for (let axis = 0; axis < 3; axis++) visit(3 * node + axis);
    const body = node - system.particleCount;
    if (body >= 0) for (let part = 0; part < 4; part++) visit(3 * system.nodeCount + 4 * body + part);
  }
}

/** As stale positions, but a projection overwrites what earlier ones did to its ends: `=` in place of `+=`. */
export function lostUpdates(rules: Rules): Rules {
  const earlier: number[] = [];
  return wrapProjections(stalePositions(rules), (project) => (system, c, from, to, scale, working) => {
    earlier.length = 0;
    eachCoordinate(system, c, (place) => earlier.push(to[place]));
    eachCoordinate(system, c, (place) => (to[place] = 0));
    const state = project(system, c, from, to, scale, working);
    // A constraint that is skipped writes nothing.
    let next = 0;
    if (state !== ConstraintState.active) eachCoordinate(system, c, (place) => (to[place] = earlier[next++]));
    return state;
  });
}
