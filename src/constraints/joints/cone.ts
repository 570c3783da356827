/**
 * A ball joint with a swing limit: B's axis stays within `angle` of A's, and the twist about it is free.
 * project.ts corrects the angular error θ, then the ball's error.
 *
 *   θ = max(0, swing - angle) (axisA × axisB) / |axisA × axisB|
 *
 * axisA and axisB are the axis as each end carries it, and `swing` is the angle between them.
 */
import * as z from "zod";
import { toRadians } from "../../math/trig";
import { Vector } from "../../math/vector";
import { key, vector } from "../keys";
import type { Kind } from "../kind";
import { pointPart } from "./ball";
import { angularJointKeys, angularStartingKeys, compileAngularJoint, compileAxis } from "./compile";
import { swingAngle } from "./joint";
import { jointMethods, type JointPart } from "./project";

const conePart: JointPart = {
  holds: "one",
  limited: (joint) => swingAngle(joint, new Vector()),
  error(joint, error) {
    const swing = swingAngle(joint, error);
    return error.scale(Math.max(0, swing - joint.high));
  },
  jacobian(joint, rows) {
    const about = new Vector();
    rows.row(swingAngle(joint, about) - joint.high, joint.compliance, true);
    joint.addAngularGradient(rows, about);
  },
  show(joint, derivation) {
    const about = new Vector();
    derivation.term("axisA", joint.axisA.toVec3());
    derivation.term("axisB", joint.axisB.toVec3());
    derivation.term("limit", joint.high);
    derivation.term("swing", swingAngle(joint, about), "angle from {axisA} to {axisB}");
    derivation.term("normal", about.toVec3());
    return "max(0, {swing} − {limit}) · {normal}";
  },
};

const keys = z.object({
  ...angularJointKeys,
  axis: key(vector.default([0, 1, 0]), "The middle of the cone, in the frame of `a`. Defaults to y."),
  angle: key(
    z.number().min(0).max(180).default(45),
    "How far `b` may swing from the axis, in degrees.",
    "swingLimit",
  ),
});

export const cone: Kind<typeof keys> = {
  ...jointMethods({
    linear: pointPart,
    angular: conePart,
    figure: ({ axisA, axisB, high }) => [...axisA.toVec3(), ...axisB.toVec3(), high],
  }),
  name: "cone",
  between: "bodies",
  help: "Holds two anchors together, and keeps the swing of `b` within `angle` of `axis`.",
  mark: "cone",
  keys,
  compile: (spec, start) =>
    compileAngularJoint(spec, start, compileAxis(spec.axis, [0, toRadians(spec.angle)], start)),
  startingKeys: angularStartingKeys,
};
