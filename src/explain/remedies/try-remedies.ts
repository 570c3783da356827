import { isUnfinished, type Assessment } from "../assessment";
import type { Explanation } from "../explanation";
import type { Facts } from "../facts";
import { assess } from "../trials/assess";
import { foreseenWork, type Meter, type WorkLimits } from "../work";
import { changedScene } from "./changes";
import { morePasses, moreSubsteps, springSteps, substepsForPasses } from "./effort";
import { evenerMasses } from "./masses";
import { objection } from "./objection";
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

/** Tuning is no use while the solver has a bug or overshoots, where no pose satisfies the scene, or where it has none to measure. */
function callsForMore(facts: Facts, repairs: readonly Cure[]): boolean {
  const { judged, trouble, verdict, solution, error, tolerance } = facts;
  if (judged.schedule.positional.length === 0 || judged.model.solver.mistakes.length > 0) return false;
  if (trouble === "falls" || isUnfinished(facts)) return false;
  if (trouble) return repairs.every(({ family }) => family === "stiffness" || family === "compliance");
  return error > tolerance && verdict !== "impossible" && !solution?.jammed.length;
}
