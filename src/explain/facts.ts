import { KINDS } from "../constraints/registry";
import { endsOf } from "../constraints/system";
import { difference } from "../math/dense";
import { onlyProjects } from "../solver/methods/registry";
import { Solver } from "../solver/solver";
import {
  beyondNoise,
  solverShare,
  standingAt,
  type Assessment,
  type Depth,
  type Symptom,
} from "./assessment";
import { exactPose, type Exact } from "./exact/exact-pose";
import type { Failure, Verdict } from "./exact/solve";
import type { Sag } from "./explanation";
import { convergenceRate, type Rate } from "./rate/rate";
import { springLoad, type SpringLoad } from "./spring-load";
import { traitsOf } from "./structure";
import { isPastLimit, isResidual } from "./symptoms";
import { unusedIn } from "./trials/assess-moving";
import type { Meter, WorkLimits } from "./work";

/** A row of links that is straight and has no depth, so that it bends while they keep their lengths. */
export interface Beam {
  readonly links: readonly number[];
  /** What gets furthest from its height on the straight beam, and how far. */
  readonly tip: number;
  readonly droop: number;
}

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
  /** Only of plain projections. */
  readonly rate: Rate | null;
  readonly springs: SpringLoad | null;
  /** What the report opens with, if anything is past its limit; and the worst error that the passes leave, if that is. */
  readonly lead: Symptom | null;
  readonly residual: Symptom | null;
  readonly beam: Beam | null;
}

/** `onLead` hears of them before the rate, which no summary needs. */
export function gatherFacts(
  base: Assessment,
  limits: WorkLimits,
  meter: Meter,
  onLead?: (facts: Facts) => void,
): Facts {
  const { judged, hanging, depth, rest } = base;
  const { system, model } = judged;
  const found = base.exact ?? nearestSolution(base, limits, meter.part(0, 0.6, "Solving exactly"));
  const solution = typeof found === "string" ? null : found;
  const verdict = solution?.verdict ?? "holds";

  const stretches = hanging.constraints.some((c) => (traitsOf(system, c).compliance ?? 0) > 0);
  const stiffened =
    depth && stretches
      ? exactPose(
          { from: judged, hanging, supports: rest?.supports, rigid: true, unused: unusedIn(judged) },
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
      hangs: hangs(base, depth),
    };
  }

  const failure = [found, stiffened].find((result) => typeof result === "string") ?? null;
  const beam = beamOf(base, rigid);
  const past = base.symptoms.filter(isPastLimit);
  // Soft links that cannot hold are rubber bands, and are meant to stay stretched.
  const areBands =
    verdict === "impossible" && solution?.culprits.every((c) => (traitsOf(system, c).stiffness ?? 1) < 1);
  const [gravest = null] = past;
  // Some symptoms say more than the worst error does.
  const isTelling = ({ sort, when, excess, items }: Symptom): boolean => {
    if (sort === "bias") return Boolean(areBands || (base.bias?.drift && excess > past[0].excess));
    if (sort === "droop") return beam !== null;
    return sort === "limit" && when === "rest" && items[0].index === past[0].items[0]?.index;
  };
  const lead = (gravest && isResidual(gravest) && past.find(isTelling)) || gravest;
  const residual = lead && isResidual(lead) ? lead : (past.find(isResidual) ?? null);
  const springs = springLoad(judged, limits);
  const facts = {
    ...base,
    solution,
    failure,
    verdict,
    rigid,
    sag,
    rate: null,
    springs,
    lead,
    residual,
    beam,
  };
  if (lead) onLead?.(facts);
  meter.part(0.6, 1, "Finding the rate");
  if (!onlyProjects(model)) return facts;
  return { ...facts, rate: verdict === "holds" ? rateOf(base, solution, limits) : { value: 1, exact: true } };
}

/** A taut line between pins is all in tension. A beam is taut too, but some of its links push. */
function beamOf({ hanging, judged, depth, tolerance }: Assessment, rigid: Exact | null): Beam | null {
  if (!depth || rigid?.verdict !== "taut" || !rigid.culprits.some((c) => rigid.forces[c] < 0)) return null;
  const droops = difference(hanging.depths(judged.system.pose), hanging.depths(rigid.pose));
  const tip = hanging.lowest(droops);
  return droops[tip] > tolerance ? { links: rigid.culprits, tip, droop: droops[tip] } : null;
}

/** A body that a hinge, weld or slider keeps at the height where it starts is carried, as a door is. */
function hangs({ judged: { system, model }, hanging, tolerance }: Assessment, depth: Depth): boolean {
  const holdsRotation = (c: number): boolean =>
    KINDS[system.kind[c]].multipliers > 3 && endsOf(system, c).includes(depth.node);
  const sinks = Math.abs(depth.total - hanging.depths(model.nodes.pose)[depth.node]) > tolerance;
  return Math.abs(depth.total) > tolerance / 100 && (sinks || !hanging.constraints.some(holdsRotation));
}

function nearestSolution(
  { judged, still, trouble, atRest }: Assessment,
  limits: WorkLimits,
  meter: Meter,
): Exact | Failure | null {
  const holdsAlready = still ? still.ending === "converged" : !trouble && (atRest?.largestShare ?? 0) < 1e-6;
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
