/**
 * A ball joint that also allows no rotation.
 *
 *   θ = the rotation vector that takes B from where the weld wants it to where it is
 */
import * as z from "zod";
import { AXES, norm } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { compileAngularJoint, angularJointKeys, angularStartingKeys } from "../bodies/turning-joint";
import type { Kind } from "../kind";
import { pairEnds } from "../link";
import { pointPart } from "./ball";
import { compileAxis } from "./joint";
import { jointMethods, type JointPart } from "./project";

/** Under this angle the closed form of `bend` loses its digits, and its limit takes over. */
const SMALL_ANGLE = 1e-4;

export const fixedRotationPart: JointPart = {
  holds: "all",
  error: (joint, error) => joint.relative.toRotationVector(error).rotate(joint.a.orientation),
  show: () => "turn from qA ∗ rest to qB",
  /** A small turn φ changes θ by φ - ½ θ × φ + bend θ × (θ × φ), all in A's frame. */
  jacobian(joint, rows, compliance) {
    const { x, y, z, w } = joint.relative;
    const theta = joint.relative.toRotationVector(new Vector());
    const angle = theta.length();
    const bend =
      angle < SMALL_ANGLE ? 1 / 12 : (1 - (angle * Math.abs(w)) / (2 * norm(x, y, z))) / (angle * angle);
    for (const axis of AXES) {
      const n = new Vector().read(axis);
      rows.row(theta.dot(n), compliance, false);
      const once = new Vector().copy(n).cross(theta);
      const twice = new Vector().copy(once).cross(theta);
      joint.addAngularGradient(rows, n.add(once, -0.5).add(twice, bend).rotate(joint.a.orientation));
    }
  },
};

const keys = z.object(angularJointKeys);

export const bodyWeld: Kind<typeof keys> = {
  ...jointMethods({ gap: pointPart, turn: fixedRotationPart }),
  name: "weld",
  synonyms: ["fixed"],
  between: "bodies",
  help: "Holds two anchors together, and allows no rotation.",
  mark: "weld",
  keys,
  ends: pairEnds,
  compile: (spec, start) => compileAngularJoint(spec, start, compileAxis([1, 0], undefined, start)),
  startingKeys: angularStartingKeys,
};
