// Remedies that spend the solver's work differently, or spend more of it.
import { formatCount, formatNumber } from "../../math/format";
import { LIMITS } from "../../model/limits";
import type { Model } from "../../model/model";
import { convergenceOf } from "../convergence";
import type { Facts } from "../facts";
import { shorteningFor } from "../spring-load";
import { traitsOf } from "../structure";
import { passesText } from "../words";
import { constraintChanges, solverChanges } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

const MORE_PASSES = 4;
/** The most that a remedy may multiply the work by to get within the limits. */
const MOST_COST = 8;

export function stepping(substeps: number, passes: number, detail: string): Remedy {
  const changes = solverChanges({ passes, substeps });
  if (substeps === 1)
    return { ...passing(passes, "One step a frame."), title: `${passesText(passes)} a frame`, changes };
  const title = `${formatCount(substeps, "substep")} of ${passesText(passes)}`;
  const code = `const h = dt / ${substeps};
for (let step = 0; step < ${substeps}; step++) {
  integrate(h); // damping per step: perFrame ** (1 / ${substeps})
  ${passLoop(passes)}
  updateVelocities(h); // Verlet needs none
}`;
  return { title, detail, code, changes };
}

export function passing(passes: number, detail: string): Remedy {
  return { title: passesText(passes), detail, code: passLoop(passes), changes: solverChanges({ passes }) };
}

function passLoop(passes: number): string {
  return `${passes > 1 ? `for (let i = 0; i < ${passes}; i++) ` : ""}solveConstraints();`;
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
    ? [split(model, passes * substeps, "The same number of projections, spent on shorter steps.")]
    : [];
}

/** Aims at half the limit. */
export function moreSubsteps({ scene: { model }, lead, residual }: Facts): Alternatives[] {
  const aimed = residual && lead?.sort !== "loss" && Math.sqrt((2 * residual.excess) / model.solver.passes);
  return substepsAtCost(model, aimed ? Math.max(2, Math.ceil(aimed)) : MOST_COST);
}

export function mostSubsteps({ scene: { model } }: Facts): Alternatives[] {
  return substepsAtCost(model, MOST_COST);
}

function substepsAtCost(model: Model, cost: number): Alternatives[] {
  const total = Math.min(MOST_COST, cost) * model.solver.passes * model.solver.substeps;
  return model.world ? [split(model, total, "Shorter steps, and more projections in all.")] : [];
}

export function morePasses(facts: Facts): Alternatives[] {
  const { passes } = facts.scene.model.solver;
  const raised = (count: number, detail: string): Alternatives => firstOf("passes", passing(count, detail));
  const needed = passes + (convergenceOf(facts)?.morePasses ?? Infinity);
  const some = raised(MORE_PASSES * passes, `${MORE_PASSES} times as many passes, and nothing else changed.`);
  if (needed > LIMITS.passes) return [some];
  const enough = raised(
    needed,
    `${convergenceOf(facts)?.counted ? "Enough" : "By its rate, about enough"} to reach a residual of 1e-6.`,
  );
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
    const code = "force = stiffness * stretch + Math.abs(damping) * separatingSpeed;";
    return [
      firstOf("springs", { title: "Positive damping", detail: "It then takes energy out.", code, changes }),
    ];
  }
  if (!trouble || springs.stiffness + springs.damping < 1) return [];
  const safe = Math.max(substeps + 1, Math.ceil(substeps * shorteningFor(springs, springs.limit / 2)));
  const remedies = [safe, 2 * safe, 4 * safe].map((count) => ({
    ...stepping(
      count,
      scene.model.solver.passes,
      `A step of ${formatNumber((judged.system.h * substeps) / count, 3)} s, which the springs can bear.`,
    ),
    title: formatCount(count, "substep"),
    changes: solverChanges({ substeps: count }),
  }));
  return [firstOf("springs", ...remedies)];
}
