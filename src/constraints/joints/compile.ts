// The keys that joints share, and how they become the parameters that `Joint` reads.

import * as z from "zod";
import { formatNumber } from "../../math/format";
import { Quaternion } from "../../math/quaternion";
import { vectorAt, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { startingPair, type Anchors, type Attachment, type AttachmentPair } from "../attachment";
import { anchorKeys, key, pairKeys, quaternion, toVec3 } from "../keys";
import type { InitialState } from "../kind";
import { compileSoftness, softnessKeys } from "../softness";
import type { System } from "../system";
import { ANCHORS, REST } from "./joint";

export const jointKeys = { ...pairKeys, ...anchorKeys, ...softnessKeys };
type JointSpec = z.output<z.ZodObject<typeof jointKeys>>;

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

/** For joints that hold a rotation. */
export const angularJointKeys = {
  ...jointKeys,
  restOrientation: key(
    quaternion.optional(),
    "The orientation of `b` in the frame of `a` with the joint at zero, as a quaternion x, y, z, w. Defaults to how they stand at the start.",
  ),
};

type AngularJointSpec = z.output<z.ZodObject<typeof angularJointKeys>>;

/** `axis` is what `compileAxis` gave, and `slideAxis` what `resolveAnchorB` takes. */
export function compileAngularJoint(
  spec: AngularJointSpec,
  start: InitialState,
  axis: readonly number[],
  slideAxis?: Vec3,
): number[] {
  const { a, b } = startingPair(spec, start);
  const rest = new Quaternion().copy(a.orientation).invert().multiply(b.orientation);
  if (spec.restOrientation && !Number.isFinite(rest.read(spec.restOrientation).normalise().w)) {
    start.report(
      "error",
      ["restOrientation"],
      "a quaternion cannot be zero; for no rotation write [0, 0, 0, 1]",
    );
  }
  const loose = [a, b].findIndex((end) => !end.isBody && end.inverseMass > 0);
  if (loose >= 0 && !slideAxis) {
    const message =
      "a free particle has no rotation to hold, so this acts as a ball joint; pin it, or make it a body";
    start.report("hint", [loose === 0 ? "a" : "b"], message);
  }
  const joint = compileJoint({ ...spec, anchorB: [...resolveAnchorB(spec, start, slideAxis)] }, start);
  return [...joint, ...axis, ...rest.toArray(), loose < 0 ? 1 : 0];
}

export function anchorStartingKeys({ params, paramStart }: System, c: number): Record<string, unknown> {
  return { anchorB: vectorAt(params.subarray(paramStart[c] + ANCHORS), 1) };
}

export function angularStartingKeys(system: System, c: number): Record<string, unknown> {
  const restOrientation = new Quaternion().read(system.params, system.paramStart[c] + REST).toArray();
  return { ...anchorStartingKeys(system, c), restOrientation };
}

/** A repair explains a gap if it leaves less than this share of it. */
const CLOSED = 0.02;
/** A gap under this share of the distance between the centres is rounding in the written numbers. */
const ROUNDING = 1e-3;

function toLocal(end: Attachment, point: Vector): Vec3 {
  return new Vector().copy(point).subtract(end.centre).unrotate(end.orientation).toVec3();
}

/** Anchors that meet at a particle end, else half way between the centres, without the noise of rotating. */
function meetingAnchors({ a, b }: AttachmentPair): { anchorA: number[]; anchorB: number[] } {
  const share = a.isBody ? (b.isBody ? 0.5 : 1) : 0;
  const point = new Vector()
    .copy(a.centre)
    .scale(1 - share)
    .add(b.centre, share);
  const tidy = (end: Attachment): number[] => toLocal(end, point).map((part) => Number(part.toFixed(9)) + 0);
  return { anchorA: tidy(a), anchorB: tidy(b) };
}

/**
 * A joint's `anchorB`, with warnings for the usual mistakes. `slideAxis` is the axis in A's frame along which a gap
 * is allowed, if there is one.
 */
export function resolveAnchorB(spec: JointSpec, start: InitialState, slideAxis?: Vec3): Vec3 {
  const pair = startingPair(spec, start);
  if (spec.anchorB !== undefined) {
    checkAnchors(spec, start, slideAxis);
    return pair.b.anchor.toVec3();
  }
  const anchorB = toLocal(pair.b, pair.a.point);
  if (!pair.b.isBody && spec.anchorA === undefined && !slideAxis && anchorB.some((part) => part !== 0)) {
    const message = `without an "anchorA" this joint holds the body by its centre, not where the particle is; write one`;
    start.report("warning", ["b"], message, {
      title: "Join them at the particle",
      set: meetingAnchors(pair),
    });
  }
  return anchorB;
}

function checkAnchors(spec: JointSpec, start: InitialState, slideAxis?: Vec3): void {
  const pair = startingPair(spec, start);
  const free = new Vector()
    .read(slideAxis ?? [0, 0, 0])
    .normalise()
    .rotate(pair.a.orientation);
  const gapWith = (anchors: Anchors): number => {
    const d = startingPair(anchors, start).gap(new Vector());
    return d.add(free, -d.dot(free)).length();
  };
  const gap = gapWith(spec);
  if (gap <= ROUNDING * new Vector().copy(pair.a.centre).subtract(pair.b.centre).length()) return;

  const { anchorA = [0, 0, 0], anchorB = [0, 0, 0] } = spec;
  const apart = `they start ${formatNumber(gap)} apart`;
  const swapped = { anchorA: anchorB, anchorB: anchorA };
  const doubled = { anchorA: anchorA.map((part) => 2 * part), anchorB: anchorB.map((part) => 2 * part) };
  const warn = (message: string, title: string, set: Record<string, number[]>): void =>
    start.report("warning", [spec.anchorA ? "anchorA" : "anchorB"], message, { title, set });

  if ([...anchorA, ...anchorB].every((part) => part === 0)) {
    const message = `both anchors are at the centres, so ${apart} and the joint pulls one centre onto the other; write where they meet, each in its own frame`;
    warn(message, "Put the anchors where the ends meet", meetingAnchors(pair));
  } else if (gapWith(swapped) < CLOSED * gap) {
    warn(`the anchors look swapped: ${apart}, and swapping them closes the gap`, "Swap the anchors", swapped);
  } else if (gapWith(doubled) < CLOSED * gap) {
    const message = `the anchors are at half the distance: ${apart}, and doubling them closes the gap (a default box is 2 wide, so its faces are at ±1)`;
    warn(message, "Double the anchors", doubled);
  }
}
