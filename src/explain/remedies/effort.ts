// Remedies that spend the solver's work differently, or spend more of it.
import { peekKey } from "../../compile/overrides";
import { formatCount, formatNumber } from "../../math/format";
import { slowFramesOf } from "../../model/clock";
import { LIMITS } from "../../model/limits";
import type { Model } from "../../model/model";
import { repeating } from "../../solver/method";
import { methodOf, onlyProjects, settingsOf } from "../../solver/methods/registry";
import { convergenceOf } from "../convergence";
import type { Facts } from "../facts";
import { shorteningFor } from "../spring-load";
import { traitsOf } from "../structure";
import { passesText } from "../words";
import { constraintChanges, draftOf, solverChanges } from "./changes";
import { projectionsIn } from "./rank";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

const MORE_PASSES = 4;
/** The most that a remedy may multiply the work by to get within the limits. */
const MOST_COST = 8;
const SHORTER = "Shorter steps, and more projections in all.";

/** Its substep in a game loop. */
export function loopOf(model: Model): string {
  const { substeps, passes } = model.solver;
  const repeated = passLoop(model, passes);
  if (!model.world) return repeated;
  const [first, ...rest] = methodOf(model).advice?.substep?.(repeated, settingsOf(model)) ?? [
    "integrate(h);",
    repeated,
    "updateVelocities(h); // Verlet needs none",
  ];
  if (substeps === 1) return [first, ...rest].join("\n");
  return `const h = dt / ${substeps};
for (let step = 0; step < ${substeps}; step++) {
  ${[`${first} // a damping factor d per frame becomes d ** (1 / ${substeps})`, ...rest].join("\n  ")}
}`;
}

export function stepping(model: Model, substeps: number, passes: number, detail: string): Remedy {
  const { solver, world } = model;
  const own = methodOf(model).advice?.keysAt?.((world?.dt ?? 0) / substeps, settingsOf(model), model) ?? {};
  const changes = solverChanges({ passes, substeps, ...own });
  if (substeps === 1)
    return {
      ...passing(model, passes, "One step a frame."),
      title: `${passesText(passes)} a frame`,
      changes,
    };
  const following = Object.entries(own).map(([key, value]) => `, ${key} ${value}`);
  const title = `${formatCount(substeps, "substep")} of ${passesText(passes)}${following.join("")}`;
  const settings = { ...solver.settings, ...own };
  return {
    title,
    detail,
    code: loopOf({ ...model, solver: { ...solver, substeps, passes, settings } }),
    changes,
  };
}

export function passing(model: Model, passes: number, detail: string): Remedy {
  return {
    title: passesText(passes),
    detail,
    code: passLoop(model, passes),
    changes: solverChanges({ passes }),
  };
}

function passLoop(model: Model, passes: number): string {
  return repeating(passes, methodOf(model).advice?.pass ?? "solveConstraints();");
}

/** So many times the scene's projections as substeps of few passes, from bold to careful. */
function split(facts: Facts, cost: number, detail: string): Alternatives[] {
  const { model } = facts.scene;
  const { passes, substeps } = model.solver;
  const { perPass, perSubstep } = projectionsIn(facts, facts.judged);
  const besides = perPass && perSubstep / perPass - passes;
  const substepsOf = (each: number): number =>
    Math.floor((cost * substeps * (passes + besides)) / (each + besides) + 1e-9);
  const counts = [...new Set([1, 2, Math.floor(passes / 2)])].filter(
    (each) => each >= 1 && substepsOf(each) > substeps,
  );
  const remedies = counts.map((each) => stepping(model, substepsOf(each), each, detail));
  return model.world ? [firstOf("substeps", ...remedies)] : [];
}

/** The stretch at rest goes with h² / passes, so a pass does more good as a substep of its own. */
export function substepsForPasses(facts: Facts): Alternatives[] {
  const same = onlyProjects(facts.scene.model) ? "The same number of" : "No more";
  return split(facts, 1, `${same} projections, spent on shorter steps.`);
}

/** Aims at half the limit. */
export function moreSubsteps(facts: Facts): Alternatives[] {
  const { scene, lead, residual } = facts;
  const aimed =
    residual && lead?.sort !== "loss" && Math.sqrt((2 * residual.excess) / scene.model.solver.passes);
  return substepsAtCost(facts, aimed ? Math.max(2, Math.ceil(aimed)) : MOST_COST);
}

export function mostSubsteps(facts: Facts): Alternatives[] {
  return substepsAtCost(facts, MOST_COST);
}

/** The substeps that showed a stack to be sound. */
export function standing({ scene, topple }: Facts): Alternatives[] {
  return topple?.substeps ? [firstOf("substeps", stepping(scene.model, topple.substeps, 1, SHORTER))] : [];
}

function substepsAtCost(facts: Facts, cost: number): Alternatives[] {
  return split(facts, Math.min(MOST_COST, cost), SHORTER);
}

/** A game that takes fixed steps has no slow frames. It takes more steps in them. */
export function fixedSteps({ scene, lead }: Facts): Alternatives[] {
  const { world, events } = scene.model;
  const slow = slowFramesOf(events).filter(({ dt }) => world && dt > world.dt);
  if (!lead || !world || slow.length === 0) return [];
  const written = draftOf(scene).keys.events ?? [];
  const places = [...written.keys()].filter((place) => Number(peekKey(written[place], "dt")) > world.dt);
  const steps = Math.ceil(Math.max(...slow.map(({ dt }) => dt)) / world.dt - 1e-9);
  return [
    firstOf("steps", {
      title: "Fixed steps",
      detail: `A slow frame then takes up to ${steps} usual steps in place of one long one. The edit imitates this by removing the event.`,
      code: `// dt never changes. Cap the time owed, or a slow machine never catches up.
for (owed += Math.min(elapsed, ${steps} * dt); owed >= dt; owed -= dt) step(dt);`,
      changes: (places.length < written.length ? places.map((place) => ["events", place]) : [["events"]]).map(
        (path) => ({ path, set: undefined }),
      ),
    }),
  ];
}

export function morePasses(facts: Facts): Alternatives[] {
  const { model } = facts.scene;
  const { passes } = model.solver;
  const raised = (count: number, detail: string): Alternatives =>
    firstOf("passes", passing(model, count, detail));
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
      scene.model,
      count,
      scene.model.solver.passes,
      `A step of ${formatNumber((springs.h * substeps) / count, 3)} s, at which the springs are stable.`,
    ),
    title: formatCount(count, "substep"),
    changes: solverChanges({ substeps: count }),
  }));
  return [firstOf("springs", ...remedies)];
}
