// `project` of constraints/rod.ts, for rods and ropes between particles.
import { LENGTH } from "../../constraints/link";
import { COMPLIANCE, PULLS_ONLY, STIFFNESS, rod } from "../../constraints/rod";
import type { Kind } from "../../constraints/kind";
import type { System } from "../../constraints/system";
import type { State } from "../state";
import { between, read, type Formula } from "./assemble";
import { FLAT, type Kernel } from "./kernel";
import {
  add,
  and,
  atMost,
  below,
  constant,
  div,
  equal,
  exactInverse,
  later,
  mul,
  neg,
  norm,
  or,
  raise,
  sub,
  unequal,
  unless,
} from "./lanes";

const [COMPLIANT, ROPE, UNEVEN, SCALED] = [2, 4, 8, 16];

/** Sums of two inverse masses that need no division, as with the default masses. A link with 0 is skipped. */
const EVEN = [2, 1, 0, 4, 8, 0.5, 0.25];

const project: Formula["changes"] = ([at, A, B, toA = A, toB = B], numbers, traits) => {
  const [length, gain, minusWA, wB, alpha = constant(0), sort = constant(0)] = numbers;
  const d = between(A, B, traits & FLAT ? 2 : 3);
  const dist = later(norm(d));
  const error = sub(dist, length);
  const W = sub(wB, minusWA);
  const isRod = below(sort, ROPE);
  const wanted = traits & SCALED ? mul(gain, error) : error;
  let step = traits & UNEVEN ? div(wanted, W) : mul(wanted, exactInverse(W));
  let isSlack = unless(atMost(error, 0), isRod);
  if (traits & COMPLIANT) {
    // With α and λ both taken as 0 this is the rigid step, exactly.
    const lambda = unless(read(at, 1)[0], or(equal(sort, 0), equal(sort, ROPE)));
    step = div(mul(gain, sub(error, mul(alpha, lambda))), add(W, alpha));
    // A mask is a NaN, so a rod has no floor. A rigid rope's step is below 0 only when it is slack.
    if (traits & ROPE) step = raise(step, or(neg(lambda), isRod));
    isSlack = and(isSlack, equal(lambda, 0));
  }
  const canMove = and(unequal(W, 0), unequal(dist, 0));
  const moves = traits & ROPE ? unless(canMove, isSlack) : canMove;
  const k = div(step, dist);
  const move = d.map((part) => mul(part, k));
  return [
    { at, less: [and(neg(step), moves)] },
    { at: toA, less: move.map((part) => and(mul(part, minusWA), moves)) },
    { at: toB, less: move.map((part) => and(mul(part, wB), moves)) },
  ];
};

/** Rigid rods need two numbers fewer, and a large scene waits for its records. */
const formulas = (places: number): Formula[] =>
  [4, 6].map((numbers) => ({ places, numbers, changes: project }));
const FORMULAS = { pose: formulas(3), pending: formulas(5) };

function sortOf({ params, paramStart }: System, c: number): number {
  const p = paramStart[c];
  return (params[p + COMPLIANCE] === 0 ? 0 : COMPLIANT) | (params[p + PULLS_ONLY] === 1 ? ROPE : 0);
}

/** One for scenes whose constraints are nearly all rigid rods, and one for any. */
export function linkProjections(
  kinds: readonly Kind[],
  changes: "pose" | "pending",
  scaleOf: (state: State, c: number) => number,
): Kernel[] {
  return [true, false].map((rodsOnly) => ({
    formula: FORMULAS[changes][rodsOnly ? 0 : 1],
    cost: 1,
    flattens: true,
    leastShare: rodsOnly ? 0.999 : 7 / 8,
    // One pass over a chain is one link after another, which TypeScript does as quickly.
    leastWidth: 1.5,
    takes: ({ system }, c) =>
      kinds[system.kind[c]].project === rod.project && !(rodsOnly && sortOf(system, c) > 0),
    write(state, c, record) {
      const { ends, endStart, params, paramStart, multiplierStart, inverseMass, h } = state.system;
      const p = paramStart[c];
      const A = ends[endStart[c]];
      const B = ends[endStart[c] + 1];
      const sort = sortOf(state.system, c);
      const isRigid = !(sort & COMPLIANT);
      const gain = scaleOf(state, c) * (isRigid ? params[p + STIFFNESS] : 1);
      record.place("multipliers", multiplierStart[c]);
      record.place("pose", 3 * A);
      record.place("pose", 3 * B);
      if (changes === "pending") {
        record.place("pending", 3 * A);
        record.place("pending", 3 * B);
      }
      record.number(params[p + LENGTH]);
      record.number(gain);
      record.number(-inverseMass[A]);
      record.number(inverseMass[B]);
      if (!rodsOnly) {
        record.number(isRigid ? 0 : params[p + COMPLIANCE] / (h * h));
        record.number(sort);
      }
      return sort | (gain === 1 ? 0 : SCALED) | (EVEN.includes(inverseMass[A] + inverseMass[B]) ? 0 : UNEVEN);
    },
  }));
}
