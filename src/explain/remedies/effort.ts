// Remedies that spend the solver's work differently, or spend more of it.
import { formatCount, formatNumber } from "../../math/format";
import { LIMITS } from "../../model/limits";
import type { Model } from "../../model/model";
import { convergenceOf } from "../convergence";
import type { Facts } from "../facts";
import { shorteningFor } from "../spring-load";
import { traitsOf } from "../structure";
import { constraintChanges, solverChanges } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

const MORE_PASSES = 4;
/** The most that a remedy may multiply the work by to get within the tolerance. */
const MOST_COST = 8;

export function passesText(count: number): string {
  return formatCount(count, "pass", "passes");
}

function stepping(substeps: number, passes: number, detail: string): Remedy {
  const title = `${formatCount(substeps, "substep")} of ${passesText(passes)}`;
  return { title, detail, changes: solverChanges({ passes, substeps }) };
}

/** So many projections a frame as substeps of few passes, from bold to careful. */
function split({ solver }: Model, total: number, detail: string): Alternatives {
  const counts = [...new Set([1, 2, Math.floor(solver.passes / 2)])].filter(
    (passes) => passes >= 1 && Math.floor(total / passes) > solver.substeps,
  );
  return firstOf("substeps", ...counts.map((passes) => stepping(Math.floor(total / passes), passes, detail)));
}

/** The stretch at rest goes with h² / passes, so a pass does more good as a substep of its own. */
export function substepsForPasses({ scene: { model } }: Facts): Alternatives[] {
  const { passes, substeps } = model.solver;
  return model.world
    ? [split(model, passes * substeps, "The same projections, spent on shorter steps.")]
    : [];
}

/** Aims at half the tolerance. */
export function moreSubsteps({ scene: { model }, error, tolerance, trouble }: Facts): Alternatives[] {
  const { passes, substeps } = model.solver;
  const wanted = trouble ? 4 : Math.ceil(Math.sqrt(error / passes / (tolerance / 2)));
  const total = Math.min(MOST_COST, Math.max(2, wanted)) * passes * substeps;
  return model.world ? [split(model, total, "Shorter steps, and more projections in all.")] : [];
}

export function morePasses(facts: Facts): Alternatives[] {
  const { passes } = facts.scene.model.solver;
  const raised = (count: number, detail: string): Alternatives =>
    firstOf("passes", { title: passesText(count), detail, changes: solverChanges({ passes: count }) });
  const needed = passes + (convergenceOf(facts)?.morePasses ?? Infinity);
  const some = raised(MORE_PASSES * passes, `${MORE_PASSES} times as many passes, and nothing else changed.`);
  if (needed > LIMITS.passes) return [some];
  const enough = raised(needed, "Enough to reach a residual of 1e-6.");
  return needed > MORE_PASSES * passes ? [some, enough] : [enough];
}

export function springSteps({ scene, springs, trouble, judged }: Facts): Alternatives[] {
  if (!springs) return [];
  const { substeps } = scene.model.solver;
  if (springs.driven.length > 0) {
    const positive = (c: number): { damping: number } => ({
      damping: -(traitsOf(judged.system, c).damping ?? 0),
    });
    const changes = constraintChanges(scene, springs.driven, positive);
    return [firstOf("springs", { title: "Positive damping", detail: "It then takes energy out.", changes })];
  }
  if (!trouble || springs.stiffness + springs.damping < 1) return [];
  const safe = Math.max(substeps + 1, Math.ceil(substeps * shorteningFor(springs, springs.limit / 2)));
  const remedies = [safe, 2 * safe, 4 * safe].map((count) => ({
    title: formatCount(count, "substep"),
    detail: `A step of ${formatNumber((judged.system.h * substeps) / count, 3)} s, which the springs can bear.`,
    changes: solverChanges({ substeps: count }),
  }));
  return [firstOf("springs", ...remedies)];
}
