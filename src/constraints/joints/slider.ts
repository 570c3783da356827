/**
 * Keeps B on a line through A, between the limits lo and hi. project.ts corrects the error e.
 *
 *   d = pB - pA        travel = clamp(d . u, lo, hi)        e = d - travel u
 *
 * p is an anchor's position, and u the unit axis as A carries it. Between bodies it also allows no rotation,
 * as a weld does.
 */
import * as z from "zod";
import { Vector } from "../../math/vector";
import { showGap } from "../derivation";
import { key, toVec3, vector } from "../keys";
import type { Kind } from "../kind";
import {
  angularJointKeys,
  angularStartingKeys,
  compileAngularJoint,
  compileAxis,
  compileJoint,
  jointKeys,
  limitKey,
} from "./compile";
import type { Joint } from "./joint";
import { Motor, compileMotor, hasMotor, motorKey } from "./motor";
import { jointMethods, type JointPart } from "./project";
import { fixedRotationPart } from "./weld";

const sliderPart: JointPart = {
  holds: "across",
  armA: "armA",
  limited: (joint) => joint.gap(new Vector()).dot(joint.axisA),
  error(joint, error) {
    const travel = joint.clamp(joint.gap(error).dot(joint.axisA));
    // A is corrected where B's anchor rides on the line. At its own anchor, the pair would make a torque.
    joint.a.arm.copy(joint.a.point).subtract(joint.a.centre).add(joint.axisA, travel);
    return error.add(joint.axisA, -travel);
  },
  jacobian(joint, rows, dimension) {
    const { a, b, axisA, low, high } = joint;
    const d = joint.gap(new Vector());
    // The directions rotate with A, which comes to the same as A's arm reaching to B's anchor.
    a.arm.copy(b.point).subtract(a.centre);
    const row = (n: Vector, offset: number, oneSided: boolean): void => {
      rows.row(d.dot(n) - offset, joint.compliance, oneSided);
      joint.addGapGradient(rows, n);
    };
    const across = new Vector().perpendicularTo(joint.axis).rotate(a.orientation);
    row(across, 0, false);
    if (dimension === 3) row(across.cross(axisA), 0, false);
    if (high < Infinity) row(axisA, high, low < high);
    if (high < Infinity && low < high) row(new Vector().subtract(axisA), -low, true);
  },
  show(joint, derivation) {
    const d = joint.gap(new Vector());
    const limited = joint.high < Infinity;
    derivation.term("u", joint.axisA.toVec3());
    if (limited) {
      derivation.term("lo", joint.low);
      derivation.term("hi", joint.high);
    }
    derivation.term("d", d.toVec3(), showGap(derivation, joint));
    derivation.term(
      "travel",
      joint.clamp(d.dot(joint.axisA)),
      limited ? "clamp({d} ∙ {u}, {lo}, {hi})" : "{d} ∙ {u}",
    );
    if (joint.a.rotates) derivation.term("armA", joint.a.arm.toVec3(), "{rA} + {travel} · {u}");
    return "{d} − {travel} · {u}";
  },
};

const sliderKeys = {
  axis: key(
    vector.default([1, 0]),
    "The direction in which `b` may slide, in the frame of `a` if that is a body. Defaults to x.",
  ),
  limit: limitKey(
    "How far `b` may stand from `a` along the axis, as `[lowest, highest]`. Unlimited by default.",
  ),
};

function sliderFigure({ axisA, low, high }: Joint): number[] {
  return [...axisA.toVec3(), low, high];
}

const keys = z.object({ ...jointKeys, ...sliderKeys, motor: key(motorKey, "Needs a body at one end.") });

export const slider: Kind<typeof keys> = {
  ...jointMethods({ linear: sliderPart, figure: sliderFigure }),
  name: "slider",
  synonyms: ["prismatic"],
  between: "particles",
  help: "Keeps `b` on a line through `a`, within `limit`.",
  mark: "slider",
  keys,
  compile(spec, start) {
    if (spec.motor) {
      const message =
        'a motor needs a body at one end, and is ignored here; or drive a pin with an "oscillate" or a "move" event';
      start.report("warning", ["motor"], message, { title: 'Remove "motor"', set: { motor: undefined } });
    }
    return [...compileJoint(spec, start), ...compileAxis(spec.axis, spec.limit, start)];
  },
  startingKeys: () => ({}),
};

const bodyKeys = z.object({ ...angularJointKeys, ...sliderKeys, motor: motorKey });

export const bodySlider: Kind<typeof bodyKeys> = {
  ...slider,
  ...jointMethods({ linear: sliderPart, angular: fixedRotationPart, figure: sliderFigure }),
  between: "bodies",
  help: "Lets `b` slide along an axis of `a`, within `limit`, and allows no rotation.",
  keys: bodyKeys,
  compile: (spec, start) =>
    compileAngularJoint(spec, start, compileAxis(spec.axis, spec.limit, start), toVec3(spec.axis)),
  startingKeys: angularStartingKeys,
};

const gap = new Vector();

const motor = new Motor({
  isAngle: false,
  position: (joint) => joint.gap(gap).dot(joint.axisA),
  inverseMass(joint) {
    joint.a.arm.copy(joint.b.point).subtract(joint.a.centre);
    return joint.effectiveInverseMass(joint.axisA);
  },
  correct: (joint, step) => joint.applyCorrection(joint.axisA, step),
  addGradient: (joint, rows) => joint.addGapGradient(rows, joint.axisA),
});

export const motorSlider: Kind<typeof bodyKeys> = {
  ...bodySlider,
  ...jointMethods({ linear: sliderPart, angular: fixedRotationPart, motor, figure: sliderFigure }),
  refines: { kind: bodySlider, when: hasMotor },
  compile: (spec, start) => [...bodySlider.compile(spec, start), ...compileMotor(spec, start, false)],
};
