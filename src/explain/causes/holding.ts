// Causes that lie in what holds a scene together and apart.
import { endsOf } from "../../constraints/system";
import { measure } from "../../solver/measure";
import { findCrowding, selfOverlap } from "../crowding";
import type { Facts } from "../facts";
import { shareLeft } from "../remedies/objection";
import type { Trials } from "../remedies/try-remedies";
import { traitsOf } from "../structure";
import { isPastLimit } from "../symptoms";
import {
  figure,
  itemsOf,
  itemsOfSides,
  percent,
  sentences,
  sideText,
  strainText,
  uncapitalised,
} from "../words";
import { constraintNames, evidenceOf, weightOf, WEIGHTS, type Finding } from "./finding";

/** A link that is this far off its length has given way. */
const CRUSHED = 0.2;

export function contactConflict(facts: Facts, trials: Trials): Finding | null {
  const { lead, scene, run } = facts;
  const crowding = lead && findCrowding(facts);
  const cure = evidenceOf(facts, trials, "radii");
  if (!crowding && !trials.cures.some(({ family }) => family === "radii")) return null;
  const sides =
    crowding?.pair ?? selfOverlap(facts) ?? facts.atRest?.worst.overlap?.sides ?? run?.touches.sides[0] ?? [];
  const [a, b] = sides.map((side) => sideText(scene.model, side));
  return {
    code: "contact-conflict",
    message: sentences(
      crowding
        ? `${a} and ${b} need ${figure(crowding.need)} between their centres, and the links between them reach only ${figure(crowding.reach)}.`
        : `${a} and ${b} need more room than the constraints and pins around them allow.`,
      "The contacts push and the constraints pull, and no number of passes settles that.",
      cure && `With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`,
    ),
    items: crowding ? itemsOf("node", crowding.nodes) : itemsOfSides(scene.model, sides),
    weight: WEIGHTS.decisive / 2,
    leaves: 0,
  };
}

export function floppy(facts: Facts, trials: Trials): Finding | null {
  const { symptoms, atRest, beam } = facts;
  const strain = strainText(atRest?.shareOf("strain") ?? 0);
  const symptom = symptoms.find(({ sort }) => sort === "collapse");
  const isCrushed = (atRest?.shareOf("strain") ?? 0) > CRUSHED;
  if (
    symptom &&
    isPastLimit(symptom) &&
    !isCrushed &&
    evidenceOf(facts, trials, "stiffness", symptom)?.leaves !== 0
  ) {
    const braced = trials.stable.find(
      ({ family, result }) => family === "brace" && shareLeft(symptom, result) === 0,
    );
    return {
      code: "floppy",
      message: sentences(
        symptom !== facts.lead && symptom.sentence,
        describeFolding(facts, Boolean(braced), strain),
        braced &&
          `With ${braced.remedy.title.replace(/^Add |: .*/g, "")} it keeps ${percent(Math.min(1, braced.result.collapse?.kept ?? 1))}.`,
      ),
      items: symptom.items,
      weight: weightOf(facts, symptom),
    };
  }
  if (!beam) return null;
  const cure = evidenceOf(facts, trials, "brace");
  return {
    code: "floppy",
    message: sentences(
      `${constraintNames(facts, beam.links)} lie in one straight line, where a small bend changes no length. So links that skip a particle do not stiffen it. It needs angle constraints, or a second row of particles with diagonals.`,
      cure && cure.leaves < 0.9 && `With ${cure.trial.remedy.title.replace(/^Add /, "")} ${cure.outcome}.`,
    ),
    items: itemsOf("constraint", beam.links),
    weight: WEIGHTS.leading,
    leaves: 0,
  };
}

function describeFolding({ judged, hanging, collapse }: Facts, isBraceable: boolean, strain: string): string {
  const { system, model } = judged;
  const shape = new Set(collapse?.nodes);
  const give = (c: number): number =>
    Math.abs(measure(judged, c).error) / (traitsOf(system, c).length || Infinity);
  const gives = hanging.constraints.find((c) => shape.has(endsOf(system, c)[0]) && give(c) > CRUSHED);
  if (gives !== undefined)
    return `Its springs are too soft to keep its shape: at rest ${model.constraints.names.at(gives)} is off its length by ${percent(give(gives))}.`;
  return `Its links keep their lengths, with a strain of ${strain}, but ${isBraceable ? "nothing resists shear or folding" : "a folded shape has the same lengths, and it has folded"}.`;
}

export function limit(facts: Facts, trials: Trials): Finding | null {
  const past = facts.symptoms.filter((symptom) => symptom.sort === "limit" && isPastLimit(symptom));
  const symptom = past.find(({ when }) => when === "rest") ?? past[0];
  if (!symptom) return null;
  const isLead = past.some((one) => one === facts.lead);
  const cure = evidenceOf(facts, trials, "substeps", symptom) ?? evidenceOf(facts, trials, "passes", symptom);
  return {
    code: "limit",
    message: sentences(
      symptom !== facts.lead && symptom.sentence,
      "A limit is solved like any other constraint. Under a load it gives, as the passes (solver iterations) end before it is met.",
      cure && cure.leaves < 0.9 && `With ${cure.trial.remedy.title} ${cure.outcome}.`,
    ),
    items: symptom.items,
    weight: isLead ? WEIGHTS.leading : WEIGHTS.aside,
    leaves: isLead ? 0 : undefined,
  };
}
