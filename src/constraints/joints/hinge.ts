/**
 * A ball joint that leaves one rotation free: that about its axis, between two limits.
 *
 *   θ = (the turn from A's axis to B's) + (opening - clamp(opening, lo, hi)) axis
 *
 * The opening is how far B has turned about the axis from the joint's zero, right-handed.
 */
import * as z from "zod";
import { arcTangent, toRadians, wrapAngle } from "../../math/trig";
import { Vector } from "../../math/vector";
import {
  compileAngularJoint,
  swingAngle,
  angularJointKeys,
  angularStartingKeys,
} from "../bodies/turning-joint";
import { key, vector } from "../keys";
import type { Kind } from "../kind";
import { pairEnds } from "../link";
import { pointPart } from "./ball";
import { compileAxis, limitKey, type Joint } from "./joint";
import { jointMethods, type JointPart } from "./project";

/** Taken within half a turn of the middle of the range, so that the nearer limit is the one that acts. */
function hingeAngle({ relative: q, axis, low, high }: Joint): number {
  const middle = high < Infinity ? (low + high) / 2 : 0;
  return middle + wrapAngle(2 * arcTangent(q.x * axis.x + q.y * axis.y + q.z * axis.z, q.w) - middle);
}

/** The opening is 2 atan(s / w), where B's relative quaternion is (v, w) and s = v . axis. */
function hingeAngleGradient({ relative, axis, a }: Joint): Vector {
  const { w } = relative;
  const v = new Vector().set(relative.x, relative.y, relative.z);
  const s = v.dot(axis);
  const gradient = new Vector().copy(v).cross(axis).add(axis, w).scale(w).add(v, s);
  return gradient.scale(w === 0 && s === 0 ? 0 : 1 / (w * w + s * s)).rotate(a.orientation);
}

const hingePart: JointPart = {
  holds: "across",
  error(joint, error) {
    const swing = swingAngle(joint, error);
    error.scale(swing);
    if (joint.high === Infinity) return error;
    const opening = hingeAngle(joint);
    return error.add(joint.axisA, opening - joint.clamp(opening));
  },
  show(joint, derivation) {
    const swing = "turn from {axisA} to {axisB}";
    derivation.term("axisA", joint.axisA.toVec3());
    derivation.term("axisB", joint.axisB.toVec3());
    const opening = hingeAngle(joint);
    derivation.term("opening", opening);
    if (joint.high === Infinity) return swing;
    derivation.term("lo", joint.low);
    derivation.term("hi", joint.high);
    derivation.term("excess", opening - joint.clamp(opening), "{opening} − clamp({opening}, {lo}, {hi})");
    return `${swing} + {excess} · {axisA}`;
  },
  jacobian(joint, rows, compliance) {
    const { axisA, axisB, low, high } = joint;
    const first = new Vector().perpendicularTo(joint.axis).rotate(joint.a.orientation);
    for (const across of [first, new Vector().copy(axisA).cross(first)]) {
      rows.row(axisB.dot(across), compliance, false);
      joint.addAngularGradient(rows, new Vector().copy(axisB).cross(across));
    }
    if (high === Infinity) return;
    rows.row(hingeAngle(joint) - high, compliance, low < high);
    joint.addAngularGradient(rows, hingeAngleGradient(joint));
    if (low === high) return;
    rows.row(low - hingeAngle(joint), compliance, true);
    joint.addAngularGradient(rows, hingeAngleGradient(joint).scale(-1));
  },
};

function figure(joint: Joint): number[] {
  const zero = (): Vector => new Vector().perpendicularTo(joint.axis);
  const directions = [joint.axisA, joint.axisB, zero().rotate(joint.a.orientation), joint.carriedByB(zero())];
  return [...directions.flatMap((direction) => direction.toVec3()), joint.low, joint.high];
}

const keys = z.object({
  ...angularJointKeys,
  axis: key(vector.default([0, 0, 1]), "What it turns about, in the frame of `a`. Defaults to z."),
  limit: limitKey(
    "How far `b` may turn from where it starts, as `[lowest, highest]` in degrees, right-handed about the axis. Unlimited by default.",
  ),
});

export const bodyHinge: Kind<typeof keys> = {
  ...jointMethods({ gap: pointPart, turn: hingePart, figure }),
  name: "hinge",
  synonyms: ["revolute"],
  between: "bodies",
  help: "Holds two anchors together, and leaves the rotation about `axis` free, within `limit`.",
  mark: "hinge",
  keys,
  ends: pairEnds,
  compile(spec, start) {
    if (spec.limit && spec.limit[1] - spec.limit[0] >= 360) {
      const message =
        "a hinge does not count whole turns, so limits 360 degrees or more apart never act; bring them closer";
      start.report("warning", ["limit"], message, { title: 'Remove "limit"', set: { limit: undefined } });
    }
    const axis = compileAxis(spec.axis, spec.limit, start);
    return compileAngularJoint(spec, start, [...axis.slice(0, 3), ...axis.slice(3).map(toRadians)]);
  },
  startingKeys: angularStartingKeys,
};
