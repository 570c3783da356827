import type { Model } from "../../model/model";
import { Solver } from "../../solver/solver";
import { shareMisleads, solverShare, type Assessment } from "../assessment";
import type { Fix } from "../explanation";
import type { Facts } from "../facts";
import { blowsUp } from "../trouble";
import type { Cure } from "./try-remedies";

function projectionsPerFrame(model: Model): number {
  const { rules, schedule } = new Solver(model);
  const perSubstep = rules.passes * schedule.positional.length || 1;
  return perSubstep * (model.world ? model.solver.substeps : 1);
}

/** Least error first. Of errors too small to tell apart, the cheapest first. */
export function rankFixes(facts: Facts, cures: readonly Cure[]): Fix[] {
  const ownCost = projectionsPerFrame(facts.scene.model);
  const negligible = 1e-4 * facts.tolerance;
  const errorOf = (assessment: Assessment): number =>
    shareMisleads(facts) ? assessment.error : Math.abs(solverShare(assessment));
  const fixes = cures.map(({ remedy, result }) => ({
    rank: Math.max(negligible, errorOf(result)),
    fix: {
      title: remedy.title,
      detail: remedy.detail,
      solver: solverShare(result),
      error: errorOf(result),
      total: result.depth?.total ?? null,
      left: blowsUp(facts) || !(facts.error > negligible) ? null : errorOf(result) / errorOf(facts),
      cost: projectionsPerFrame(result.scene.model) / ownCost,
      pose: result.judged.system.pose.slice(),
      text: result.scene.text,
    },
  }));
  return fixes.sort((a, b) => a.rank - b.rank || a.fix.cost - b.fix.cost).map(({ fix }) => fix);
}
