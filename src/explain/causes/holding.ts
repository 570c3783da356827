// Causes that lie in what holds a scene up, together and apart.
import { ConstraintState, endsOf } from "../../constraints/system";
import { GROUND } from "../../solver/contacts/contact-point";
import type { Fall } from "../assessment";
import { findCrowding } from "../crowding";
import type { Facts } from "../facts";
import { shareLeft } from "../remedies/objection";
import type { Trials } from "../remedies/try-remedies";
import { canHold } from "../structure";
import { isPastLimit } from "../symptoms";
import { agreeing, figure, itemsOf, listed, percent, sentences, strainText, uncapitalised } from "../words";
import { constraintNames, evidenceOf, weightOf, WEIGHTS, type Finding } from "./finding";

export function unheld(facts: Facts, trials: Trials): Finding | null {
  const { fall, symptoms } = facts;
  const symptom = symptoms.find(({ sort }) => sort === "fall");
  if (!fall || !symptom) return null;
  const isWelded = trials.cures.some(({ remedy }) =>
    remedy.changes.some(({ path }) => path.at(-1) === "weld"),
  );
  const names = listed(facts.scene.model.nodes.names, fall.nodes);
  const them = agreeing(fall.nodes, "it", "them");
  return {
    code: "unheld",
    message: isWelded
      ? `The mesh has a seam: ${names} ${agreeing(fall.nodes, "is", "are")} a piece of ${agreeing(fall.nodes, "its", "their")} own, with no link to the pinned one. Welded, nothing falls.`
      : (storyOf(facts, fall, names) ??
        `Nothing holds ${names}: no constraint ties ${them} to a pin, and no ground is in the way.`),
    items: symptom.items,
    weight: weightOf(facts, symptom),
  };
}

/** What held it once, or should have. */
function storyOf({ judged: { system, life, model }, run }: Facts, fall: Fall, names: string): string | null {
  const { nodes, way, crossing } = fall;
  const nameOf = (node: number): string => model.nodes.names.at(node);
  if (way === "slides")
    return `Nothing stops ${names}: no limit or friction holds against gravity in that direction.`;
  if (crossing) {
    const [a, b] = crossing.nodes.map(nameOf);
    const obstacle = nameOf(crossing.obstacle);
    if (Math.max(crossing.obstacle, ...crossing.nodes) >= system.particleCount)
      return `${a} goes through ${obstacle}, as bodies do not collide with anything but the ground. "collisions" is for particles with a radius.`;
    if (b)
      return `${obstacle} slips between ${a} and ${b}. Only particles with a radius collide, and the link between two touches nothing.`;
    return model.nodes.radius[crossing.nodes[0]] > 0
      ? `${a} goes through ${obstacle}: it is fast or heavy enough to be past the centre before a contact can stop it.`
      : `${a} goes through ${obstacle}, as a particle with no radius collides with nothing.`;
  }
  const part = new Set(nodes);
  const leadsOut = (c: number): boolean =>
    endsOf(system, c).some((node) => part.has(node)) && endsOf(system, c).some((node) => !part.has(node));
  const lost = [...life.keys()].find(leadsOut);
  if (lost !== undefined) {
    const frame = run?.broken.find(({ constraint }) => constraint === lost)?.frame;
    const fate =
      life[lost] === ConstraintState.broken
        ? `breaks in frame ${frame}, under more than its "breakForce" of ${figure(model.constraints.breakForce[lost])}`
        : !canHold(system, lost)
          ? "has a stiffness of 0"
          : model.constraints.enabled[lost]
            ? "is removed by an event"
            : "is not enabled";
    return `${model.constraints.names.at(lost)} ${fate}, and nothing else holds ${names} or is in the way.`;
  }
  const { lastFrame, lastOther } = run?.touches ?? { lastFrame: [], lastOther: [] };
  const lay = nodes.filter(
    (node) => lastFrame[node] > 0 && lastOther[node] !== GROUND && !part.has(lastOther[node]),
  );
  if (lay.length === 0) return null;
  const last = lay.reduce((latest, node) => (lastFrame[node] > lastFrame[latest] ? node : latest));
  return `${names} ${agreeing(nodes, "slips", "slip")} off ${nameOf(lastOther[last])} in frame ${lastFrame[last]}. Spheres have no friction against each other, and no ground is in the way.`;
}

export function contactConflict(facts: Facts, trials: Trials): Finding | null {
  const { lead, scene, run } = facts;
  const crowding = lead && findCrowding(facts);
  const cure = evidenceOf(facts, trials, "radii");
  if (!crowding && !trials.cures.some(({ family }) => family === "radii")) return null;
  const { names, count } = scene.model.nodes;
  const [pair = 0] = run?.touches.pairs ?? [];
  const nodes = crowding?.pair ?? [Math.floor(pair / count), pair % count];
  const [a, b] = nodes.map((node) => names.at(node));
  return {
    code: "contact-conflict",
    message: sentences(
      crowding
        ? `${a} and ${b} need ${figure(crowding.need)} between their centres, and the links between them reach only ${figure(crowding.reach)}.`
        : `Spheres such as ${a} and ${b} need more room than the links and pins around them allow.`,
      "The contacts push and the links pull, and no number of passes settles that.",
      cure && `With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`,
    ),
    items: itemsOf("node", crowding?.nodes ?? nodes),
    weight: WEIGHTS.decisive / 2,
    leaves: 0,
  };
}

export function floppy(facts: Facts, trials: Trials): Finding | null {
  const { symptoms, atRest, beam } = facts;
  const strain = strainText(atRest?.shareOf("strain") ?? 0);
  const symptom = symptoms.find(({ sort }) => sort === "collapse");
  const isCrushed = (atRest?.shareOf("strain") ?? 0) > 0.2;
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
        `Its links keep their lengths, with a strain of ${strain}, but nothing resists shear or folding.`,
        braced && `With diagonals it keeps ${percent(Math.min(1, braced.result.collapse?.kept ?? 1))}.`,
      ),
      items: symptom.items,
      weight: weightOf(facts, symptom),
    };
  }
  if (!beam) return null;
  return {
    code: "floppy",
    message: `${constraintNames(facts, beam.links)} lie in one straight line, where a small bend changes no length. So links that skip a particle do not stiffen it. Give it depth: a second row of particles, with diagonals.`,
    items: itemsOf("constraint", beam.links),
    weight: WEIGHTS.leading,
    leaves: 0,
  };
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
      "A limit is one more constraint, and gives under a load when the passes (solver iterations) end before it is solved.",
      cure && cure.leaves < 0.9 && `With ${cure.trial.remedy.title} ${cure.outcome}.`,
    ),
    items: symptom.items,
    weight: isLead ? WEIGHTS.leading : WEIGHTS.aside,
    leaves: isLead ? 0 : undefined,
  };
}
