import { Quaternion } from "../../math/quaternion";
import { arcTangent } from "../../math/trig";
import { Vector } from "../../math/vector";
import { AttachmentPair } from "../attachment";
import type { System } from "../system";

// Where each of a joint's parameters starts. A joint has them as far as it needs.
export const STIFFNESS = 0;
export const COMPLIANCE = 1;
export const ANCHORS = 2;
const AXIS = 8;
export const LOW = 11;
const HIGH = 12;
/** B's orientation in A's frame, with the joint at zero. */
export const REST = 13;
/** 0 where an end is a free particle, which has no orientation to hold. */
const HOLDS_ROTATION = 17;

/** A joint on a working copy of a pose: its two anchors, softness, axis and limits. */
export class Joint extends AttachmentPair {
  /** The axis in A's frame, and in the world as A and as B carry it. */
  readonly axis = new Vector();
  readonly axisA = new Vector();
  readonly axisB = new Vector();
  stiffness = 0;
  compliance = 0;
  /** compliance / h². */
  alpha = 0;
  low = 0;
  high = 0;
  holdsRotation = false;
  /** How B has rotated from the joint's zero, in A's frame. */
  readonly relative = new Quaternion();
  private readonly rest = new Quaternion();

  load(system: System, c: number, pose: Float64Array): this {
    const { params, paramStart } = system;
    const p = paramStart[c];
    const count = paramStart[c + 1] - p;
    this.loadEnds(system, c, pose, ANCHORS);
    this.stiffness = params[p + STIFFNESS];
    this.compliance = params[p + COMPLIANCE];
    this.alpha = this.compliance / (system.h * system.h);
    this.holdsRotation = count > HOLDS_ROTATION && params[p + HOLDS_ROTATION] === 1;
    if (count <= AXIS) return this;
    this.axis.read(params, p + AXIS);
    this.axisA.copy(this.axis).rotate(this.a.orientation);
    this.low = params[p + LOW];
    this.high = params[p + HIGH];
    if (count <= REST) return this;
    this.rest.read(params, p + REST).invert();
    return this.findRelative();
  }

  /** After a correction, for a joint that has all the parameters. */
  update(): void {
    this.a.updatePoint();
    this.b.updatePoint();
    this.axisA.copy(this.axis).rotate(this.a.orientation);
    this.findRelative();
  }

  private findRelative(): this {
    this.relative.copy(this.a.orientation).invert().multiply(this.b.orientation).multiply(this.rest);
    this.carriedByB(this.axisB.copy(this.axis));
    return this;
  }

  /** Rotates A by an angular correction, and B by its opposite. */
  applyAngularCorrection(correction: Vector): void {
    this.a.applyAngularCorrection(correction, 1);
    this.b.applyAngularCorrection(correction, -1);
    this.a.updatePoint();
    this.b.updatePoint();
    this.axisA.copy(this.axis).rotate(this.a.orientation);
  }

  /** Takes a direction in A's frame at the joint's zero to where B has it now, in place. */
  carriedByB(direction: Vector): Vector {
    return direction.rotate(this.relative).rotate(this.a.orientation);
  }

  clamp(value: number): number {
    return Math.min(Math.max(value, this.low), this.high);
  }
}

/** The angle from A's axis to B's. Fills `about` with the unit vector that it is about. */
export function swingAngle({ axisA, axisB }: Joint, about: Vector): number {
  const sin = about.copy(axisA).cross(axisB).length();
  if (sin === 0) about.perpendicularTo(axisA);
  about.normalise();
  return arcTangent(sin, axisA.dot(axisB));
}
