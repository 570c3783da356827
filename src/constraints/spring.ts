/**
 * Hooke's law with damping. A force: it acts once per substep, before the passes. With u = d / dist, on A:
 *
 *   axial:  F = (stiffness (dist - length) + damping ((vB - vA) . u)) u
 *   full:   F = stiffness (dist - length) u + damping (vB - vA)
 *
 * B gets the opposite. At dist = 0 there is no direction, and u counts as zero.
 */
import * as z from "zod";
import { Vector } from "../math/vector";
import { key } from "./keys";
import type { Kind, Derivation } from "./kind";
import {
  LENGTH,
  linkState,
  linkJacobian,
  linkKeys,
  pairEnds,
  restLength,
  currentLength,
  startingLength,
} from "./link";
import type { System } from "./system";

const STIFFNESS = 1;
const DAMPING = 2;
const FULL_DAMPING = 3;

const keys = z.object({
  ...linkKeys,
  stiffness: key(z.number().min(0), "Force per unit of stretch, in N/m."),
  damping: key(z.number().default(0), "Force per unit of speed, in N s/m."),
  dampingMode: key(
    z.enum(["axial", "full"]).default("axial"),
    "`axial` damps the speed along the spring. `full` damps the whole relative velocity, so a swing dies too.",
  ),
});

const u = new Vector();

/** Fills `force` with the force on A, from d = pB - pA and v = vB - vA, and returns its part along u. */
export function hooke(
  system: System,
  c: number,
  d: Vector,
  v: Vector,
  force: Vector,
  derivation?: Derivation,
): number {
  const { params } = system;
  const p = system.paramStart[c];
  const dist = d.length();
  if (dist === 0) u.set(0, 0, 0);
  else u.set(d.x / dist, d.y / dist, d.z / dist);
  const error = dist - params[p + LENGTH];
  const elastic = params[p + STIFFNESS] * error;
  const damping = params[p + DAMPING];
  const along = dist === 0 ? 0 : elastic + damping * v.dot(u);
  const full = params[p + FULL_DAMPING] === 1;
  if (full) force.copy(u).scale(elastic).add(v, damping);
  else force.copy(u).scale(along);

  if (derivation) {
    derivation.term("length", params[p + LENGTH]);
    derivation.term("stiffness", params[p + STIFFNESS]);
    derivation.term("damping", damping);
    derivation.term("dist", dist, "|{d}|");
    derivation.term("error", error, "{dist} − {length}");
    derivation.term("u", u.toVec3(), dist === 0 ? undefined : "{d} / {dist}");
    derivation.term("v", v.toVec3(), "vB − vA");
    const formula = full
      ? "{stiffness} · {error} · {u} + {damping} · {v}"
      : "({stiffness} · {error} + {damping} · {v} ∙ {u}) · {u}";
    derivation.term("forceOnA", force.toVec3(), formula);
  }
  return along;
}

const d = new Vector();
const v = new Vector();
const onA = new Vector();

/** Fills `d` and `onA`, and returns the force's part along u. */
function evaluate(system: System, c: number, derivation?: Derivation): number {
  const { pose, velocity } = system;
  const a = 3 * system.ends[system.endStart[c]];
  const b = 3 * system.ends[system.endStart[c] + 1];
  d.set(pose[b] - pose[a], pose[b + 1] - pose[a + 1], pose[b + 2] - pose[a + 2]);
  v.set(velocity[b] - velocity[a], velocity[b + 1] - velocity[a + 1], velocity[b + 2] - velocity[a + 2]);
  derivation?.term("d", d.toVec3(), "pB − pA");
  return hooke(system, c, d, v, onA, derivation);
}

export const spring: Kind<typeof keys> = {
  name: "spring",
  between: "particles",
  help: "A force that grows with its stretch. It acts once per substep, and takes no part in the passes.",
  mark: "spring",
  keys,
  multipliers: 0,
  ends: pairEnds,
  compile(spec, start) {
    if (spec.damping < 0) {
      start.report(
        "warning",
        ["damping"],
        "negative damping adds energy, so the swing grows; write 0 or more",
        {
          title: "Make it positive",
          set: { damping: -spec.damping },
        },
      );
    }
    return [restLength(spec, start), spec.stiffness, spec.damping, spec.dampingMode === "full" ? 1 : 0];
  },
  startingKeys: startingLength,
  traits({ params, paramStart }, c) {
    const p = paramStart[c];
    return {
      length: params[p + LENGTH],
      compliance: 1 / params[p + STIFFNESS],
      damping: params[p + DAMPING],
    };
  },
  measure(system, c, measurement) {
    const dist = currentLength(system, c);
    measurement.state = linkState(system, c, dist);
    measurement.error = dist - system.params[system.paramStart[c] + LENGTH];
    measurement.residual = 0;
    measurement.force = evaluate(system, c);
  },
  jacobian(system, c, rows) {
    linkJacobian(system, c, rows, 1 / system.params[system.paramStart[c] + STIFFNESS], false);
  },
  force(system, c, forces, derivation) {
    evaluate(system, c, derivation);
    onA.addTo(forces, 3 * system.ends[system.endStart[c]]);
    onA.addTo(forces, 3 * system.ends[system.endStart[c] + 1], -1);
    return linkState(system, c, d.length());
  },
  /** The force on A. */
  figure(system, c, figure) {
    evaluate(system, c);
    figure.push(...onA.toVec3());
  },
};
