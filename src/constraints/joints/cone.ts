/**
 * A ball joint whose swing is limited: B's axis stays within `angle` of A's. The twist about it is free.
 *
 *   swing = the angle between the axes        θ = max(0, swing - angle) (axisA × axisB) / |axisA × axisB|
 */
import * as z from "zod";
import { toRadians } from "../../math/trig";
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
import { compileAxis } from "./joint";
import { jointMethods, type JointPart } from "./project";

const conePart: JointPart = {
  holds: "one",
  error(joint, error) {
    const swing = swingAngle(joint, error);
    return error.scale(Math.max(0, swing - joint.high));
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
  jacobian(joint, rows, compliance) {
    const about = new Vector();
    rows.row(swingAngle(joint, about) - joint.high, compliance, true);
    joint.addAngularGradient(rows, about);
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
    gap: pointPart,
    turn: conePart,
    figure: ({ axisA, axisB, high }) => [...axisA.toVec3(), ...axisB.toVec3(), high],
  }),
  name: "cone",
  between: "bodies",
  help: "Holds two anchors together, and keeps the swing of `b` within `angle` of `axis`.",
  mark: "cone",
  keys,
  ends: pairEnds,
  compile: (spec, start) =>
    compileAngularJoint(spec, start, compileAxis(spec.axis, [0, toRadians(spec.angle)], start)),
  startingKeys: angularStartingKeys,
};
