// What rods, ropes and springs share: two ends and a length, which is their first parameter.

import * as z from "zod";
import { distanceBetween } from "../math/vec3";
import { Vector } from "../math/vector";
import { AttachmentPair } from "./attachment";
import { key, pairEnds, pairKeys } from "./keys";
import type { InitialState, JacobianRows, Kind, Traits } from "./kind";
import { ConstraintState, type System } from "./system";

export const LENGTH = 0;

export const linkKeys = {
  ...pairKeys,
  length: key(
    z.number().min(0).optional(),
    "The rest length. Defaults to the distance between the ends at the start.",
    "restLength",
  ),
};
type LinkKeys = z.ZodObject<typeof linkKeys>;

export function restLength(spec: { length?: number }, start: InitialState): number {
  return spec.length ?? distanceBetween(start.pose, start.ends[0], start.ends[1]);
}

/** The members of `Kind` that follow from a link's traits. */
export function linkMethods(
  traits: Kind["traits"],
): Pick<Kind<LinkKeys>, "ends" | "startingKeys" | "traits" | "jacobian"> {
  return {
    ends: pairEnds,
    startingKeys: (system, c) => ({ length: traits(system, c).length }),
    traits,
    jacobian: (system, c, rows) => linkJacobian(system, c, rows, traits(system, c)),
  };
}

export function currentLength(system: System, c: number): number {
  const first = system.endStart[c];
  return distanceBetween(system.pose, system.ends[first], system.ends[first + 1]);
}

/** Why a link whose ends are `dist` apart can do nothing, or `active`. */
export function linkState(system: System, c: number, dist: number): ConstraintState {
  const first = system.endStart[c];
  const W = system.inverseMass[system.ends[first]] + system.inverseMass[system.ends[first + 1]];
  if (W === 0) return ConstraintState.pinned;
  return dist === 0 ? ConstraintState.coincident : ConstraintState.active;
}

/** C = |pB - pA| - length, whose gradient is -u at A and u at B, with u the unit vector from A to B. */
function linkJacobian(system: System, c: number, rows: JacobianRows, traits: Traits): void {
  const { length = 0, compliance = 0, oneSided = false } = traits;
  const { pose, ends, endStart } = system;
  const a = 3 * ends[endStart[c]];
  const b = 3 * ends[endStart[c] + 1];
  const dist = currentLength(system, c);
  rows.row(dist - length, compliance, oneSided);
  for (let axis = 0; axis < 3; axis++) {
    const u = dist === 0 ? 0 : (pose[b + axis] - pose[a + axis]) / dist;
    rows.derivative(a + axis, -u);
    rows.derivative(b + axis, u);
  }
}

export const ANCHOR_COUNT = 6;
const relative = new Vector();

/** A rod, rope or spring between anchors, which follow the parameters that it has between particles. */
export class AnchoredLink extends AttachmentPair {
  /** pB - pA, its length, and its direction (zero where it has none). */
  readonly d = new Vector();
  dist = 0;
  readonly n = new Vector();

  load(system: System, c: number, pose = system.pose): this {
    this.loadEnds(system, c, pose, system.paramStart[c + 1] - system.paramStart[c] - ANCHOR_COUNT);
    this.dist = this.gap(this.d).length();
    this.n.copy(this.d).normalise();
    return this;
  }

  /** Why it can do nothing, or `active`. */
  state(): ConstraintState {
    if (this.isFixed) return ConstraintState.pinned;
    if (this.dist === 0) return ConstraintState.coincident;
    return this.effectiveInverseMass(this.n) === 0 ? ConstraintState.pinned : ConstraintState.active;
  }

  jacobian(rows: JacobianRows, { length = 0, compliance = 0, oneSided = false }: Traits): void {
    rows.row(this.dist - length, compliance, oneSided);
    this.addGapGradient(rows, this.n);
  }

  /** Removes a share of the speed at which the anchors separate. */
  damp(velocity: Float64Array, share: number): void {
    const separating = this.relativeVelocity(velocity, relative).dot(this.n);
    this.applyImpulse(velocity, this.n, (share * separating) / this.effectiveInverseMass(this.n));
  }

  points(): number[] {
    return [...this.a.point.toVec3(), ...this.b.point.toVec3()];
  }
}
