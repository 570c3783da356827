import { largest } from "../math/dense";
import { Solver } from "../solver/solver";
import { beyondNoise, solverShare, standingAt, type Assessment } from "./assessment";
import { exactPose, type Exact } from "./exact/exact-pose";
import type { Failure, Verdict } from "./exact/solve";
import type { Sag } from "./explanation";
import { convergenceRate, type Rate } from "./rate/rate";
import { springLoad, type SpringLoad } from "./spring-load";
import { traitsOf } from "./structure";
import type { Meter, WorkLimits } from "./work";

/** What is found out about the scene itself, beyond what its remedies are measured by. */
export interface Facts extends Assessment {
  /** How it hangs, or if it does not hang, the nearest pose at which its constraints hold. */
  readonly solution: Exact | null;
  /** Why there is no solution, or no split of the sag. */
  readonly failure: Failure | null;
  readonly verdict: Verdict;
  /** How it hangs with every link rigid. */
  readonly rigid: Exact | null;
  readonly sag: Sag | null;
  readonly rate: Rate | null;
  readonly springs: SpringLoad | null;
}

export function gatherFacts(base: Assessment, limits: WorkLimits, meter: Meter): Facts {
  const { judged, hanging, depth, rest } = base;
  const { system, model } = judged;
  const found = base.exact ?? nearestSolution(base, limits, meter.part(0, 0.6, "Solving exactly"));
  const solution = typeof found === "string" ? null : found;
  const verdict = solution?.verdict ?? "holds";

  const stretches = hanging.constraints.some((c) => (traitsOf(system, c).compliance ?? 0) > 0);
  const stiffened =
    depth && stretches
      ? exactPose(
          { from: judged, hanging, supports: rest?.supports, rigid: true },
          limits,
          meter.part(0, 0.6, "Solving with rigid links"),
        )
      : base.exact;
  const rigid = typeof stiffened === "string" ? null : stiffened;

  let sag: Sag | null = null;
  if (depth && rigid) {
    const geometry = beyondNoise(hanging.depths(rigid.pose)[depth.node], model);
    const elastic = beyondNoise(depth.exact - geometry, model);
    const solver = solverShare(base);
    const particle = model.nodes.names.at(depth.node);
    sag = {
      particle,
      total: geometry + elastic + solver,
      geometry,
      elastic,
      solver,
      settled: rest?.ending === "settled",
    };
  }

  meter.part(0.6, 1, "Finding the rate");
  const rate = verdict === "holds" ? rateOf(base, solution, limits) : { value: 1, exact: true };
  const failure = [found, stiffened].find((result) => typeof result === "string") ?? null;
  return { ...base, solution, failure, verdict, rigid, sag, rate, springs: springLoad(judged, limits) };
}

function nearestSolution(
  { judged, still, residuals, trouble }: Assessment,
  limits: WorkLimits,
  meter: Meter,
): Exact | Failure | null {
  const holdsAlready = still
    ? still.ending === "converged"
    : !trouble && largest(residuals) < 1e-6 * judged.model.size;
  if (holdsAlready) return null;
  // Whether a line is taut shows best from where it starts: the passes have all but straightened it.
  return exactPose({ from: still ? new Solver(judged.model) : judged }, limits, meter);
}

function rateOf(
  { judged, still, rest }: Assessment,
  solution: Exact | null,
  limits: WorkLimits,
): Rate | null {
  // Where a joint gapes, equations that repeat each other seem to differ a little, which fakes a slow mode.
  const onlyLinks = judged.schedule.positional.every((c) => traitsOf(judged.system, c).length !== undefined);
  if (rest && (onlyLinks || !solution)) return convergenceRate(judged, (c) => rest.forces[c] > 0, limits);
  const converged = still?.ending === "converged";
  const at = standingAt(judged, converged ? still.solver : judged);
  if (solution) at.system.pose.set(solution.pose);
  const { multipliers, multiplierStart } = at.system;
  return convergenceRate(
    at,
    (c) => (solution ? solution.forces[c] : multipliers[multiplierStart[c]]) > 0,
    limits,
  );
}
