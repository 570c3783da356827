import type { Kind } from "../../constraints/kind";
import { ConstraintState, type System } from "../../constraints/system";
import type { Rules } from "../method";
import { wrapForces, wrapProjections } from "./wrap";

/** 0 / 0 has no value, and w = 0 does not keep it from a pin: NaN times 0 is NaN. */
function spoilEnds(system: System, c: number, buffer: Float64Array): void {
  for (let e = system.endStart[c]; e < system.endStart[c + 1]; e++) {
    buffer.fill(NaN, 3 * system.ends[e], 3 * system.ends[e] + system.dimension);
  }
}

/** A rope is found slack before it divides. */
function divides(kind: Kind, system: System, c: number): boolean {
  return !kind.traits(system, c).oneSided;
}

/** Where the right code skips a link whose ends coincide, this divides by dist = 0. */
export function noZeroCheck(rules: Rules): Rules {
  const projecting = wrapProjections(rules, (project, kind) => (system, c, from, to, scale, derivation) => {
    const state = project(system, c, from, to, scale, derivation);
    if (state !== ConstraintState.coincident || !divides(kind, system, c)) return state;
    derivation?.term("direction", [NaN, NaN, NaN], "{d} / {dist}");
    spoilEnds(system, c, to);
    return ConstraintState.active;
  });

  return wrapForces(projecting, (force) => (system, c, forces, derivation) => {
    const state = force(system, c, forces);
    if (state !== ConstraintState.coincident) {
      if (derivation) force(system, c, forces.slice(), derivation);
      return state;
    }
    derivation?.term("d", [0, 0, 0], "pB − pA");
    derivation?.term("dist", 0, "|{d}|");
    derivation?.term("u", [NaN, NaN, NaN], "{d} / {dist}");
    spoilEnds(system, c, forces);
    return ConstraintState.active;
  });
}
