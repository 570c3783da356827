/**
 * A ball joint that leaves one rotation free: that about its axis, between the limits lo and hi. project.ts
 * corrects the angular error θ, then the ball's error.
 *
 *   θ = (the rotation vector from axisA to axisB) + (angle - clamp(angle, lo, hi)) axisA
 *
 * axisA and axisB are the axis as each end carries it. `angle` is how far B has rotated about the axis from the
 * joint's zero, right-handed. The arithmetic on show calls it the opening.
 */
import * as z from "zod";
import { arcTangent, toRadians, wrapAngle } from "../../math/trig";
import { Vector } from "../../math/vector";
import { key, vector } from "../keys";
import type { Kind } from "../kind";
import { SAME_AS_BALL, ball, pointPart } from "./ball";
import { angularJointKeys, angularStartingKeys, compileAngularJoint, compileAxis, limitKey } from "./compile";
import { swingAngle, type Joint } from "./joint";
import { Motor, compileMotor, hasMotor, motorKey } from "./motor";
import { jointMethods, type JointPart } from "./project";

const hingePart: JointPart = {
  holds: "across",
  limited: hingeAngle,
  error(joint, error) {
    const swing = swingAngle(joint, error);
    error.scale(swing);
    if (joint.high === Infinity) return error;
    const angle = hingeAngle(joint);
    return error.add(joint.axisA, angle - joint.clamp(angle));
  },
  jacobian(joint, rows, dimension) {
    const { axisA, axisB, low, high } = joint;
    const first = new Vector().perpendicularTo(joint.axis).rotate(joint.a.orientation);
    for (const across of dimension === 2 ? [] : [first, new Vector().copy(axisA).cross(first)]) {
      rows.row(axisB.dot(across), joint.compliance, false);
      joint.addAngularGradient(rows, new Vector().copy(axisB).cross(across));
    }
    if (high === Infinity) return;
    rows.row(hingeAngle(joint) - high, joint.compliance, low < high);
    joint.addAngularGradient(rows, hingeAngleGradient(joint));
    if (low === high) return;
    rows.row(low - hingeAngle(joint), joint.compliance, true);
    joint.addAngularGradient(rows, hingeAngleGradient(joint).scale(-1));
  },
  show(joint, derivation) {
    const swing = "turn from {axisA} to {axisB}";
    derivation.term("axisA", joint.axisA.toVec3());
    derivation.term("axisB", joint.axisB.toVec3());
    const angle = hingeAngle(joint);
    derivation.term("opening", angle);
    if (joint.high === Infinity) return swing;
    derivation.term("lo", joint.low);
    derivation.term("hi", joint.high);
    derivation.term("excess", angle - joint.clamp(angle), "{opening} − clamp({opening}, {lo}, {hi})");
    return `${swing} + {excess} · {axisA}`;
  },
};

/** Taken within half a turn of the middle of the range, so that the nearer limit is the one that acts. */
function hingeAngle({ relative: q, axis, low, high }: Joint): number {
  const middle = high < Infinity ? (low + high) / 2 : 0;
  return middle + wrapAngle(2 * arcTangent(q.x * axis.x + q.y * axis.y + q.z * axis.z, q.w) - middle);
}

/** The angle is 2 atan(s / w), where B's relative quaternion is (v, w) and s = v . axis. */
function hingeAngleGradient({ relative, axis, a }: Joint): Vector {
  const { w } = relative;
  const v = new Vector().set(relative.x, relative.y, relative.z);
  const s = v.dot(axis);
  const gradient = new Vector().copy(v).cross(axis).add(axis, w).scale(w).add(v, s);
  return gradient.scale(w === 0 && s === 0 ? 0 : 1 / (w * w + s * s)).rotate(a.orientation);
}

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
  motor: motorKey,
});

export const bodyHinge: Kind<typeof keys> = {
  ...jointMethods({ linear: pointPart, angular: hingePart, figure }),
  name: "hinge",
  synonyms: ["revolute"],
  between: "bodies",
  help: "Holds two anchors together, and leaves the rotation about `axis` free, within `limit`.",
  mark: "hinge",
  keys,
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

const turning = new Vector();

const motor = new Motor({
  isAngle: true,
  position: hingeAngle,
  inverseMass: ({ a, b, axisA, holdsRotation }) =>
    holdsRotation ? a.inverseInertiaAbout(axisA) + b.inverseInertiaAbout(axisA) : 0,
  correct: (joint, step) => joint.applyAngularCorrection(turning.copy(joint.axisA).scale(step)),
  addGradient: (joint, rows) =>
    joint.addAngularGradient(rows, hingeAngleGradient(joint).scale(Number(joint.holdsRotation))),
});

export const motorHinge: Kind<typeof keys> = {
  ...bodyHinge,
  ...jointMethods({ linear: pointPart, angular: hingePart, motor, figure }),
  refines: { kind: bodyHinge, when: hasMotor },
  compile: (spec, start) => [...bodyHinge.compile(spec, start), ...compileMotor(spec, start, true)],
};

const particleKeys = ball.keys.extend({
  axis: key(vector.optional(), "Has no effect between particles, which do not turn."),
  limit: limitKey("Has no effect between particles, which do not turn."),
  motor: key(motorKey, "Has no effect between particles, which do not turn."),
});

export const hinge: Kind<typeof particleKeys> = {
  ...ball,
  name: "hinge",
  synonyms: ["revolute"],
  help: SAME_AS_BALL,
  keys: particleKeys,
  compile(spec, start) {
    for (const name of ["axis", "limit", "motor"] as const) {
      if (spec[name] === undefined) continue;
      const message = `"${name}" has no effect between particles, which do not turn; remove it, or join bodies`;
      start.report(name === "axis" ? "hint" : "warning", [name], message, {
        title: `Remove "${name}"`,
        set: { [name]: undefined },
      });
    }
    return ball.compile(spec, start);
  },
};
