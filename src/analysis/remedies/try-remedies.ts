import { formatNumber } from "../../math/format";
import type { Model } from "../../scene/model";
import { createSolver } from "../../solver/create-solver";
import { assess, solverShare, type Assessment } from "../assessment";
import type { Explanation, Fix } from "../explanation";
import type { Facts } from "../facts";
import { blowsUp, describeTrouble } from "../trouble";
import { foreseenWork, type Meter, type WorkLimits } from "../work";
import { changedScene } from "./changes";
import { morePasses, moreSubsteps, springSteps, substepsForPasses } from "./effort";
import { evenerMasses } from "./masses";
import { overRelaxation } from "./over-relaxation";
import type { Alternatives, Family, Proposer, Remedy } from "./remedy";
import { calm, gaussSeidel, noMistakes, orders } from "./settings";
import { stiffening } from "./softness";
import { tethers } from "./tethers";

/** For what is wrong with the scene, whatever its error. */
const REPAIRS: readonly Proposer[] = [noMistakes, springSteps, calm, stiffening];
/** For an error that is too large. The likeliest come first, in case the work runs out. */
const IMPROVEMENTS: readonly Proposer[] = [
  evenerMasses,
  substepsForPasses,
  tethers,
  overRelaxation,
  gaussSeidel,
  moreSubsteps,
  orders,
  morePasses,
];
/** These are offered for being right, even where they leave more error. */
const ON_PRINCIPLE: readonly Family[] = ["mistakes", "springs", "compliance"];
/** A remedy must leave no more than this share of the error. */
const HELPS = 0.95;

/** A remedy that was run, stayed stable, and helped. */
export interface Cure {
  readonly family: Family;
  readonly remedy: Remedy;
  readonly result: Assessment;
}

export interface Trials {
  readonly cures: readonly Cure[];
  readonly rejected: Explanation["rejected"];
  /** The titles of those that the work did not stretch to. */
  readonly untried: readonly string[];
}

export function tryRemedies(facts: Facts, limits: WorkLimits, meter: Meter): Trials {
  const cures: Cure[] = [];
  const rejected: Explanation["rejected"][number][] = [];
  const untried: string[] = [];
  const seen = new Set([facts.scene.text]);
  let left = limits.trials;
  const tryAll = ({ family, remedies, choose }: Alternatives, part: Meter): Cure | null => {
    let best: Cure | null = null;
    for (const [place, remedy] of remedies.entries()) {
      const { title } = remedy;
      const scene = changedScene(facts.scene, remedy.changes);
      if (!scene || seen.size === seen.add(scene.text).size) continue;
      const foreseen = foreseenWork(facts.scene.model, facts.work, scene.model);
      if (foreseen > left) {
        untried.push(title);
        continue;
      }
      const result = assess(scene, {
        limits: { ...limits, run: Math.max(limits.run, foreseen) },
        meter: part.part(place / remedies.length, (place + 1) / remedies.length, `Trying: ${title}`),
        isTrial: true,
        sameStatics: remedy.changesStatics ? undefined : facts,
      });
      left -= result.work;
      const reason = objection(facts, result, family);
      if (reason) rejected.push({ title, reason });
      else if (!best || result.error < best.result.error) best = { family, remedy, result };
      if (best && choose === "first") break;
    }
    return best;
  };
  const tryEach = (proposers: readonly Proposer[], part: Meter): void => {
    const proposals = proposers
      .flatMap((propose) => propose(facts, limits))
      .filter(({ remedies }) => remedies.length > 0);
    proposals.forEach((proposal, place) => {
      const cure = tryAll(proposal, part.part(place / proposals.length, (place + 1) / proposals.length));
      if (cure) cures.push(cure);
    });
  };
  tryEach(REPAIRS, meter.part(0, 0.1));
  if (callsForMore(facts, cures)) tryEach(IMPROVEMENTS, meter.part(0.1, 1));
  return { cures, rejected, untried };
}

/** Tuning is no use while the solver has a bug or overshoots, or where no pose satisfies the scene. */
function callsForMore(facts: Facts, repairs: readonly Cure[]): boolean {
  const { judged, trouble, verdict, solution, error, tolerance } = facts;
  if (judged.schedule.positional.length === 0 || judged.model.solver.mistakes.length > 0) return false;
  if (trouble) return repairs.every(({ family }) => family === "stiffness" || family === "compliance");
  return error > tolerance && verdict !== "impossible" && !solution?.jammed.length;
}

/** Why a remedy is not offered, or null if it is. */
function objection(facts: Facts, result: Assessment, family: Family): string | null {
  const calmer =
    facts.trouble === "jitters" && result.trouble === "jitters" && jitterOf(result) < jitterOf(facts) / 2;
  if (result.trouble && !calmer) return describeTrouble(result);
  const { run, rest, still, scene } = result;
  const unfinished = still
    ? still.ending === "unfinished" && still.passes < scene.model.solver.passes
    : rest?.ending === "unfinished";
  if (unfinished || (run?.cutShort && run.frames < (facts.run?.frames ?? 0)))
    return "could not be run to its end within the bound on work";
  if (facts.depth && !result.depth && !ON_PRINCIPLE.includes(family)) return "could not be solved exactly";
  if (ON_PRINCIPLE.includes(family)) return null;
  if (result.depth && solverShare(result) < -Math.max(5 * result.tolerance, facts.trouble ? 0 : facts.error))
    return "comes to rest in the wrong shape";
  if (facts.trouble && !calmer) return null;
  if (rest?.ending === "jitters" && facts.rest?.ending === "settled") return "never comes to rest";
  if (run && facts.run && run.peak.stretch > 1.5 * facts.run.peak.stretch + facts.tolerance)
    return `stretches by ${formatNumber(run.peak.stretch, 3)} in frame ${run.peak.frame}, more than the scene does`;
  if (family === "calm" && (facts.rate?.value ?? 0) > 1) return null;
  const share = result.error / facts.error;
  return share <= HELPS ? null : `leaves ${formatNumber(100 * (share || 1), 3)}% of the error`;
}

function jitterOf({ rest }: Assessment): number {
  return rest?.jitter ?? Infinity;
}

function projectionsPerFrame(model: Model): number {
  const { rules, schedule } = createSolver(model);
  const perSubstep = rules.passes * schedule.positional.length || 1;
  return perSubstep * (model.world ? model.solver.substeps : 1);
}

/** Least error first. Of errors too small to tell apart, the cheapest first. */
export function rankFixes(facts: Facts, cures: readonly Cure[]): Fix[] {
  const ownCost = projectionsPerFrame(facts.scene.model);
  const negligible = 1e-4 * facts.tolerance;
  // The figure that is shown, unless it hides the error: what hangs lowest may lie on the ground.
  const isTelling = blowsUp(facts) || Math.abs(solverShare(facts)) >= facts.error / 2;
  const errorOf = (assessment: Assessment): number =>
    isTelling ? Math.abs(solverShare(assessment)) : assessment.error;
  const fixes = cures.map(({ remedy, result }) => ({
    rank: Math.max(negligible, errorOf(result)),
    fix: {
      title: remedy.title,
      detail: remedy.detail,
      solver: solverShare(result),
      total: result.depth?.total ?? null,
      left: blowsUp(facts) || !(facts.error > negligible) ? null : errorOf(result) / errorOf(facts),
      cost: projectionsPerFrame(result.scene.model) / ownCost,
      pose: result.judged.system.pose.slice(),
      text: result.scene.text,
    },
  }));
  return fixes.sort((a, b) => a.rank - b.rank || a.fix.cost - b.fix.cost).map(({ fix }) => fix);
}
