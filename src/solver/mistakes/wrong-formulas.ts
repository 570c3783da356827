// Mistakes in the arithmetic of one constraint. Each wraps the right projection or force.
import type { Kind, Derivation } from "../../constraints/kind";
import { KINDS } from "../../constraints/registry";
import { PULLS_ONLY, rod } from "../../constraints/rod";
import { rope } from "../../constraints/rope";
import { ConstraintState, type System } from "../../constraints/system";
import type { Rules } from "../method";
import { misread, wrapLinks, wrapProjections, wrapForces } from "./wrap";

const massBlind = misread(({ nodeCount }) => ({ inverseMass: new Float64Array(nodeCount).fill(1) }));

/** Every end counts as w = 1, so each of two takes half the correction, a pin included. */
export function equalSplit(rules: Rules): Rules {
  return wrapProjections(
    rules,
    (project) => (system, c, from, to, scale, derivation) =>
      project(massBlind(system), c, from, to, scale, derivation),
  );
}

const reweighed = misread(({ nodeCount }) => ({ inverseMass: new Float64Array(nodeCount) }));

/** A pin counts as much as the other end, and then its move is dropped. With equal split, that is Jakobsen's stick. */
export function halfAtPin(rules: Rules): Rules {
  return wrapLinks(rules, (project) => (system, c, from, to, scale, derivation) => {
    const [a, b] = system.ends.subarray(system.endStart[c]);
    const [wA, wB] = [system.inverseMass[a], system.inverseMass[b]];
    if (wA > 0 && wB > 0) return project(system, c, from, to, scale, derivation);
    if (wA + wB === 0) return rod.project?.(system, c, from, to, scale, derivation) ?? ConstraintState.pinned;
    const [double, pin] = [reweighed(system), 3 * (wA === 0 ? a : b)];
    double.inverseMass[a] = double.inverseMass[b] = wA + wB;
    const kept = to.slice(pin, pin + 3);
    const state = project(double, c, from, to, scale, derivation);
    to.set(kept, pin);
    return state;
  });
}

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

const allRods = misread(({ count, kind, params, paramStart }) => {
  const changed = params.slice();
  for (let c = 0; c < count; c++) {
    if (KINDS[kind[c]].name === rope.name) changed[paramStart[c] + PULLS_ONLY] = 0;
  }
  return { params: changed };
});

/** The test for slack is missing, so a rope pushes too. */
export function ropeAsRod(rules: Rules): Rules {
  return wrapProjections(rules, (project, kind) =>
    kind.name === rope.name
      ? (system, c, from, to, scale, derivation) => project(allRods(system), c, from, to, scale, derivation)
      : project,
  );
}

/** λ starts every pass at 0, so the term α λ never holds a compliant constraint back. */
export function resetMultiplier(rules: Rules): Rules {
  return wrapProjections(rules, (project) => (system, c, from, to, scale, derivation) => {
    system.multipliers.fill(0, system.multiplierStart[c], system.multiplierStart[c + 1]);
    return project(system, c, from, to, scale, derivation);
  });
}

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
