import { clip, fold, listOf, nearest } from "../../base/words";
import { REFUSED_TYPES, KINDS, findKind } from "../../constraints/registry";
import type { Keys } from "../document";
import type { Fields } from "./fields";
import type { Translation } from "./translation";

export const JOINT_TYPES = [
  "distance",
  "spring",
  "weld",
  "fixed",
  "hinge",
  "revolute",
  "ball",
  "spherical",
  "prismatic",
  "slider",
];
/** A scale on the correction from which a solve can only diverge. */
export const DIVERGES_FROM = 2;
const ENGINE_SPRING_DAMPING = 0.5;
const ENGINE_SLIDER_AXIS = [0, 0, 1];

/** A joint's keys as those of a constraint, but for its ends. */
export function translateJoint(translation: Translation, joint: Fields): Keys {
  const written = typeOf(translation, joint);
  const length = joint.read("length", "number");
  const stiffness = joint.read("stiffness", "number");
  const inNewtons = written === "spring" && (stiffness ?? 1) >= DIVERGES_FROM;
  const isRod = written === "distance" || (written === "spring" && !inNewtons);
  const keys = {
    length,
    stiffness,
    damping: isRod ? joint.readShare("damping") : joint.read("damping", "number"),
    axis: joint.read("axis", "vector"),
    limit: joint.read("limit", "range"),
  };
  if (joint.read("anchor", "vector")?.some((part) => part !== 0)) {
    const message = "anchor is added to both ends, so it cancels here; the engine adds it to one end only";
    joint.remark("hint", "anchor", message);
  }

  if (written === undefined) return {};
  let type = written;
  if (inNewtons) {
    const damping = keys.damping === undefined ? "" : `, and the damping as ${keys.damping} N s/m`;
    const message = `as a scale on the correction, a stiffness of ${DIVERGES_FROM} or more can only diverge; it is read as ${keys.stiffness} N/m${damping}`;
    joint.remark("warning", "stiffness", message);
  } else if (written === "spring") {
    type = "distance";
    keys.damping ??= ENGINE_SPRING_DAMPING;
  } else if (written === "slider" || written === "prismatic") {
    if (!keys.axis?.some((part) => part !== 0)) {
      if (keys.axis)
        joint.remark("warning", "axis", "this axis has no direction, so it is read as (0, 0, 1)");
      keys.axis = [...ENGINE_SLIDER_AXIS];
    }
  }

  const kind = KINDS[findKind(type, "particles")] as (typeof KINDS)[number] | undefined;
  if (!kind) return { type };
  const applies = ([key, value]: [string, unknown]): boolean => {
    const known = key in kind.keys.shape;
    if (!known && value !== undefined)
      joint.remark(value === 0 ? "hint" : "warning", key, `${key} has no effect on a ${written} joint`);
    return known;
  };
  return { type, ...Object.fromEntries(Object.entries(keys).filter(applies)) };
}

/** Undefined after an error. One that only bodies take, or none, is left for the scene's reader to refuse. */
function typeOf({ diagnostics }: Translation, joint: Fields): string | undefined {
  const written = joint.read("type", "word");
  const span = joint.find("type")?.value;
  if (!span) return JOINT_TYPES[0];
  if (written === undefined) return undefined;
  const type = fold(written);
  const needsBodies = findKind(type, "bodies") >= 0 && findKind(type, "particles") < 0;
  if (JOINT_TYPES.includes(type) || REFUSED_TYPES.includes(type) || needsBodies) {
    if (type !== written) diagnostics.addSyntax("hint", span, `${written} is read as ${type}`, type);
    return type;
  }
  const near = nearest(written, JOINT_TYPES);
  const advice = near ? `did you mean ${near}?` : `write ${listOf(JOINT_TYPES)}`;
  diagnostics.addSyntax("error", span, `no joint type ${clip(written)}; ${advice}`, near);
  return undefined;
}
