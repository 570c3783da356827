/** Lets B slide along an axis that A carries, between two limits, and allows no rotation. */
import * as z from "zod";
import { compileAxis } from "../joints/joint";
import { jointMethods } from "../joints/project";
import { sliderPart, sliderFigure, sliderKeys, slider } from "../joints/slider";
import { fixedRotationPart } from "../joints/weld";
import { toVec3 } from "../keys";
import type { Kind } from "../kind";
import { compileAngularJoint, angularJointKeys, angularStartingKeys } from "./turning-joint";

const keys = z.object({ ...angularJointKeys, ...sliderKeys });

export const bodySlider: Kind<typeof keys> = {
  ...slider,
  ...jointMethods({ gap: sliderPart, turn: fixedRotationPart, figure: sliderFigure }),
  between: "bodies",
  help: "Lets `b` slide along an axis of `a`, within `limit`, and allows no rotation.",
  keys,
  compile: (spec, start) =>
    compileAngularJoint(spec, start, compileAxis(spec.axis, spec.limit, start), toVec3(spec.axis)),
  startingKeys: angularStartingKeys,
};
