import type { Scene } from "../compile/scene";
import { measureOf } from "./assessment";
import { findCauses } from "./causes/causes";
import { convergenceOf } from "./convergence";
import type { Explanation } from "./explanation";
import { gatherFacts } from "./facts";
import { rankFixes } from "./remedies/rank";
import { tryRemedies } from "./remedies/try-remedies";
import { profileOf } from "./span";
import { healthOf, notesOn, summarise } from "./summary";
import { assess } from "./trials/assess";
import { Meter, WORK_LIMITS, type Progress, type WorkLimits } from "./work";

/** Says why a scene sags, jitters or fails to converge, by running it, solving it exactly and trying remedies. */
export function explain(
  scene: Scene,
  report?: (progress: Progress) => void,
  limits: WorkLimits = WORK_LIMITS,
): Explanation {
  const meter = new Meter(report);
  const base = assess(scene, { limits, meter: meter.part(0, 0.2) });
  const facts = gatherFacts(base, limits, meter.part(0.2, 0.28));
  const trials = tryRemedies(facts, limits, meter.part(0.28, 1));
  const causes = findCauses(facts, trials);
  const { solution, rest, run, still, judged } = facts;
  return {
    summary: summarise(facts, causes),
    health: healthOf(facts, causes),
    measure: measureOf(
      facts,
      trials.cures.map(({ result }) => result),
    ),
    sag: facts.sag,
    peak: run?.peak ?? null,
    rate: facts.rate?.value ?? null,
    convergence: convergenceOf(facts),
    causes,
    fixes: rankFixes(facts, trials.cures),
    rejected: trials.rejected,
    notes: notesOn(facts, trials),
    restPose: rest ? judged.system.pose.slice() : null,
    exactPose: (still?.ending === "converged" ? still.solver.system.pose.slice() : solution?.pose) ?? null,
    tension: rest?.forces ?? null,
    profile: solution && profileOf(facts, solution),
  };
}
