/**
 * How near a scene's springs are to blowing up. A force is applied once per substep, from its start, so a mode
 * of stiffness k and damping c (per unit of mass) is stable only while
 *
 *   k h² + 2 c h  <  2 + 2 / (1 + drag h)
 *
 * Springs that share a mass add up, so the worst mode is found by power iteration over all of them.
 */
import { constraintElement, Rows } from "../constraints/rows";
import { dot, normalise } from "../math/dense";
import { SeededRandom } from "../math/random";
import { slowFramesOf } from "../model/clock";
import type { Solver } from "../solver/solver";
import { Unknowns } from "../solver/unknowns";
import { traitsOf } from "./structure";
import type { WorkLimits } from "./work";

export interface SpringLoad {
  /** The longest substep, which may be a slow frame's. */
  readonly h: number;
  /** k h² and 2 c h of the worst mode, and what their sum must stay under. */
  readonly stiffness: number;
  readonly damping: number;
  readonly limit: number;
  /** Each constraint's part in that mode. */
  readonly shares: Float64Array;
  /** The springs whose damping is negative. */
  readonly driven: readonly number[];
}

const MOST_ROUNDS = 300;

/** Null without springs, and in a still solve, which never applies them. */
export function springLoad({ system, model, schedule }: Solver, limits: WorkLimits): SpringLoad | null {
  const springs = [...schedule.springs];
  if (!model.world || springs.length === 0) return null;
  const longest = slowFramesOf(model.events).reduce((most, { dt }) => Math.max(most, dt), model.world.dt);
  const h = longest / model.solver.substeps;
  const rows = new Rows().read(springs.map((c) => constraintElement(system, c)));
  const dampings = springs.map((c) => traitsOf(system, c).damping ?? 0);
  const unknowns = new Unknowns(system, () => true);
  const ease = new Float64Array(system.velocity.length);
  unknowns.freedom.forEach((i, u) => (ease[i] = 1 / Math.sqrt(unknowns.inertia[u])));

  const random = new SeededRandom(1);
  const shares = new Float64Array(system.count);
  let mode = ease.map((w) => (w > 0 ? random.next() - 0.5 : 0));
  let [stiffness, damping] = [0, 0];
  const rounds = Math.min(MOST_ROUNDS, Math.ceil(limits.run / (20 * springs.length)));
  for (let round = 0; round < rounds && dot(mode, mode) > 0; round++) {
    normalise(mode);
    const motion = mode.map((part, i) => part * ease[i]);
    const forces = new Float64Array(mode.length);
    [stiffness, damping] = [0, 0];
    springs.forEach((c, e) => {
      shares[c] = 0;
      for (let r = rows.firstRow[e]; r < rows.firstRow[e + 1]; r++) {
        const [k, d] = [(h * h) / rows.compliance[r], 2 * h * Math.max(0, dampings[e])];
        const stretch = rows.along(r, motion);
        rows.spread(r, (k + d) * stretch, forces);
        stiffness += k * stretch * stretch;
        damping += d * stretch * stretch;
        shares[c] += (k + d) * stretch * stretch;
      }
    });
    mode = forces.map((part, i) => part * ease[i]);
  }
  const limit = 2 + 2 / (1 + model.world.drag * h);
  return { h, stiffness, damping, limit, shares, driven: springs.filter((_, e) => dampings[e] < 0) };
}

/** By what factor the substep must shrink for the worst mode to come down to this load. */
export function shorteningFor({ stiffness, damping }: SpringLoad, load: number): number {
  return (damping + Math.sqrt(damping * damping + 4 * load * stiffness)) / (2 * load);
}
