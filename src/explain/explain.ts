import { strainOfRun } from "./assessment";
import { findCauses, isIntended } from "./causes/causes";
import { convergenceOf } from "./convergence";
import type { Explanation } from "./explanation";
import { gatherFacts } from "./facts";
import { describeFixes } from "./fixes";
import { rankedBy } from "./remedies/rank";
import { meetTarget } from "./remedies/target";
import { tryRemedies } from "./remedies/try-remedies";
import { profileOf } from "./span";
import type { Subject } from "./subject";
import { describeTarget, notesOn, summarise, verdictOf } from "./summary";
import { assess } from "./trials/assess";
import { Meter, WORK_LIMITS, type Progress, type WorkLimits } from "./work";

export interface ExplainOptions {
  readonly report?: (progress: Progress) => void;
  readonly limits?: WorkLimits;
  /** The strain to meet, at rest and at the peak. */
  readonly maxStrain?: number;
}

/** Says what goes wrong in a scene and why, by running it, solving it exactly and trying remedies. */
export function explain(
  scene: Subject,
  { report, limits = WORK_LIMITS, maxStrain }: ExplainOptions = {},
): Explanation {
  let found: Progress["found"];
  const whole = new Meter((progress) => report?.({ ...progress, found }));
  const meter = whole.part(0, maxStrain ? 0.5 : 1);
  const base = assess(scene, { limits, meter: meter.part(0, 0.2) });
  // Whatever is past its limit gets a cause, so the remedies cannot change that verdict.
  const facts = gatherFacts(base, limits, meter.part(0.2, 0.28), (known) => {
    found = { verdict: "trouble", summary: summarise(known, "trouble") };
  });
  const trials = tryRemedies(facts, limits, meter.part(0.28, 1));
  const causes = findCauses(facts, trials);
  const verdict = verdictOf(facts, causes);
  const aimed = maxStrain ? meetTarget(facts, trials.cures, maxStrain, limits, whole.part(0.5, 1)) : null;
  const fixes = describeFixes(facts, (aimed ?? trials).cures, maxStrain);

  const { solution, rest, run, still, judged, atRest } = facts;
  // A run that was cut short has a peak only as far as it went, which is worth telling only if it is too high.
  const hasPeak = !(run?.cutShort && verdict === "unknown");
  const { rest: restStrain, peak } = strainOfRun(facts);
  const worst = peak !== null && hasPeak ? (run?.misfits ?? atRest)?.worst.strain : undefined;
  const { label, value, unit } = rankedBy(facts);
  return {
    verdict,
    summary: summarise(facts, verdict),
    why: verdict === "trouble" ? causes.findIndex((cause) => !isIntended(cause)) : null,
    strain: {
      rest: restStrain,
      peak: hasPeak ? peak : null,
      frame: run && worst ? worst.frame : null,
      constraint: worst ? scene.model.constraints.names.at(worst.constraint) : null,
    },
    figure: { label, value: hasPeak ? value : null, unit },
    target: maxStrain ? describeTarget(facts, fixes, maxStrain) : null,
    sag: facts.sag,
    peak: run && hasPeak ? run.stretch : null,
    rate: facts.rate?.value ?? null,
    convergence: convergenceOf(facts),
    causes,
    fixes,
    rejected: trials.rejected,
    notes: notesOn(facts, verdict, [...trials.untried, ...(aimed?.untried ?? [])]),
    restPose: rest && atRest ? judged.system.pose.slice() : null,
    exactPose: (still?.ending === "converged" ? still.solver.system.pose.slice() : solution?.pose) ?? null,
    tension: (atRest && rest?.forces) ?? null,
    profile: solution && profileOf(facts, solution),
  };
}
