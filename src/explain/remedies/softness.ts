import { Rows } from "../../constraints/rows";
import { endsOf } from "../../constraints/system";
import type { Facts } from "../facts";
import { isAngle, isLink, isSoftBody, traitsOf } from "../structure";
import { constraintChanges, rounded } from "./changes";
import { firstOf, type Alternatives } from "./remedy";

/** Nobody writes a higher stiffness to get a link that gives. */
const MEANT_TO_GIVE = 0.8;

export const FULL_STEP = "const step = error / (wA + wB); // with no other factor";

/** The constraints whose stiffness is under 1. A soft body is meant to be soft, and counts only if it collapses. */
export function softConstraints({ judged, lead, collapse }: Facts): number[] {
  const { system } = judged;
  const collapsed = new Set(lead?.sort === "collapse" ? collapse?.nodes : []);
  const matters = (c: number): boolean => !isSoftBody(system, c) || collapsed.has(endsOf(system, c)[0]);
  return [...judged.schedule.positional].filter(
    (c) => (traitsOf(system, c).stiffness ?? 1) < 1 && matters(c),
  );
}

/** The share of an error that so many passes remove from a link on its own. */
function effectiveStiffness(stiffness: number, passes: number): number {
  return 1 - (1 - stiffness) ** passes;
}

export function stiffening(facts: Facts): Alternatives[] {
  const { scene, judged } = facts;
  const { system } = judged;
  const soft = softConstraints(facts);
  if (soft.length === 0 || !facts.lead) return [];
  const stiffnessOf = (c: number): number => traitsOf(system, c).stiffness ?? 1;
  const rigid = firstOf("stiffness", {
    title: "Stiffness 1",
    detail: "For links that are meant to be rigid.",
    code: FULL_STEP,
    changes: constraintChanges(scene, soft, () => ({ stiffness: 1 })),
    changesStatics: soft.some((c) => stiffnessOf(c) === 0),
  });

  // A compliant link removes W / (W + α) of its error in a substep: the α that matches is W (1 - k) / k.
  const complianceOf = (c: number): number => {
    const W = isAngle(system, c)
      ? new Rows().readOne(system, c).inverseMassOf(0, system)
      : endsOf(system, c).reduce((sum, node) => sum + system.inverseMass[node], 0);
    const k = Math.min(0.999, effectiveStiffness(stiffnessOf(c), scene.model.solver.passes));
    return rounded((system.h * system.h * W * (1 - k)) / k);
  };
  const links = soft.filter((c) => (isLink(system, c) || isAngle(system, c)) && stiffnessOf(c) > 0);
  if (links.length === 0) return [rigid];
  const compliant = firstOf("compliance", {
    title: "Compliance in place of stiffness",
    detail:
      "For links that are meant to give. They then act as springs, about as soft as before, whatever the number of passes.",
    code: `const alpha = ${complianceOf(links[0])} / (h * h); // lambda is 0 at the start of each step
const step = (error - alpha * lambda) / (wA + wB + alpha);
lambda += step;`,
    changes: constraintChanges(scene, links, (c) => ({ stiffness: undefined, compliance: complianceOf(c) })),
    changesStatics: true,
  });
  return links.some((c) => stiffnessOf(c) < MEANT_TO_GIVE) ? [rigid, compliant] : [rigid];
}
