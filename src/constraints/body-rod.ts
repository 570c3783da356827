/**
 * A rod or rope between anchors, with a body at one end or both. It is the rod between particles, with d
 * between the two anchors and each w taken along n = d / dist (see `End`).
 */
import { Vector } from "../math/vector";
import { AnchoredLink } from "./bodies/link";
import { startingPair } from "./joints/compile";
import { anchorKeys } from "./joints/joint";
import type { Kind, Measurement } from "./kind";
import { LENGTH } from "./link";
import { DAMPING, PULLS_ONLY, compileRod, isSlack, measureRod, rod, showStep, stepOf } from "./rod";
import { rope } from "./rope";
import { ConstraintState } from "./system";

const keys = rod.keys.extend(anchorKeys);

const link = new AnchoredLink();
const velocity = new Vector();
const measurement: Measurement = { state: ConstraintState.active, error: 0, residual: 0, force: 0 };

export const bodyRod: Kind<typeof keys> = {
  ...rod,
  between: "bodies",
  keys,
  compile(spec, start) {
    const pair = startingPair(spec, start);
    const d = pair.gap(new Vector());
    const length = spec.length ?? d.length();
    const params = compileRod(spec, start, length, pair.effectiveInverseMass(d.normalise()));
    return [...params, ...pair.a.anchor.toVec3(), ...pair.b.anchor.toVec3()];
  },
  measure(system, c, measurement) {
    link.load(system, c);
    measureRod(system, c, link.dist, link.linkState(), measurement);
  },
  jacobian: (system, c, rows) => link.load(system, c).jacobian(rows, rod.traits(system, c)),
  project(system, c, from, to, omega, derivation) {
    const { d, dist, n } = link.load(system, c, from);
    const length = system.params[system.paramStart[c] + LENGTH];
    const error = dist - length;
    if (derivation) {
      derivation.term("length", length);
      derivation.term("d", d.toVec3(), link.showPoints(derivation));
      derivation.term("dist", dist, "|{d}|");
      derivation.term("error", error, "{dist} − {length}");
    }
    const state = link.linkState();
    if (state !== ConstraintState.active) return state;
    if (isSlack(system, c, error)) return ConstraintState.slack;

    const step = stepOf(system, c, error, link.effectiveInverseMass(n), omega);
    if (derivation) {
      derivation.term("n", n.toVec3(), "{d} / {dist}");
      link.showInverseMasses(derivation, n);
      showStep(system, c, omega, step, derivation);
      link.showCorrection(derivation, new Vector().add(n, step), "{step} · {n}");
    }
    system.multipliers[system.multiplierStart[c]] += step;
    link.applyCorrection(n, step);
    link.store(to);
    return ConstraintState.active;
  },
  damp(system, c) {
    bodyRod.measure(system, c, measurement);
    if (measurement.state !== ConstraintState.active) return;
    const separating = link.relativeVelocity(system.velocity, velocity).dot(link.n);
    const damping = system.params[system.paramStart[c] + DAMPING];
    link.applyImpulse(system.velocity, link.n, (damping * separating) / link.effectiveInverseMass(link.n));
  },
  figure: (system, c, figure) => figure.push(...link.load(system, c).points()),
};

export const bodyRope: Kind<typeof keys> = {
  ...bodyRod,
  name: rope.name,
  synonyms: rope.synonyms,
  aliases: rope.aliases,
  help: rope.help,
  mark: rope.mark,
  compile: (spec, start) => bodyRod.compile(spec, start).with(PULLS_ONLY, 1),
};
