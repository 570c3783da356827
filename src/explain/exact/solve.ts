/**
 * The exact solve: Newton's method on ever stiffer springs, from about as soft as the starting pose shows
 * them to be, and then on to the limit. How a link's force answers a tenfold stiffening tells what it is:
 *
 *   the same         it holds
 *   times 10^(1/3)   taut: it gets straighter for ever, as the sag of a level line goes with the cube root of ε
 *   times 10         impossible: its error cannot shrink
 */
import { difference, largest } from "../../math/dense";
import { SparseLdl } from "../../math/sparse/ldl";
import { magnitude } from "../../math/vec3";
import { displace } from "../../solver/displace";
import type { Meter, WorkLimits } from "../work";
import { Newton, type Problem } from "./newton";

export type Verdict = "holds" | "taut" | "impossible";

export interface Solution {
  readonly pose: Float64Array;
  readonly verdict: Verdict;
  /** The constraints that are taut, or that cannot all hold. */
  readonly culprits: readonly number[];
  /** For each constraint; 0 for those left out. Tension is positive. */
  readonly forces: Float64Array;
  readonly errors: Float64Array;
  /** The multiplications that it took. */
  readonly work: number;
}

/** Why there is no solution. */
export type Failure = "too-large" | "no-convergence";

const STIFFENING = 10;
/** How far the whole load stretches one link, as a share of its length: at first at least, and at last. */
const FIRST_STRAIN = 1e-4;
const LAST_STRAIN = 1e-9;
/** A spring that is taken as rigid still gives way to what is rigid by nature, where both cannot hold. */
const YIELDING = 1e-3;
const CLOSE_ENOUGH = 1e-6;
const FORETOLD = 1e-9;
const MOST_STEPS = { first: 400, later: 60 };

export function solveExactly(problem: Problem, limits: WorkLimits, meter: Meter): Solution | Failure {
  const { unknowns, elements, size, length } = problem;
  const cliques = elements.map((element) => unknowns.on(element));
  const matrix = SparseLdl.plan(unknowns.count, cliques, true, limits.factor);
  if (!matrix) return "too-large";
  const natural = problem.anchor + magnitude(problem.gravity) / size;
  const newton = new Newton(problem, matrix, cliques, natural);
  const { rows, forces, weights } = newton;
  const mass = unknowns.inertia.reduce(
    (sum, m, u) => sum + (unknowns.isAngle(unknowns.freedom[u]) ? 0 : m),
    0,
  );
  const load = (natural * size * mass) / problem.system.dimension || 1;

  const steepness = steepnessOf(newton, problem);
  const compliances = Float64Array.from(rows.compliance);
  const firmness = new Float64Array(rows.count).fill(1);
  elements.forEach(({ constraint }, e) => {
    for (let r = rows.firstRow[e]; r < rows.firstRow[e + 1]; r++) {
      if (problem.rigid && constraint >= 0 && compliances[r] > 0)
        [compliances[r], firmness[r]] = [0, YIELDING];
    }
  });
  const misses = (): Float64Array =>
    steepness.map((slope, r) => (compliances[r] > 0 ? 0 : rows.violation(r) / slope));

  const firstGive = Math.max(largest(misses().map((miss, r) => miss * firmness[r])), FIRST_STRAIN * length);
  const stages = 1 + Math.ceil(Math.log10(firstGive / (LAST_STRAIN * length)));
  let shift: Float64Array = newton.travel;
  let shrink = 0;
  let earlier = forces.slice();
  let missedEarlier = misses();
  let holds = false;
  for (let stage = 0; stage < stages && !holds; stage++) {
    const softness = firstGive / load / STIFFENING ** stage;
    steepness.forEach(
      (slope, r) => (weights[r] = firmness[r] / (compliances[r] || softness * slope * slope)),
    );
    const before = newton.travel;
    [earlier, missedEarlier] = [forces.slice(), misses()];
    if (stage === 0) newton.resetForces();
    if (stage > 1) newton.tryMove(shift.map((part) => part * (shrink || 1 / STIFFENING)));

    const foreseen = newton.travel;
    let converged = false;
    let way = Infinity;
    for (let step = 0; step < (stage === 0 ? MOST_STEPS.first : MOST_STEPS.later) && !converged; step++) {
      if (newton.work > limits.solve) return "too-large";
      way = newton.step(step === 1 && way < Infinity);
      converged = way <= Math.max(1e-3 * newton.distanceOf(difference(newton.travel, before)), 1e-10 * size);
      meter.reach(Math.max(stage / stages, newton.work / limits.solve));
    }
    const previous = newton.distanceOf(shift);
    shift = difference(newton.travel, before);
    const distance = newton.distanceOf(shift);
    shrink = stage > 1 && previous > 0 ? Math.min(0.5, distance / previous) : 0;
    // A stage that ends where the last two foretold is as good as the limit, which they foretell too.
    const isForetold =
      Math.abs(shrink * STIFFENING - 1) < 0.01 &&
      newton.distanceOf(difference(newton.travel, foreseen)) < FORETOLD * size;
    const left = misses().map((miss, r) => (isForetold ? inLimit(missedEarlier[r], miss) : miss));
    const stays = isForetold || distance < CLOSE_ENOUGH * size;
    holds = converged && stage > 0 && stays && largest(left) < CLOSE_ENOUGH * length;
    if (holds && isForetold) forces.forEach((force, r) => (forces[r] = inLimit(earlier[r], force)));
    if (!converged && stage === stages - 1) return "no-convergence";
  }

  const missed = misses();
  const impossible = !holds && largest(missed) > Math.max(CLOSE_ENOUGH * size, largest(missedEarlier) / 2);
  const culprits = elements.filter(({ constraint }, e) => {
    for (let r = rows.firstRow[e]; r < rows.firstRow[e + 1] && constraint >= 0 && !holds; r++) {
      const growing = Math.abs(forces[r]) > Math.max(1.5 * Math.abs(earlier[r]), 0.1 * load);
      if (impossible ? Math.abs(missed[r]) > 0.01 * largest(missed) : growing) return true;
    }
    return false;
  });
  const byConstraint = (values: ArrayLike<number>): Float64Array => gather(newton, problem, values);
  const errors = byConstraint(missed);
  // The stages' shifts shrink geometrically, so those still to come have a sum.
  const ratio = shrink || 1 / STIFFENING;
  displace(problem.system, shift, ratio / (1 - ratio));
  return {
    pose: problem.system.pose.slice(),
    verdict: impossible ? "impossible" : culprits.length > 0 ? "taut" : "holds",
    culprits: culprits.map(({ constraint }) => constraint),
    forces: byConstraint(forces),
    errors,
    work: newton.work,
  };
}

/** Where a value ends whose change shrinks tenfold in each stage. */
function inLimit(earlier: number, now: number): number {
  return now + (now - earlier) / (STIFFENING - 1);
}

/** How fast each row changes as its nodes move, which is 1 for a link. It turns volumes and angles into lengths. */
function steepnessOf({ rows }: Newton, { unknowns, length }: Problem): Float64Array {
  return Float64Array.from({ length: rows.count }, (_, r) => {
    let squares = 0;
    for (let k = rows.firstEntry[r]; k < rows.firstEntry[r + 1]; k++)
      squares += (rows.slope[k] / (unknowns.isAngle(rows.freedom[k]) ? length : 1)) ** 2;
    return Math.sqrt(squares / 2) || 1;
  });
}

/** One number for each constraint: that of its row, or the length of its rows' vector. */
function gather({ rows }: Newton, { system, elements }: Problem, values: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(system.count);
  elements.forEach(({ constraint }, e) => {
    if (constraint < 0) return;
    const [first, end] = [rows.firstRow[e], rows.firstRow[e + 1]];
    let squares = 0;
    for (let r = first; r < end; r++) squares += values[r] ** 2;
    gathered[constraint] = end - first === 1 ? values[first] : Math.sqrt(squares);
  });
  return gathered;
}
