/**
 * A ball joint that also allows no rotation. project.ts corrects the angular error θ, then the ball's error.
 *
 *   θ = the rotation vector from qA * rest to qB        q: an end's orientation
 *
 * `rest` is B's orientation in A's frame with the joint at zero. A rotation vector is an axis times an angle.
 */
import * as z from "zod";
import { AXES, norm } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Kind } from "../kind";
import { SAME_AS_BALL, ball, pointPart } from "./ball";
import { angularJointKeys, angularStartingKeys, compileAngularJoint, compileAxis } from "./compile";
import { jointMethods, type JointPart } from "./project";

/** Under this angle the closed form of `bend` loses its digits, and its limit takes over. */
const SMALL_ANGLE = 1e-4;

export const fixedRotationPart: JointPart = {
  holds: "all",
  error: (joint, error) => joint.relative.toRotationVector(error).rotate(joint.a.orientation),
  /** A small rotation φ changes θ by φ - ½ θ × φ + bend θ × (θ × φ), all in A's frame. */
  jacobian(joint, rows, dimension) {
    const { x, y, z, w } = joint.relative;
    const theta = joint.relative.toRotationVector(new Vector());
    const angle = theta.length();
    const bend =
      angle < SMALL_ANGLE ? 1 / 12 : (1 - (angle * Math.abs(w)) / (2 * norm(x, y, z))) / (angle * angle);
    for (const axis of AXES.slice(dimension === 2 ? 2 : 0)) {
      const n = new Vector().read(axis);
      rows.row(theta.dot(n), joint.compliance, false);
      const once = new Vector().copy(n).cross(theta);
      const twice = new Vector().copy(once).cross(theta);
      joint.addAngularGradient(rows, n.add(once, -0.5).add(twice, bend).rotate(joint.a.orientation));
    }
  },
  show: () => "turn from qA ∗ rest to qB",
};

const keys = z.object(angularJointKeys);

export const bodyWeld: Kind<typeof keys> = {
  ...jointMethods({ linear: pointPart, angular: fixedRotationPart }),
  name: "weld",
  synonyms: ["fixed"],
  between: "bodies",
  help: "Holds two anchors together, and allows no rotation.",
  mark: "weld",
  keys,
  compile: (spec, start) => compileAngularJoint(spec, start, compileAxis([1, 0], undefined, start)),
  startingKeys: angularStartingKeys,
};

export const weld: Kind<typeof ball.keys> = {
  ...ball,
  name: "weld",
  synonyms: ["fixed"],
  help: SAME_AS_BALL,
};
