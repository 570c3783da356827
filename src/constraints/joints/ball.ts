/**
 * Holds two anchors together, and leaves all three rotations free. project.ts corrects the error e.
 *
 *   e = pB - pA        p = x + q * anchor        x: an end's centre     q: its orientation, none for a particle
 *
 * Particles do not rotate, so between them a ball, a hinge and a weld are this one constraint.
 */
import * as z from "zod";
import { AXES } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { showGap } from "../derivation";
import type { Kind } from "../kind";
import { anchorStartingKeys, compileJoint, jointKeys, resolveAnchorB } from "./compile";
import { jointMethods, type JointPart } from "./project";

const gap = new Vector();
const n = new Vector();

export const pointPart: JointPart = {
  holds: "all",
  error: (joint, error) => joint.gap(error),
  jacobian(joint, rows, dimension) {
    joint.gap(gap);
    for (let axis = 0; axis < dimension; axis++) {
      n.read(AXES[axis]);
      rows.row(gap.dot(n), joint.compliance, false);
      joint.addGapGradient(rows, n);
    }
  },
  show: (joint, derivation) => showGap(derivation, joint),
};

const keys = z.object(jointKeys);

export const ball: Kind<typeof keys> = {
  ...jointMethods({ linear: pointPart }),
  name: "ball",
  synonyms: ["point", "spherical"],
  between: "particles",
  help: "Holds two anchors together.",
  mark: "ball",
  keys,
  compile: compileJoint,
  startingKeys: () => ({}),
};

export const SAME_AS_BALL =
  "Holds two anchors together. Particles do not turn, so between them it is a ball joint.";

export const bodyBall: Kind<typeof keys> = {
  ...ball,
  between: "bodies",
  help: "Holds two anchors together, and leaves all three rotations free.",
  compile: (spec, start) => compileJoint({ ...spec, anchorB: [...resolveAnchorB(spec, start)] }, start),
  startingKeys: anchorStartingKeys,
};
