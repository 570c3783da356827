/**
 * Keeps two particles `length` apart.
 *
 *   d = pB - pA     dist = |d|     error = dist - length        positive when stretched
 *
 *   rigid:      step = omega * stiffness * error / W            W = wA + wB
 *   compliant:  step = omega * (error - α λ) / (W + α)          α = compliance / h²
 *
 *   λ += step     k = step / dist     pA += d k wA     pB -= d k wB
 *
 * Each end takes the share w / W of the correction, so a pin (w = 0) stays put. The compliant form is XPBD
 * (Macklin, Müller and Chentanez 2016) with the sign of λ turned, so that tension is positive.
 */
import { z } from "zod";
import { norm } from "../math/vec3";
import type { Kind, Reading, Traits, Working } from "./kind";
import {
  LENGTH,
  degeneracy,
  lineariseLink,
  linkKeys,
  pairEnds,
  restLength,
  span,
  startingLength,
} from "./link";
import { compileSoftness, oscillatorKeys, softnessKeys } from "./softness";
import { ConstraintState, type System } from "./system";

export const STIFFNESS = 1;
export const COMPLIANCE = 2;
export const DAMPING = 3;
/** 1 for a rope, which is a rod that never pushes. */
export const PULLS_ONLY = 4;

const keys = z.object({ ...linkKeys, ...softnessKeys, ...oscillatorKeys });

function project(
  system: System,
  c: number,
  from: Float64Array,
  to: Float64Array,
  omega: number,
  working?: Working,
): ConstraintState {
  const { ends, params, multipliers, inverseMass } = system;
  const p = system.paramStart[c];
  const A = ends[system.endStart[c]];
  const B = ends[system.endStart[c] + 1];
  const wA = inverseMass[A];
  const wB = inverseMass[B];
  const W = wA + wB;

  const dx = from[3 * B] - from[3 * A];
  const dy = from[3 * B + 1] - from[3 * A + 1];
  const dz = from[3 * B + 2] - from[3 * A + 2];
  const dist = norm(dx, dy, dz);
  const error = dist - params[p + LENGTH];
  if (working) {
    working.term("wA", wA);
    working.term("wB", wB);
    working.term("length", params[p + LENGTH]);
    working.term("d", [dx, dy, dz], "pB − pA");
    working.term("dist", dist, "|{d}|");
    working.term("error", error, "{dist} − {length}");
  }

  if (W === 0) return ConstraintState.pinned;
  if (dist === 0) return ConstraintState.coincident;
  const compliance = params[p + COMPLIANCE];
  const pullsOnly = params[p + PULLS_ONLY] === 1;
  const lambda = multipliers[system.multiplierStart[c]];
  if (pullsOnly && error <= 0 && (compliance === 0 || lambda === 0)) return ConstraintState.slack;

  let step: number;
  if (compliance === 0) {
    step = (omega * params[p + STIFFNESS] * error) / W;
  } else {
    const alpha = compliance / (system.h * system.h);
    step = (omega * (error - alpha * lambda)) / (W + alpha);
    if (pullsOnly && step < -lambda) step = -lambda;
  }
  const k = step / dist;
  if (working) showStep(system, c, omega, step, k, working);

  multipliers[system.multiplierStart[c]] = lambda + step;
  to[3 * A] += dx * k * wA;
  to[3 * A + 1] += dy * k * wA;
  to[3 * A + 2] += dz * k * wA;
  to[3 * B] -= dx * k * wB;
  to[3 * B + 1] -= dy * k * wB;
  to[3 * B + 2] -= dz * k * wB;
  return ConstraintState.active;
}

/** Factors of 1 are left out, so that the plain case reads as it does in a lecture. */
function showStep(system: System, c: number, omega: number, step: number, k: number, working: Working): void {
  const { stiffness, compliance, oneSided } = traits(system, c);
  const factor = (name: string, value: number): string => {
    if (value === 1) return "";
    working.term(name, value);
    return `{${name}} · `;
  };
  if (compliance === 0) {
    working.term(
      "step",
      step,
      `${factor("ω", omega)}${factor("stiffness", stiffness)}{error} / ({wA} + {wB})`,
    );
  } else {
    working.term("α", compliance / (system.h * system.h));
    working.term("λ", system.multipliers[system.multiplierStart[c]]);
    const free = `${factor("ω", omega)}({error} − {α} · {λ}) / ({wA} + {wB} + {α})`;
    working.term("step", step, oneSided ? `max(−{λ}, ${free})` : free);
  }
  working.term("k", k, "{step} / {dist}");
}

function measure(system: System, c: number, reading: Reading): void {
  const { params, h } = system;
  const p = system.paramStart[c];
  const dist = span(system, c);
  const stretch = dist - params[p + LENGTH];
  const lambda = system.multipliers[system.multiplierStart[c]];
  const pullsOnly = params[p + PULLS_ONLY] === 1;
  // A rope that carries a load ends its projection at exactly its length, and is not slack for that.
  const loaded = lambda > 0 && (system.moving || params[p + COMPLIANCE] > 0);
  const state = degeneracy(system, c, dist);
  const slack = state === ConstraintState.active && pullsOnly && stretch <= 0 && !loaded;

  reading.state = slack ? ConstraintState.slack : state;
  reading.error = pullsOnly && stretch < 0 ? 0 : stretch;
  reading.residual = slack ? 0 : reading.error - (params[p + COMPLIANCE] / (h * h)) * lambda;
  reading.force = system.moving ? lambda / (h * h) : 0;
}

const scratch: Reading = { state: ConstraintState.active, error: 0, residual: 0, force: 0 };

/** Removes the share `damping` of the speed at which the ends separate, keeping momentum. */
function damp(system: System, c: number): void {
  const damping = system.params[system.paramStart[c] + DAMPING];
  if (damping === 0) return;
  measure(system, c, scratch);
  if (scratch.state !== ConstraintState.active) return;

  const { pose, velocity, inverseMass } = system;
  const A = system.ends[system.endStart[c]];
  const B = system.ends[system.endStart[c] + 1];
  const dist = span(system, c);
  let separating = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = (pose[3 * B + axis] - pose[3 * A + axis]) / dist;
    separating += (velocity[3 * B + axis] - velocity[3 * A + axis]) * u;
  }
  const impulse = (damping * separating) / (inverseMass[A] + inverseMass[B]);
  for (let axis = 0; axis < 3; axis++) {
    const u = (pose[3 * B + axis] - pose[3 * A + axis]) / dist;
    velocity[3 * A + axis] += u * impulse * inverseMass[A];
    velocity[3 * B + axis] -= u * impulse * inverseMass[B];
  }
}

function traits({ params, paramStart }: System, c: number): Required<Traits> {
  const p = paramStart[c];
  return {
    length: params[p + LENGTH],
    stiffness: params[p + STIFFNESS],
    compliance: params[p + COMPLIANCE],
    damping: params[p + DAMPING],
    oneSided: params[p + PULLS_ONLY] === 1,
  };
}

export const rod: Kind<typeof keys> = {
  name: "rod",
  synonyms: ["distance"],
  aliases: ["stick"],
  between: "particles",
  help: "Keeps its ends `length` apart, pulling and pushing.",
  mark: "rod",
  keys,
  multipliers: 1,
  ends: pairEnds,
  compile(spec, start) {
    const W = start.inverseMass[start.ends[0]] + start.inverseMass[start.ends[1]];
    const { stiffness, compliance, damping } = compileSoftness(spec, start, W);
    return [restLength(spec, start), stiffness, compliance, damping, 0];
  },
  startingKeys: startingLength,
  traits,
  measure,
  linearise(system, c, equations) {
    const { compliance, oneSided } = traits(system, c);
    lineariseLink(system, c, equations, compliance, oneSided);
  },
  project,
  damp,
};
