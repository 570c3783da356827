/**
 * Keeps B on a line through A, between two limits.
 *
 *   d = pB - pA        e = d - clamp(d . u, lo, hi) u        u is the unit axis
 */
import * as z from "zod";
import { Vector } from "../../math/vector";
import { key, vector } from "../keys";
import type { Kind } from "../kind";
import { pairEnds } from "../link";
import { compileAxis, compileJoint, jointKeys, limitKey, type Joint } from "./joint";
import { jointMethods, type JointPart } from "./project";

export const sliderPart: JointPart = {
  holds: "across",
  armA: "armA",
  error(joint, error) {
    const travel = joint.clamp(joint.gap(error).dot(joint.axisA));
    // The rail is pushed where B's anchor rides on it. At A's own anchor the two pushes would be a couple.
    joint.a.arm.copy(joint.a.point).subtract(joint.a.centre).add(joint.axisA, travel);
    return error.add(joint.axisA, -travel);
  },
  show(joint, derivation) {
    const d = joint.gap(new Vector());
    const limited = joint.high < Infinity;
    derivation.term("u", joint.axisA.toVec3());
    if (limited) {
      derivation.term("lo", joint.low);
      derivation.term("hi", joint.high);
    }
    derivation.term("d", d.toVec3(), joint.showPoints(derivation));
    derivation.term(
      "travel",
      joint.clamp(d.dot(joint.axisA)),
      limited ? "clamp({d} ∙ {u}, {lo}, {hi})" : "{d} ∙ {u}",
    );
    if (joint.a.rotates) derivation.term("armA", joint.a.arm.toVec3(), "{rA} + {travel} · {u}");
    return "{d} − {travel} · {u}";
  },
  jacobian(joint, rows, compliance, dimension) {
    const { a, b, axisA, low, high } = joint;
    const d = joint.gap(new Vector());
    // The directions turn with A, which comes to the same as A's arm reaching to B's anchor.
    a.arm.copy(b.point).subtract(a.centre);
    const row = (n: Vector, offset: number, oneSided: boolean): void => {
      rows.row(d.dot(n) - offset, compliance, oneSided);
      joint.addGapGradient(rows, n);
    };
    const across = new Vector().perpendicularTo(joint.axis).rotate(a.orientation);
    row(across, 0, false);
    if (dimension === 3) row(across.cross(axisA), 0, false);
    if (high < Infinity) row(axisA, high, low < high);
    if (high < Infinity && low < high) row(new Vector().subtract(axisA), -low, true);
  },
};

export const sliderKeys = {
  axis: key(
    vector.default([1, 0]),
    "The direction in which `b` may slide, in the frame of `a` if that is a body. Defaults to x.",
  ),
  limit: limitKey(
    "How far `b` may stand from `a` along the axis, as `[lowest, highest]`. Unlimited by default.",
  ),
};

export function sliderFigure({ axisA, low, high }: Joint): number[] {
  return [...axisA.toVec3(), low, high];
}

const keys = z.object({ ...jointKeys, ...sliderKeys });

export const slider: Kind<typeof keys> = {
  ...jointMethods({ gap: sliderPart, figure: sliderFigure }),
  name: "slider",
  synonyms: ["prismatic"],
  between: "particles",
  help: "Keeps `b` on a line through `a`, within `limit`.",
  mark: "slider",
  keys,
  ends: pairEnds,
  compile: (spec, start) => [...compileJoint(spec, start), ...compileAxis(spec.axis, spec.limit, start)],
  startingKeys: () => ({}),
};
