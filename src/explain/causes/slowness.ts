// Causes of an error that more passes would remove. Each is weighed by running the scene without it.
import { formatCount } from "../../math/format";
import { correctionsOf } from "../../solver/methods/registry";
import { derivesVelocities } from "../../solver/stage";
import { blowsUp } from "../assessment";
import { convergenceOf } from "../convergence";
import type { Facts } from "../facts";
import { linksOn, massSpread } from "../remedies/masses";
import { softConstraints } from "../remedies/softness";
import type { Trials } from "../remedies/try-remedies";
import { traitsOf } from "../structure";
import { isAllOrNothing, isPastLimit, isResidual } from "../symptoms";
import { figure, itemsOf, passesText, percent, sentences, uncapitalised } from "../words";
import { constraintNames, evidenceOf, weightOf, WEIGHTS, worstItems, type Finding } from "./finding";
import { isFromSlowFrame } from "./motion";

/** The most of the error that a cure may leave for its cause to be blamed. A peak moves with any change. */
const BLAMED = { masses: 0.75, stiffness: 0.8, order: { rest: 0.9, peak: 0.7, still: 0.5 } };

export function massRatio(facts: Facts, trials: Trials): Finding | null {
  const spread = massSpread(facts);
  const cure = evidenceOf(facts, trials, "masses");
  if (
    !spread ||
    !cure ||
    cure.leaves > BLAMED.masses ||
    !(facts.residual || facts.trouble || facts.fall || facts.topple)
  )
    return null;
  const { names, inverseMass } = facts.scene.model.nodes;
  const [heavy, light] = spread.pair;
  const ratio = inverseMass[light] / inverseMass[heavy];
  return {
    code: "mass-ratio",
    message: sentences(
      `${names.at(heavy)} is ${figure(ratio)} times as heavy as ${names.at(light)}.`,
      correctionsOf(facts.scene.model) &&
        `So the heavy one takes only ${percent(1 / (1 + ratio))} of each correction between them.`,
      `With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`,
    ),
    items: [...itemsOf("node", spread.pair), ...itemsOf("constraint", linksOn(facts, heavy))],
    weight: 1 - cure.leaves,
    leaves: cure.leaves,
  };
}

export function order(facts: Facts, trials: Trials): Finding | null {
  const { still, residual, trouble, scene } = facts;
  const own = scene.model.solver.order;
  const varies = own === "random" || own === "alternating";
  const jitter = varies ? facts.symptoms.find(({ sort }) => sort === "jitter") : undefined;
  const cure = evidenceOf(facts, trials, "order", jitter);
  if (
    !cure ||
    !(residual || trouble) ||
    cure.leaves > BLAMED.order[still ? "still" : (residual?.when ?? "rest")]
  )
    return null;
  const after = cure.trial.result.scene.model.solver;
  const better = `With the order "${String(after.order)}" ${cure.outcome}.`;
  return {
    code: "order",
    message:
      after.contactsFirst !== scene.model.solver.contactsFirst
        ? `Contacts and constraints disturb each other, and whichever are solved last in a pass are met best. With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`
        : varies
          ? `The order "${own}" leaves the error in a different place on each pass. ${better}`
          : `With so few passes it matters which constraint is solved last. ${better}`,
    items: worstItems(facts, 0.8),
    weight: (1 - cure.leaves) * (jitter ? 3 : 1),
    leaves: cure.leaves,
  };
}

export function orderBias(facts: Facts, trials: Trials): Finding | null {
  const symptom = facts.symptoms.find(({ sort }) => sort === "bias");
  if (!symptom || !isPastLimit(symptom)) return null;
  const cure = evidenceOf(facts, trials, "method", symptom);
  return {
    code: "order-bias",
    message: sentences(
      symptom !== facts.lead && symptom.sentence,
      `The constraint that is solved last is met best, and it is the same one in every pass${facts.bias?.drift ? ", so each step adds the same small push" : ""}.`,
      cure && cure.leaves < 0.5 && `With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`,
    ),
    items: symptom.items,
    weight: symptom === facts.lead ? WEIGHTS.decisive : weightOf(facts, symptom),
  };
}

export function lowStiffness(facts: Facts, trials: Trials): Finding | null {
  const { judged, lead, fall, verdict } = facts;
  const stiffnessOf = (c: number): number => traitsOf(judged.system, c).stiffness ?? 1;
  const soft = softConstraints(facts).sort((a, b) => stiffnessOf(a) - stiffnessOf(b));
  const cure = evidenceOf(facts, trials, "stiffness", fall || lead?.sort === "collapse" ? lead : undefined);
  if (soft.length === 0 || !cure || cure.leaves > BLAMED.stiffness || verdict === "impossible") return null;
  const least = stiffnessOf(soft[0]);
  const effect =
    least === 0
      ? "so it holds nothing"
      : `so each pass corrects only ${percent(least)} of the error. Unlike a real material, it gets stiffer with more passes`;
  return {
    code: "low-stiffness",
    message: `The stiffness of ${constraintNames(facts, soft)} is ${soft.some((c) => stiffnessOf(c) > least) ? "as low as " : ""}${figure(least)}, ${effect}. At stiffness 1 ${cure.outcome}.`,
    items: itemsOf("constraint", soft),
    weight: 1 - cure.leaves,
    leaves: cure.leaves,
  };
}

/** Gets what the `others` leave unexplained. Whatever is past its limit thus has a cause. */
export function tooFewPasses(facts: Facts, trials: Trials, others: readonly Finding[]): Finding | null {
  const { judged, trouble, lead, residual, symptoms, verdict } = facts;
  if (facts.snap && "passes" in facts.snap && lead) {
    const message = `With ${passesText(judged.rules.passes)} (iterations) the links stretch, and then jerk back harder than the load alone would pull. With ${passesText(facts.snap.passes)} nothing breaks.`;
    return { code: "too-few-passes", message, items: lead.items, weight: 2 * WEIGHTS.leading };
  }
  const has = (code: string): boolean => others.some((other) => other.code === code);
  const unexplained = symptoms.find(
    (symptom) =>
      isResidual(symptom) &&
      isPastLimit(symptom) &&
      symptom.sort !== "limit" &&
      !(has("motion") && (symptom.label === "peak strain" || isFromSlowFrame(facts, trials, symptom))),
  );
  const leaves = others.reduce((least, other) => Math.min(least, other.leaves ?? 1), 1);
  const jitters = trouble === "jitters" && !has("order");
  const isMoot =
    blowsUp(facts) ||
    verdict === "impossible" ||
    others.some(({ weight }) => weight >= WEIGHTS.decisive / 2 && trouble);
  const remains =
    jitters ||
    (lead?.sort === "topple" && leaves > 0) ||
    (unexplained !== undefined && unexplained.excess * leaves >= 1);
  if (!lead || (others.length > 0 && (isMoot || !remains))) return null;

  const { substeps, omega } = judged.model.solver;
  const each = !judged.model.world ? "" : substeps > 1 ? ` in each of ${substeps} substeps` : " a frame";
  const symptom =
    unexplained ?? (jitters ? symptoms.find(({ sort }) => sort === "jitter") : residual) ?? lead;
  const cure = evidenceOf(facts, trials, "passes", symptom);
  const more = convergenceOf(facts);
  return {
    code: "too-few-passes",
    message: sentences(
      symptom !== lead && symptom.sort !== "jitter" && symptom.sentence,
      `${judged.rules.method.advice?.slowness ?? "Solving one constraint disturbs its neighbours"}, and the solver stops after ${passesText(judged.rules.passes)} (iterations)${each}.`,
      jitters &&
        derivesVelocities(judged.stages) &&
        "The error that is left turns into speed, which shows as jitter.",
      omega < 1 && `An omega of ${figure(omega)} makes every correction fall short.`,
      more?.morePasses && more.counted
        ? `A residual of 1e-6 takes ${formatCount(more.morePasses, "more pass", "more passes")}.`
        : cure &&
            (cure.leaves === 0 || !isAllOrNothing(symptom)) &&
            `With ${cure.trial.remedy.title} ${cure.outcome}.`,
    ),
    items: symptom === residual ? worstItems(facts, 0.9) : symptom.items,
    weight: leaves,
  };
}
