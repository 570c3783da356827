import { correctionsOf, onlyProjects } from "../../solver/methods/registry";
import type { Facts } from "../facts";
import { assess } from "../trials/assess";
import { passesText } from "../words";
import { Meter, type WorkLimits } from "../work";
import { changedScene, rounded, solverChanges } from "./changes";
import { passing } from "./effort";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

/** From bold to careful. */
const OMEGAS = [1.8, 1.5, 1.25];

export function overRelaxation(facts: Facts, limits: WorkLimits): Alternatives[] {
  const { scene, rate, trouble, judged } = facts;
  const { world, solver } = scene.model;
  if (trouble || !onlyProjects(scene.model) || judged.rules.method.projection?.corrections === "summed")
    return [];
  const plain = OMEGAS.filter((omega) => omega > solver.omega).map((omega) => ({
    title: `Over-relax: omega ${omega}`,
    detail: "Each correction is made larger. That converges faster, but blows up more easily.",
    code: relaxing(omega),
    changes: solverChanges({ omega }),
  }));
  const hasOptimum =
    !world && rate && rate.value < 1 && solver.omega === 1 && correctionsOf(judged.model) === "immediate";
  return [
    firstOf("omega", ...plain),
    firstOf("omega", ...(hasOptimum ? optimum(facts, rate.value, limits) : [])),
  ];
}

function relaxing(omega: number): string {
  return `const step = ${omega} * error / (wA + wB);`;
}

/**
 * Young's best omega, 2 / (1 + √(1 - rate)). Its first passes make the residual worse, so it comes with as
 * many as it needs. It is for still solves only: a moving scene turns the overshoot into speed.
 */
function optimum({ scene }: Facts, rate: number, limits: WorkLimits): Remedy[] {
  const omega = rounded(2 / (1 + Math.sqrt(1 - rate)), 5);
  const relaxed = omega > 1.01 && omega < 2 && changedScene(scene, solverChanges({ omega }));
  const passes = relaxed && assess(relaxed, { limits, meter: new Meter() }).still?.reachedTarget;
  if (!passes) return [];
  return [
    {
      title: `Omega ${omega} and ${passesText(passes)}`,
      detail:
        "The omega that converges fastest, and enough passes for a residual of 1e-6. In a moving scene it would be unstable.",
      code: `${relaxing(omega)}\n${passing(scene.model, passes, "").code}`,
      changes: solverChanges({ omega, passes }),
    },
  ];
}
