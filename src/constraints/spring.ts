/**
 * Hooke's law with damping. It is a force, so it acts once per substep, before the passes.
 *
 *   d = pB - pA     dist = |d|     u = d / dist     v = vB - vA        p: position, vA and vB: velocities
 *
 *   axial:  F = (stiffness (dist - length) + damping (v . u)) u
 *   full:   F = stiffness (dist - length) u + damping v
 *
 * A gets the force F and B gets -F. At dist = 0 there is no direction, and u counts as zero. On a body, p and
 * the velocity are those of the anchor, and F also gives the torque r × F, where r is the lever arm.
 */
import * as z from "zod";
import { Vector } from "../math/vector";
import { startingPair } from "./attachment";
import { showGap } from "./derivation";
import { anchorKeys, key } from "./keys";
import type { Derivation, Kind, Traits } from "./kind";
import { AnchoredLink, LENGTH, linkKeys, linkMethods, linkState, restLength } from "./link";
import type { ConstraintState, System } from "./system";

const d = new Vector();
const v = new Vector();
const u = new Vector();
const F = new Vector();

/** Fills `u` and `F` from `d` and `v`, and returns the tension: the part of F along u. */
function hooke({ params, paramStart }: System, c: number): number {
  const p = paramStart[c];
  const dist = d.length();
  if (dist === 0) u.set(0, 0, 0);
  else u.set(d.x / dist, d.y / dist, d.z / dist);
  const elastic = params[p + STIFFNESS] * (dist - params[p + LENGTH]);
  const damping = params[p + DAMPING];
  const tension = dist === 0 ? 0 : elastic + damping * v.dot(u);
  if (params[p + FULL_DAMPING] === 1) F.copy(u).scale(elastic).add(v, damping);
  else F.copy(u).scale(tension);
  return tension;
}

function force(system: System, c: number, forces: Float64Array, derivation?: Derivation): ConstraintState {
  betweenParticles(system, c);
  if (derivation) showForce(derivation, system, c, "pB − pA");
  F.addTo(forces, 3 * system.ends[system.endStart[c]]);
  F.addTo(forces, 3 * system.ends[system.endStart[c] + 1], -1);
  return linkState(system, c, d.length());
}

/** `hooke`, with the d and v of two particles. */
function betweenParticles(system: System, c: number): number {
  const { pose, velocity } = system;
  const a = 3 * system.ends[system.endStart[c]];
  const b = 3 * system.ends[system.endStart[c] + 1];
  d.set(pose[b] - pose[a], pose[b + 1] - pose[a + 1], pose[b + 2] - pose[a + 2]);
  v.set(velocity[b] - velocity[a], velocity[b + 1] - velocity[a + 1], velocity[b + 2] - velocity[a + 2]);
  return hooke(system, c);
}

const link = new AnchoredLink();

/** `hooke`, with the d and v of two anchors. Fills `link`. */
function betweenAnchors(system: System, c: number): number {
  link.load(system, c).relativeVelocity(system.velocity, v);
  d.copy(link.d);
  return hooke(system, c);
}

function showForce(derivation: Derivation, { params, paramStart }: System, c: number, gap: string): void {
  const p = paramStart[c];
  const dist = d.length();
  derivation.term("d", d.toVec3(), gap);
  derivation.term("length", params[p + LENGTH]);
  derivation.term("stiffness", params[p + STIFFNESS]);
  derivation.term("damping", params[p + DAMPING]);
  derivation.term("dist", dist, "|{d}|");
  derivation.term("error", dist - params[p + LENGTH], "{dist} − {length}");
  derivation.term("u", u.toVec3(), dist === 0 ? undefined : "{d} / {dist}");
  derivation.term("v", v.toVec3(), "vB − vA");
  const formula =
    params[p + FULL_DAMPING] === 1
      ? "{stiffness} · {error} · {u} + {damping} · {v}"
      : "({stiffness} · {error} + {damping} · {v} ∙ {u}) · {u}";
  derivation.term("forceOnA", F.toVec3(), formula);
}

// The parameters that follow LENGTH.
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

function traits({ params, paramStart }: System, c: number): Traits {
  const p = paramStart[c];
  return { length: params[p + LENGTH], compliance: 1 / params[p + STIFFNESS], damping: params[p + DAMPING] };
}

export const spring: Kind<typeof keys> = {
  ...linkMethods(traits),
  name: "spring",
  between: "particles",
  help: "A force that grows with its stretch. It acts once per substep, and takes no part in the passes.",
  mark: "spring",
  keys,
  multipliers: 0,
  compile(spec, start) {
    if (spec.damping < 0) {
      const fix = { title: "Make it positive", set: { damping: -spec.damping } };
      start.report(
        "warning",
        ["damping"],
        "negative damping adds energy, so the swing grows; write 0 or more",
        fix,
      );
    }
    return [restLength(spec, start), spec.stiffness, spec.damping, spec.dampingMode === "full" ? 1 : 0];
  },
  measure(system, c, measurement) {
    measurement.force = betweenParticles(system, c);
    const dist = d.length();
    measurement.state = linkState(system, c, dist);
    measurement.error = dist - system.params[system.paramStart[c] + LENGTH];
    measurement.residual = 0;
  },
  force,
  /** The force on A. */
  figure(system, c, figure) {
    betweenParticles(system, c);
    figure.push(...F.toVec3());
  },
};

const bodyKeys = keys.extend(anchorKeys);

export const bodySpring: Kind<typeof bodyKeys> = {
  ...spring,
  between: "bodies",
  keys: bodyKeys,
  compile(spec, start) {
    const pair = startingPair(spec, start);
    const length = spec.length ?? pair.gap(new Vector()).length();
    return [
      ...spring.compile({ ...spec, length }, start),
      ...pair.a.anchor.toVec3(),
      ...pair.b.anchor.toVec3(),
    ];
  },
  measure(system, c, measurement) {
    measurement.force = betweenAnchors(system, c);
    measurement.state = link.state();
    measurement.error = link.dist - system.params[system.paramStart[c] + LENGTH];
    measurement.residual = 0;
  },
  jacobian: (system, c, rows) => link.load(system, c).jacobian(rows, traits(system, c)),
  force(system, c, forces, derivation) {
    betweenAnchors(system, c);
    if (derivation) showForce(derivation, system, c, showGap(derivation, link));
    if (derivation && link.a.rotates) {
      derivation.term("torqueOnA", new Vector().copy(link.a.arm).cross(F).toVec3(), "{rA} × {forceOnA}");
    }
    if (derivation && link.b.rotates) {
      derivation.term("torqueOnB", new Vector().copy(F).cross(link.b.arm).toVec3(), "{rB} × −{forceOnA}");
    }
    link.a.addForce(forces, F, 1);
    link.b.addForce(forces, F, -1);
    return link.state();
  },
  /** The force on A, then the two anchors. */
  figure(system, c, figure) {
    betweenAnchors(system, c);
    figure.push(...F.toVec3(), ...link.points());
  },
};
