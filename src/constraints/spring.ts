/**
 * Hooke's law with damping. A force: it acts once per substep, before the passes. With u = d / dist, on A:
 *
 *   axial:  F = (stiffness (dist - length) + damping ((vB - vA) . u)) u
 *   full:   F = stiffness (dist - length) u + damping (vB - vA)
 *
 * B gets the opposite. At dist = 0 there is no direction, and u counts as zero.
 */
import { z } from "zod";
import { norm } from "../math/vec3";
import { key } from "./keys";
import type { Kind, Working } from "./kind";
import {
  LENGTH,
  degeneracy,
  lineariseLink,
  linkKeys,
  pairEnds,
  restLength,
  span,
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

/** The force on A, as `evaluate` left it. */
const onA = new Float64Array(3);

/** Fills `onA`, and returns its part along u. */
function evaluate(system: System, c: number, working?: Working): number {
  const { pose, velocity, params } = system;
  const p = system.paramStart[c];
  const a = 3 * system.ends[system.endStart[c]];
  const b = 3 * system.ends[system.endStart[c] + 1];
  const dx = pose[b] - pose[a];
  const dy = pose[b + 1] - pose[a + 1];
  const dz = pose[b + 2] - pose[a + 2];
  const dist = norm(dx, dy, dz);
  const ux = dist === 0 ? 0 : dx / dist;
  const uy = dist === 0 ? 0 : dy / dist;
  const uz = dist === 0 ? 0 : dz / dist;
  const vx = velocity[b] - velocity[a];
  const vy = velocity[b + 1] - velocity[a + 1];
  const vz = velocity[b + 2] - velocity[a + 2];

  const error = dist - params[p + LENGTH];
  const elastic = params[p + STIFFNESS] * error;
  const damping = params[p + DAMPING];
  const speed = vx * ux + vy * uy + vz * uz;
  const along = dist === 0 ? 0 : elastic + damping * speed;
  const full = params[p + FULL_DAMPING] === 1;
  onA[0] = full ? elastic * ux + damping * vx : along * ux;
  onA[1] = full ? elastic * uy + damping * vy : along * uy;
  onA[2] = full ? elastic * uz + damping * vz : along * uz;

  if (working) {
    working.term("length", params[p + LENGTH]);
    working.term("stiffness", params[p + STIFFNESS]);
    working.term("damping", damping);
    working.term("d", [dx, dy, dz], "pB − pA");
    working.term("dist", dist, "|{d}|");
    working.term("error", error, "{dist} − {length}");
    working.term("u", [ux, uy, uz], "{d} / {dist}");
    working.term("v", [vx, vy, vz], "vB − vA");
    const formula = full
      ? "{stiffness} · {error} · {u} + {damping} · {v}"
      : "({stiffness} · {error} + {damping} · {v} ∙ {u}) · {u}";
    working.term("forceOnA", [onA[0], onA[1], onA[2]], formula);
  }
  return along;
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
  measure(system, c, reading) {
    const dist = span(system, c);
    reading.state = degeneracy(system, c, dist);
    reading.error = dist - system.params[system.paramStart[c] + LENGTH];
    reading.residual = 0;
    reading.force = evaluate(system, c);
  },
  linearise(system, c, equations) {
    lineariseLink(system, c, equations, 1 / system.params[system.paramStart[c] + STIFFNESS], false);
  },
  force(system, c, forces, working) {
    evaluate(system, c, working);
    const a = 3 * system.ends[system.endStart[c]];
    const b = 3 * system.ends[system.endStart[c] + 1];
    for (let axis = 0; axis < 3; axis++) {
      forces[a + axis] += onA[axis];
      forces[b + axis] -= onA[axis];
    }
    return degeneracy(system, c, span(system, c));
  },
  /** The force on A. */
  figure(system, c, figure) {
    evaluate(system, c);
    figure.push(onA[0], onA[1], onA[2]);
  },
};
