import * as z from "zod";
import { Quaternion } from "../../math/quaternion";
import { arcTangent } from "../../math/trig";
import type { Vec3 } from "../../math/vec3";
import type { Vector } from "../../math/vector";
import { resolveAnchorB, startingPair } from "../joints/compile";
import { REST, compileJoint, jointKeys, type Joint } from "../joints/joint";
import { key, quaternion } from "../keys";
import type { InitialState } from "../kind";
import type { System } from "../system";
import { bodyBall } from "./ball";

// What the joints that hold a rotation share.

export const angularJointKeys = {
  ...jointKeys,
  restOrientation: key(
    quaternion.optional(),
    "The orientation of `b` in the frame of `a` with the joint at zero, as a quaternion x, y, z, w. Defaults to how they stand at the start.",
  ),
};

type AngularJointSpec = z.output<z.ZodObject<typeof angularJointKeys>>;

/** `axis` is what `compileAxis` gave, and `rail` what `resolveAnchorB` takes. */
export function compileAngularJoint(
  spec: AngularJointSpec,
  start: InitialState,
  axis: readonly number[],
  slideAxis?: Vec3,
): number[] {
  const { a, b } = startingPair(spec, start);
  const rest = new Quaternion().copy(a.orientation).invert().multiply(b.orientation);
  if (spec.restOrientation && !Number.isFinite(rest.read(spec.restOrientation).normalise().w)) {
    start.report(
      "error",
      ["restOrientation"],
      "a quaternion cannot be zero; for no rotation write [0, 0, 0, 1]",
    );
  }
  const loose = [a, b].findIndex((end) => !end.isBody && end.inverseMass > 0);
  if (loose >= 0 && !slideAxis) {
    const message =
      "a free particle has no rotation to hold, so this acts as a ball joint; pin it, or make it a body";
    start.report("hint", [loose === 0 ? "a" : "b"], message);
  }
  const joint = compileJoint({ ...spec, anchorB: [...resolveAnchorB(spec, start, slideAxis)] }, start);
  return [...joint, ...axis, ...rest.toArray(), loose < 0 ? 1 : 0];
}

export function angularStartingKeys(system: System, c: number): Record<string, unknown> {
  const restOrientation = new Quaternion().read(system.params, system.paramStart[c] + REST).toArray();
  return { ...bodyBall.startingKeys(system, c), restOrientation };
}

/** The angle from A's axis to B's. Fills `about` with the unit vector that it is about. */
export function swingAngle({ axisA, axisB }: Joint, about: Vector): number {
  const sin = about.copy(axisA).cross(axisB).length();
  if (sin === 0) about.perpendicularTo(axisA);
  about.normalise();
  return arcTangent(sin, axisA.dot(axisB));
}
