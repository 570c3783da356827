/**
 * Keeps two particles A and B `length` apart. p is a position and w an inverse mass, which is 0 for a pin.
 *
 *   d = pB - pA     dist = |d|     error = dist - length     W = wA + wB
 *
 *   rigid (PBD):       step = omega * stiffness * error / W        omega: over-relaxation, usually 1
 *   compliant (XPBD):  step = omega * (error - α λ) / (W + α)      α = compliance / h², h: the substep
 *
 *   k = step / dist    λ += step    pA += d k wA    pB -= d k wB   λ: the multiplier, or tension times h²
 */
import * as z from "zod";
import { norm, type Vec3 } from "../math/vec3";
import { showStep, type StepInputs } from "./derivation";
import { key } from "./keys";
import type { Derivation, InitialState, Kind, Measurement, Projection, Traits } from "./kind";
import { LENGTH, currentLength, linkKeys, linkMethods, linkState, restLength } from "./link";
import { compileSoftness, oscillatorKeys, softnessKeys } from "./softness";
import { ConstraintState, type System } from "./system";

const project: Projection = (system, c, from, to, omega, derivation) => {
  const { ends, params, inverseMass, multipliers } = system;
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
  if (derivation) showError(derivation, wA, wB, params[p + LENGTH], [dx, dy, dz], dist, error);
  if (W === 0) return ConstraintState.pinned;
  if (dist === 0) return ConstraintState.coincident;
  if (isSlack(system, c, error)) return ConstraintState.slack;

  const rigid = params[p + COMPLIANCE] === 0;
  const step = rigid ? (omega * params[p + STIFFNESS] * error) / W : xpbdStep(system, c, error, W, omega);
  const k = step / dist;
  if (derivation) showStep(derivation, "step", step, stepInputs(system, c, omega));
  derivation?.term("k", k, "{step} / {dist}");
  multipliers[system.multiplierStart[c]] += step;
  to[3 * A] += dx * k * wA;
  to[3 * A + 1] += dy * k * wA;
  to[3 * A + 2] += dz * k * wA;
  to[3 * B] -= dx * k * wB;
  to[3 * B + 1] -= dy * k * wB;
  to[3 * B + 2] -= dz * k * wB;
  return ConstraintState.active;
};

/** Macklin, Müller and Chentanez 2016, with the sign of λ reversed so that tension is positive. */
export function xpbdStep(system: System, c: number, error: number, W: number, omega: number): number {
  const { params, h } = system;
  const p = system.paramStart[c];
  const alpha = params[p + COMPLIANCE] / (h * h);
  const lambda = system.multipliers[system.multiplierStart[c]];
  const step = (omega * (error - alpha * lambda)) / (W + alpha);
  return params[p + PULLS_ONLY] === 1 && step < -lambda ? -lambda : step;
}

/** Only a rope can be slack: see rope.ts. */
export function isSlack(system: System, c: number, error: number): boolean {
  const p = system.paramStart[c];
  if (system.params[p + PULLS_ONLY] === 0 || !(error <= 0)) return false;
  return system.params[p + COMPLIANCE] === 0 || system.multipliers[system.multiplierStart[c]] === 0;
}

const scratch: Measurement = { state: ConstraintState.active, error: 0, residual: 0, force: 0 };

/** Removes the share `damping` of the speed at which the ends separate, keeping momentum. */
function damp(system: System, c: number): void {
  const damping = system.params[system.paramStart[c] + DAMPING];
  measure(system, c, scratch);
  if (scratch.state !== ConstraintState.active) return;

  const { pose, velocity, inverseMass } = system;
  const A = system.ends[system.endStart[c]];
  const B = system.ends[system.endStart[c] + 1];
  const dist = currentLength(system, c);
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

function measure(system: System, c: number, measurement: Measurement): void {
  const dist = currentLength(system, c);
  measureRod(system, c, dist, linkState(system, c, dist), measurement);
}

/** `state` is why the rod can do nothing, or `active`. */
export function measureRod(
  system: System,
  c: number,
  dist: number,
  state: ConstraintState,
  measurement: Measurement,
): void {
  const { params, h } = system;
  const p = system.paramStart[c];
  const stretch = dist - params[p + LENGTH];
  const lambda = system.multipliers[system.multiplierStart[c]];
  const pullsOnly = params[p + PULLS_ONLY] === 1;
  // A rope that carries a load ends its projection at exactly its length, and is not slack for that.
  const loaded = pullsOnly && lambda > 0 && (system.moving || params[p + COMPLIANCE] > 0);
  const slack = state === ConstraintState.active && pullsOnly && stretch <= 0 && !loaded;

  measurement.state = slack ? ConstraintState.slack : state;
  measurement.error = pullsOnly && stretch < 0 ? 0 : stretch;
  measurement.residual = slack ? 0 : measurement.error - (params[p + COMPLIANCE] / (h * h)) * lambda;
  measurement.force = system.moving ? lambda / (h * h) : 0;
}

function showError(
  derivation: Derivation,
  wA: number,
  wB: number,
  length: number,
  d: Vec3,
  dist: number,
  error: number,
): void {
  derivation.term("wA", wA);
  derivation.term("wB", wB);
  derivation.term("length", length);
  derivation.term("d", d, "pB − pA");
  derivation.term("dist", dist, "|{d}|");
  derivation.term("error", error, "{dist} − {length}");
}

export function stepInputs(system: System, c: number, omega: number): StepInputs {
  const { stiffness, compliance, oneSided } = traits(system, c);
  const alpha = compliance / (system.h * system.h);
  const lambda = system.multipliers[system.multiplierStart[c]];
  return { omega, stiffness, alpha, lambda, clamped: oneSided && compliance > 0 };
}

// The parameters that follow LENGTH.
export const STIFFNESS = 1;
export const COMPLIANCE = 2;
export const DAMPING = 3;
/** 1 for a rope, which is a rod that never pushes. */
export const PULLS_ONLY = 4;

const addedLength = z.number().min(0).optional().meta({ added: true });

const keys = z.object({
  ...linkKeys,
  minLength: key(
    addedLength,
    "In place of `length`: the rod is free from this length up to `maxLength`. Defaults to 0.",
  ),
  maxLength: key(
    addedLength,
    "In place of `length`: the rod is free from `minLength` up to this. Unlimited by default.",
  ),
  ...softnessKeys,
  ...oscillatorKeys,
  collides: key(
    z.boolean().optional().meta({ added: true }),
    'False lets things pass through it under `"collisions": "all"`.',
  ),
});

function traits({ params, paramStart }: System, c: number): Required<Omit<Traits, "size">> {
  const p = paramStart[c];
  return {
    length: params[p + LENGTH],
    stiffness: params[p + STIFFNESS],
    compliance: params[p + COMPLIANCE],
    damping: params[p + DAMPING],
    oneSided: params[p + PULLS_ONLY] === 1,
  };
}

export function compileRod(
  spec: z.output<typeof keys>,
  start: InitialState,
  length: number,
  W: number,
): number[] {
  // With a sound range it would be of the kind in ranged-rod.ts.
  const { minLength, maxLength } = spec;
  if (minLength !== undefined && maxLength !== undefined) {
    const message = `this range is ignored, as it is upside down: "minLength" is ${minLength} and "maxLength" is ${maxLength}; swap them`;
    const fix = { title: "Swap the lengths", set: { minLength: maxLength, maxLength: minLength } };
    start.report("warning", ["minLength"], message, fix);
  }
  const { stiffness, compliance, damping } = compileSoftness(spec, start, W);
  return [length, stiffness, compliance, damping, 0];
}

export const rod: Kind<typeof keys> = {
  ...linkMethods(traits),
  name: "rod",
  synonyms: ["distance"],
  aliases: ["stick"],
  between: "particles",
  help: "Keeps its ends `length` apart, pulling and pushing.",
  mark: "rod",
  keys,
  multipliers: 1,
  compile(spec, start) {
    const W = start.inverseMass[start.ends[0]] + start.inverseMass[start.ends[1]];
    return compileRod(spec, start, restLength(spec, start), W);
  },
  measure,
  project,
  damp,
};
