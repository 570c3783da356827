import * as z from "zod";
import { distanceBetween, norm } from "../math/vec3";
import { key, pairKeys, type Reference } from "./keys";
import type { JacobianRows, KeyPath, InitialState } from "./kind";
import { ConstraintState, type System } from "./system";

// What rods, ropes and springs share: two ends and a length, which is their first parameter.

export const LENGTH = 0;

export const linkKeys = {
  ...pairKeys,
  length: key(
    z.number().min(0).optional(),
    "The rest length. Defaults to the distance between the ends at the start.",
    "restLength",
  ),
};

const PATHS = { a: ["a"], b: ["b"] } as const;

export function pairEnds(spec: { a: Reference; b: Reference }): { path: KeyPath; reference: Reference }[] {
  return [
    { path: PATHS.a, reference: spec.a },
    { path: PATHS.b, reference: spec.b },
  ];
}

export function restLength(spec: { length?: number }, start: InitialState): number {
  return spec.length ?? distanceBetween(start.pose, start.ends[0], start.ends[1]);
}

export function startingLength(system: System, c: number): Record<string, unknown> {
  return { length: system.params[system.paramStart[c] + LENGTH] };
}

export function currentLength(system: System, c: number): number {
  const first = system.endStart[c];
  return distanceBetween(system.pose, system.ends[first], system.ends[first + 1]);
}

/** Why a link of this span can do nothing, or `active`. */
export function linkState(system: System, c: number, dist: number): ConstraintState {
  const first = system.endStart[c];
  const W = system.inverseMass[system.ends[first]] + system.inverseMass[system.ends[first + 1]];
  if (W === 0) return ConstraintState.pinned;
  return dist === 0 ? ConstraintState.coincident : ConstraintState.active;
}

/** C = |pB - pA| - length, whose gradient is -u at A and u at B. */
export function linkJacobian(
  system: System,
  c: number,
  rows: JacobianRows,
  compliance: number,
  oneSided: boolean,
): void {
  const { pose, ends, endStart } = system;
  const a = 3 * ends[endStart[c]];
  const b = 3 * ends[endStart[c] + 1];
  const dist = norm(pose[b] - pose[a], pose[b + 1] - pose[a + 1], pose[b + 2] - pose[a + 2]);
  rows.row(dist - system.params[system.paramStart[c] + LENGTH], compliance, oneSided);
  for (let axis = 0; axis < 3; axis++) {
    const u = dist === 0 ? 0 : (pose[b + axis] - pose[a + axis]) / dist;
    rows.derivative(a + axis, -u);
    rows.derivative(b + axis, u);
  }
}
