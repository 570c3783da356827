// Causes that lie in what holds a scene up, together and apart.
import { ConstraintState, endsOf } from "../../constraints/system";
import { distanceBetween } from "../../math/vec3";
import type { Model } from "../../model/model";
import { GROUND } from "../../model/contact-ids";
import { measure } from "../../solver/measure";
import type { Fall } from "../assessment";
import { findCrowding } from "../crowding";
import type { Facts } from "../facts";
import { shareLeft } from "../remedies/objection";
import type { Trials } from "../remedies/try-remedies";
import { canHold, traitsOf } from "../structure";
import { isPastLimit } from "../symptoms";
import type { Crossing } from "../trials/crossings";
import { agreeing, figure, itemsOf, listed, percent, sentences, strainText, uncapitalised } from "../words";
import { constraintNames, evidenceOf, weightOf, WEIGHTS, type Finding } from "./finding";

/** A link that is this far off its length has given way. */
const CRUSHED = 0.2;

export function unheld(facts: Facts, trials: Trials): Finding | null {
  const { fall, symptoms, snap, lead, scene } = facts;
  if (snap && "force" in snap && lead) {
    const { names, breakForce } = scene.model.constraints;
    const message = `It cannot carry its own weight: at rest ${names.at(snap.constraint)} would bear ${figure(snap.force)}, and its "breakForce" is ${figure(breakForce[snap.constraint])}.`;
    return { code: "unheld", message, items: lead.items, weight: WEIGHTS.leading };
  }
  const symptom = symptoms.find(({ sort }) => sort === "fall");
  if (!fall || !symptom) return null;
  // A heavy thing that presses through a light one is held well enough, but for their masses.
  if (fall.way === "lands" && evidenceOf(facts, trials, "masses", symptom)?.leaves === 0) return null;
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
  if (crossing) return describeCrossing(model, crossing);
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

function describeCrossing(
  { nodes: { names, radius, pose, particleCount }, world }: Model,
  { nodes, solid }: Crossing,
): string {
  const [a, b] = nodes.map((node) => names.at(node));
  const name = names.at(solid);
  if (Math.max(solid, ...nodes) >= particleCount)
    return `${a} and ${name} go through each other, as bodies do not collide with anything but the ground.`;
  if (!world?.collisions) return `${a} and ${name} go through each other, as "collisions" is off in "world".`;
  const gap = b ? distanceBetween(pose, nodes[0], nodes[1]) - radius[nodes[0]] - radius[nodes[1]] : 0;
  if (gap > radius[solid] || (b && radius[nodes[0]] === 0))
    return `${name} slips between ${a} and ${b}. Only particles with a radius collide, and the link between two touches nothing.`;
  if (radius[nodes[0]] === 0)
    return `${a} goes through ${name}, as a particle with no radius collides with nothing.`;
  return `Contacts are found once a step, and ${name} and ${a} are past each other before one can stop them: they meet too fast, or under too much weight.`;
}

export function contactConflict(facts: Facts, trials: Trials): Finding | null {
  const { lead, scene, run } = facts;
  const crowding = lead && findCrowding(facts);
  const cure = evidenceOf(facts, trials, "radii");
  if (!crowding && !trials.cures.some(({ family }) => family === "radii")) return null;
  const { names } = scene.model.nodes;
  const nodes = crowding?.pair ?? run?.touches.pairs[0] ?? [];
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

function describeFolding({ judged, hanging, collapse }: Facts, isBraceable: boolean, strain: string): string {
  const { system, model } = judged;
  const shape = new Set(collapse?.nodes);
  const give = (c: number): number =>
    Math.abs(measure(judged, c).error) / (traitsOf(system, c).length || Infinity);
  const gives = hanging.constraints.find((c) => shape.has(endsOf(system, c)[0]) && give(c) > CRUSHED);
  if (gives !== undefined)
    return `Its springs are too soft to keep its shape: at rest ${model.constraints.names.at(gives)} is off its length by ${percent(give(gives))}.`;
  return `Its links keep their lengths, with a strain of ${strain}, but ${isBraceable ? "nothing resists shear or folding" : "they allow a folded shape too, and it has ended in that"}.`;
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
