/**
 * Holds a point of one body to a point of another, or to a particle. All three rotations stay free.
 *
 *   e = (xB + qB * anchorB) - (xA + qA * anchorA)
 */
import { vectorAt } from "../../math/vec3";
import { ball } from "../joints/ball";
import { resolveAnchorB } from "../joints/compile";
import { ANCHORS, compileJoint } from "../joints/joint";
import type { Kind } from "../kind";

export const bodyBall: Kind<typeof ball.keys> = {
  ...ball,
  between: "bodies",
  help: "Holds two anchors together, and leaves all three rotations free.",
  compile: (spec, start) => compileJoint({ ...spec, anchorB: [...resolveAnchorB(spec, start)] }, start),
  startingKeys: ({ params, paramStart }, c) => ({
    anchorB: vectorAt(params.subarray(paramStart[c] + ANCHORS), 1),
  }),
};
