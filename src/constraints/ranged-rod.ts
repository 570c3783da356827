/**
 * A rod that is free between `minLength` and `maxLength`. It takes the step of range.ts on
 *
 *   d = pB - pA     dist = |d|     n = d / dist     W = wA + wB
 *
 * A gets the correction step n, and B the opposite. Its multipliers hold λ n, so that its two rows can share them.
 */
import type { z } from "zod";
import { Vector } from "../math/vector";
import { startingPair } from "./attachment";
import { bodyRod } from "./body-rod";
import { showCorrection, showGap, showInverseMass } from "./derivation";
import type { InitialState, Kind, Measurement, Projection } from "./kind";
import { AnchoredLink } from "./link";
import { Range } from "./range";
import { rod } from "./rod";
import { compileSoftness } from "./softness";
import { ConstraintState, type System } from "./system";

const link = new AnchoredLink();
const range = new Range();
const pull = new Vector();

/** Fills `link` and `range`, and returns λ. */
function load(system: System, c: number, pose = system.pose): number {
  range.load(system, c, RANGE);
  return link.load(system, c, pose).n.dot(pull.read(system.multipliers, system.multiplierStart[c]));
}

const project: Projection = (system, c, from, to, omega, derivation) => {
  const lambda = load(system, c, from);
  const { a, b, n, d, dist } = link;
  if (derivation) {
    derivation.term("d", d.toVec3(), showGap(derivation, link));
    derivation.term("dist", dist, "|{d}|");
    range.showError(derivation, "dist", dist);
  }
  const state = link.state();
  if (state !== ConstraintState.active) return state;
  if (range.isSlack(dist, lambda)) return ConstraintState.slack;

  const W = link.effectiveInverseMass(n);
  const step = range.step(dist, lambda, W, omega);
  if (derivation) {
    derivation.term("n", n.toVec3(), "{d} / {dist}");
    showInverseMass(derivation, a, "A", n);
    showInverseMass(derivation, b, "B", n);
    derivation.term("W", W, "{wA} + {wB}");
    range.showStep(derivation, "dist", dist, lambda, W, omega);
    showCorrection(derivation, a, "A", new Vector().add(n, step), "{step} · {n}");
    showCorrection(derivation, b, "B", new Vector().add(n, -step), "−{step} · {n}");
  }
  link.applyCorrection(n, step);
  link.store(to);
  pull
    .copy(n)
    .scale(lambda + step)
    .write(system.multipliers, system.multiplierStart[c]);
  return ConstraintState.active;
};

// Its parameters. The anchors come last.
const DAMPING = 0;
const RANGE = 1;

type Spec = z.output<typeof bodyRod.keys>;

function compile(spec: Spec, start: InitialState): number[] {
  const { minLength = 0, maxLength = Infinity } = spec;
  if (spec.length !== undefined) {
    const message = '"length" is ignored, as the rod is free between "minLength" and "maxLength"';
    start.report("warning", ["length"], message, { title: 'Remove "length"', set: { length: undefined } });
  }
  const pair = startingPair(spec, start);
  const W = pair.effectiveInverseMass(pair.gap(new Vector()).normalise());
  const { stiffness, compliance, damping } = compileSoftness(spec, start, W);
  return [
    damping,
    stiffness,
    compliance,
    minLength,
    maxLength,
    ...pair.a.anchor.toVec3(),
    ...pair.b.anchor.toVec3(),
  ];
}

const standing: Measurement = { state: ConstraintState.active, error: 0, residual: 0, force: 0 };

function measure(system: System, c: number, measurement: Measurement): void {
  const lambda = load(system, c);
  range.measure(system, link.dist, lambda, link.state(), measurement);
}

function ranged<Keys extends typeof rod.keys>(kind: Kind<Keys>): Kind<Keys> {
  return {
    ...kind,
    multipliers: 3,
    mark: "range",
    refines: {
      kind,
      when: ({ minLength, maxLength }) =>
        (minLength ?? maxLength) !== undefined && (minLength ?? 0) <= (maxLength ?? Infinity),
    },
    compile,
    startingKeys: () => ({}),
    traits(system, c) {
      const { stiffness, low, high } = range.load(system, c, RANGE);
      const [damping, compliance] = [DAMPING, RANGE + 1].map(
        (at) => system.params[system.paramStart[c] + at],
      );
      return { length: high < Infinity ? high : low, stiffness, compliance, damping, oneSided: low < high };
    },
    measure,
    gauge: (system, c) => range.load(system, c, RANGE).clamp(link.load(system, c).dist),
    jacobian(system, c, rows) {
      load(system, c);
      const { low, high } = range;
      const compliance = system.params[system.paramStart[c] + RANGE + 1];
      if (high < Infinity) link.jacobian(rows, { length: high, compliance, oneSided: low < high });
      if (low === high || (low === 0 && high < Infinity)) return;
      rows.row(low - link.dist, compliance, true);
      link.addGapGradient(rows, pull.copy(link.n).scale(-1));
    },
    project,
    /** Its two ends, and its least and its greatest length. */
    figure(system, c, figure) {
      load(system, c);
      figure.push(...link.points(), range.low, range.high);
    },
    damp(system, c) {
      measure(system, c, standing);
      if (standing.state === ConstraintState.active)
        link.damp(system.velocity, system.params[system.paramStart[c] + DAMPING]);
    },
  };
}

export const rangedRod = ranged(rod);
export const rangedBodyRod = ranged(bodyRod);
