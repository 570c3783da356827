/**
 * A rod between two anchors, with a body at one end or both. It takes the step of rod.ts, where now
 *
 *   d = pB - pA     dist = |d|     n = d / dist        p: an anchor's position in the world
 *   W = wA + wB                                        w: an end's effective inverse mass along n
 *
 * A gets the correction step n at its anchor, and B the opposite. See attachment.ts for both.
 */
import { Vector } from "../math/vector";
import { startingPair } from "./attachment";
import { showCorrection, showGap, showInverseMass, showStep, type StepInputs } from "./derivation";
import { anchorKeys } from "./keys";
import type { Derivation, Kind, Measurement, Projection } from "./kind";
import { AnchoredLink, LENGTH } from "./link";
import {
  COMPLIANCE,
  DAMPING,
  STIFFNESS,
  compileRod,
  isSlack,
  measureRod,
  rod,
  stepInputs,
  xpbdStep,
} from "./rod";
import { ConstraintState } from "./system";

const link = new AnchoredLink();

const project: Projection = (system, c, from, to, omega, derivation) => {
  const { params } = system;
  const p = system.paramStart[c];
  const { dist, n } = link.load(system, c, from);
  const error = dist - params[p + LENGTH];
  if (derivation) showError(derivation, params[p + LENGTH], error);
  const state = link.state();
  if (state !== ConstraintState.active) return state;
  if (isSlack(system, c, error)) return ConstraintState.slack;

  const W = link.effectiveInverseMass(n);
  const rigid = params[p + COMPLIANCE] === 0;
  const step = rigid ? (omega * params[p + STIFFNESS] * error) / W : xpbdStep(system, c, error, W, omega);
  if (derivation) showCorrections(derivation, step, stepInputs(system, c, omega));
  link.applyCorrection(n, step);
  link.store(to);
  system.multipliers[system.multiplierStart[c]] += step;
  return ConstraintState.active;
};

function showError(derivation: Derivation, length: number, error: number): void {
  derivation.term("length", length);
  derivation.term("d", link.d.toVec3(), showGap(derivation, link));
  derivation.term("dist", link.dist, "|{d}|");
  derivation.term("error", error, "{dist} − {length}");
}

function showCorrections(derivation: Derivation, step: number, inputs: StepInputs): void {
  const { a, b, n } = link;
  derivation.term("n", n.toVec3(), "{d} / {dist}");
  showInverseMass(derivation, a, "A", n);
  showInverseMass(derivation, b, "B", n);
  showStep(derivation, "step", step, inputs);
  showCorrection(derivation, a, "A", new Vector().add(n, step), "{step} · {n}");
  showCorrection(derivation, b, "B", new Vector().add(n, -step), "−{step} · {n}");
}

const keys = rod.keys.extend(anchorKeys);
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
    measureRod(system, c, link.dist, link.state(), measurement);
  },
  jacobian: (system, c, rows) => link.load(system, c).jacobian(rows, rod.traits(system, c)),
  project,
  damp(system, c) {
    bodyRod.measure(system, c, measurement);
    if (measurement.state === ConstraintState.active)
      link.damp(system.velocity, system.params[system.paramStart[c] + DAMPING]);
  },
  figure: (system, c, figure) => figure.push(...link.load(system, c).points()),
};
