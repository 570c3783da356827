/**
 * Holds two anchors together.
 *
 *   e = (pB + anchorB) - (pA + anchorA)        error = |e|
 *
 * Particles do not turn, so between them a ball, a hinge and a weld are this one constraint.
 */
import * as z from "zod";
import { AXES } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { key, vector } from "../keys";
import type { Kind } from "../kind";
import { pairEnds } from "../link";
import { compileJoint, jointKeys, limitKey } from "./joint";
import { jointMethods, type JointPart } from "./project";

export const pointPart: JointPart = {
  holds: "all",
  error: (joint, error) => joint.gap(error),
  show: (joint, derivation) => joint.showPoints(derivation),
  jacobian(joint, rows, compliance, dimension) {
    const gap = joint.gap(new Vector());
    for (const axis of AXES.slice(0, dimension)) {
      const n = new Vector().read(axis);
      rows.row(gap.dot(n), compliance, false);
      joint.addGapGradient(rows, n);
    }
  },
};

const keys = z.object(jointKeys);

export const ball: Kind<typeof keys> = {
  ...jointMethods({ gap: pointPart }),
  name: "ball",
  synonyms: ["point", "spherical"],
  between: "particles",
  help: "Holds two anchors together.",
  mark: "ball",
  keys,
  ends: pairEnds,
  compile: compileJoint,
  startingKeys: () => ({}),
};

const SAME_AS_BALL = "Holds two anchors together. Particles do not turn, so between them it is a ball joint.";

export const weld: Kind<typeof keys> = { ...ball, name: "weld", synonyms: ["fixed"], help: SAME_AS_BALL };

const hingeKeys = keys.extend({
  axis: key(vector.optional(), "Has no effect between particles, which do not turn."),
  limit: limitKey("Has no effect between particles, which do not turn."),
});

export const hinge: Kind<typeof hingeKeys> = {
  ...ball,
  name: "hinge",
  synonyms: ["revolute"],
  help: SAME_AS_BALL,
  keys: hingeKeys,
  compile(spec, start) {
    for (const name of ["axis", "limit"] as const) {
      if (spec[name] === undefined) continue;
      const message = `"${name}" has no effect between particles, which do not turn; remove it, or join bodies`;
      start.report(name === "limit" ? "warning" : "hint", [name], message, {
        title: `Remove "${name}"`,
        set: { [name]: undefined },
      });
    }
    return compileJoint(spec, start);
  },
};
