import * as z from "zod";
import { Quaternion } from "../../math/quaternion";
import { Vector } from "../../math/vector";
import { key, pairKeys, toVec3, vector } from "../keys";
import type { InitialState } from "../kind";
import { AttachmentPair } from "../pair";
import { compileSoftness, softnessKeys } from "../softness";
import type { System } from "../system";

// What all joints share: their keys and parameters, and the frame in which their errors are measured.

export const STIFFNESS = 0;
export const COMPLIANCE = 1;
export const ANCHORS = 2;
const AXIS = 8;
const LOW = 11;
const HIGH = 12;
/** B's orientation in A's frame, with the joint at zero. */
export const REST = 13;
/** 0 where an end is a free particle, which has no orientation to hold. */
const HOLDS_ROTATION = 17;

export const anchorKeys = {
  anchorA: key(
    vector.optional(),
    "Where it holds `a`: an offset from a particle, or a point in a body's own frame. Defaults to the centre.",
    "pointA",
    "localAnchorA",
    "pivotA",
  ),
  anchorB: key(
    vector.optional(),
    "Where it holds `b`, like `anchorA`. Defaults to the centre, but in a joint with a body to where A's anchor stands at the start.",
    "pointB",
    "localAnchorB",
    "pivotB",
  ),
};

export const jointKeys = { ...pairKeys, ...anchorKeys, ...softnessKeys };
export type JointSpec = z.output<z.ZodObject<typeof jointKeys>>;

export function limitKey(description: string): z.ZodOptional<z.ZodArray<z.ZodNumber>> {
  return key(z.array(z.number()).length(2).optional(), description, "limits");
}

/** The parameters up to the anchors, which are all that a ball joint has. */
export function compileJoint(spec: JointSpec, start: InitialState): number[] {
  const { stiffness, compliance } = compileSoftness(spec, start, 0);
  return [stiffness, compliance, ...toVec3(spec.anchorA ?? [0, 0]), ...toVec3(spec.anchorB ?? [0, 0])];
}

/** The parameters that follow the anchors: a unit axis, and the range allowed along or about it. */
export function compileAxis(
  axis: readonly number[],
  limit: readonly number[] | undefined,
  start: InitialState,
): number[] {
  const unit = new Vector().read(toVec3(axis)).normalise();
  if (!(unit.length() > 0)) {
    start.report("error", ["axis"], "an axis needs a direction; write one that is not zero, such as [1, 0]");
  }
  const [low, high] = limit ?? [-Infinity, Infinity];
  if (low > high) {
    start.report("error", ["limit"], `the lower limit comes first; write [${high}, ${low}]`, {
      title: "Swap the limits",
      set: { limit: [high, low] },
    });
  }
  return [...unit.toVec3(), low, high];
}

const rest = new Quaternion();

/** A joint on a working copy of a pose. */
export class Joint extends AttachmentPair {
  /** The axis in A's frame, and in the world as A and as B carry it. */
  readonly axis = new Vector();
  readonly axisA = new Vector();
  readonly axisB = new Vector();
  low = 0;
  high = 0;
  holdsRotation = false;
  /** How B has turned from the joint's zero, in A's frame. */
  readonly relative = new Quaternion();

  load(system: System, c: number, pose: Float64Array): this {
    const { params, paramStart } = system;
    const p = paramStart[c];
    const count = paramStart[c + 1] - p;
    this.loadEnds(system, c, pose, ANCHORS);
    this.holdsRotation = count > HOLDS_ROTATION && params[p + HOLDS_ROTATION] === 1;
    if (count <= AXIS) return this;
    this.axis.read(params, p + AXIS);
    this.axisA.copy(this.axis).rotate(this.a.orientation);
    this.low = params[p + LOW];
    this.high = params[p + HIGH];
    if (count <= REST) return this;
    rest.read(params, p + REST).invert();
    this.relative.copy(this.a.orientation).invert().multiply(this.b.orientation).multiply(rest);
    this.carriedByB(this.axisB.copy(this.axis));
    return this;
  }

  /** Turns A by a twist and B by its reverse. */
  applyAngularCorrection(twist: Vector): void {
    this.a.applyAngularCorrection(twist, 1);
    this.b.applyAngularCorrection(twist, -1);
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
