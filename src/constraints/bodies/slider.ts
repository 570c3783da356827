/** Lets B slide along an axis that A carries, between two limits, and allows no rotation. */
import * as z from "zod";
import { compileAxis } from "../joint";
import { jointMechanics } from "../joint-kind";
import { toVec3 } from "../keys";
import type { Kind } from "../kind";
import { onRail, railFigure, railKeys, slider } from "../slider";
import { compileTurning, turningKeys, turningStartingKeys } from "./turning-joint";
import { noTurn } from "./weld";

const keys = z.object({ ...turningKeys, ...railKeys });

export const bodySlider: Kind<typeof keys> = {
  ...slider,
  ...jointMechanics({ gap: onRail, turn: noTurn, figure: railFigure }),
  between: "bodies",
  help: "Lets `b` slide along an axis of `a`, within `limit`, and allows no rotation.",
  keys,
  compile: (spec, start) =>
    compileTurning(spec, start, compileAxis(spec.axis, spec.limit, start), toVec3(spec.axis)),
  startingKeys: turningStartingKeys,
};
