// Why something falls, slides away or goes through another.
import { ConstraintState, endsOf } from "../../constraints/system";
import { distanceBetween } from "../../math/vec3";
import { frameLength } from "../../model/clock";
import { nodesOfSide } from "../../solver/contacts/contacts";
import type { Solver } from "../../solver/solver";
import type { Fall } from "../assessment";
import { thicknessOf } from "../colliding";
import { maxForceOf, motorsOf } from "../drives";
import type { Facts } from "../facts";
import type { Trials } from "../remedies/try-remedies";
import { canHold, isAngle, keepsTogether } from "../structure";
import { tunnels, type Crossing } from "../trials/crossings";
import { speedKept, STALLED } from "../trials/stalls";
import { agreeing, describeSlowFrame, figure, listed, sentences, sideText, uncapitalised } from "../words";
import { evidenceOf, weightOf, WEIGHTS, type Finding } from "./finding";

export function unheld(facts: Facts, trials: Trials): Finding | null {
  const { fall, symptoms, snap, lead, scene } = facts;
  if (snap && "force" in snap && lead) {
    const { names, breakForce } = scene.model.constraints;
    const message = `It cannot carry its own weight: at rest ${names.at(snap.constraint)} would bear ${figure(snap.force)}, and its "breakForce" is ${figure(breakForce[snap.constraint])}.`;
    return { code: "unheld", message, items: lead.items, weight: WEIGHTS.leading };
  }
  const symptom = symptoms.find(({ sort }) => sort === "fall");
  if (!fall || !symptom) return null;
  // What a heavy thing or a motor presses through another is held well enough, but for that.
  const isPressed = (["masses", "motors"] as const).some(
    (family) => evidenceOf(facts, trials, family, symptom)?.leaves === 0,
  );
  if (fall.way === "lands" && isPressed) return null;
  const isCuredBy = (key: string): boolean =>
    trials.cures.some(({ remedy }) => remedy.changes.some(({ path }) => path.at(-1) === key));
  const names = listed(facts.scene.model.nodes.names, fall.nodes);
  const them = agreeing(fall.nodes, "it", "them");
  const below = fall.nodes.every((node) => facts.scene.model.nodes.ghosts.has(node))
    ? `"collides": false lets ${them} through everything`
    : "no ground is in the way";
  return {
    code: "unheld",
    message: isCuredBy("weld")
      ? `The mesh has a seam: ${names} ${agreeing(fall.nodes, "is", "are")} a piece of ${agreeing(fall.nodes, "its", "their")} own, with no link to the pinned one. Welded, nothing falls.`
      : (storyOf(facts, fall, names, isCuredBy("friction")) ??
        `Nothing holds ${names}: no constraint ties ${them} to a pin, and ${below}.`),
    items: symptom.items,
    weight: weightOf(facts, symptom),
  };
}

export function stalled(facts: Facts, trials: Trials): Finding | null {
  const { symptoms, scene } = facts;
  const symptom = symptoms.find(({ sort }) => sort === "stall");
  if (!symptom) return null;
  const found = { items: symptom.items, weight: weightOf(facts, symptom) };
  const [{ index }] = symptom.items;
  const [name, force] = [scene.model.constraints.names.at(index), maxForceOf(scene.model, index)];
  const finer = evidenceOf(facts, trials, "substeps", symptom);
  if (finer?.leaves === 0)
    return {
      ...found,
      code: "too-few-passes",
      message: `The passes (solver iterations) end before the motor of ${name} has moved its load. With ${finer.trial.remedy.title} the motor runs.`,
    };
  const stronger = evidenceOf(facts, trials, "stronger", symptom);
  const strongest = trials.stable.findLast(({ family }) => family === "stronger");
  if (
    force === Infinity ||
    (strongest && stronger?.leaves && speedKept(strongest.result.run?.stalls, index) < STALLED)
  )
    return {
      ...found,
      code: "impossible",
      message: `What the motor of ${name} drives is jammed: it stalls even with ${strongest ? uncapitalised(strongest.remedy.title) : 'no "maxForce"'}.`,
    };
  return {
    ...found,
    code: "unheld",
    message: sentences(
      `The motor of ${name} cannot move its load with a "maxForce" of ${figure(force)}.`,
      stronger &&
        trials.cures.every(({ family }) => family !== "stronger") &&
        "A larger one is no cure, so look for lengths or limits that jam it.",
    ),
  };
}

/** What held it once, or should have. */
function storyOf({ judged, run }: Facts, fall: Fall, names: string, lacksFriction: boolean): string | null {
  const { system, life, model } = judged;
  const { nodes, way, crossing } = fall;
  if (crossing) return describeCrossing(judged, crossing);
  const part = new Set(nodes);
  const motor = motorsOf(model).find((c) => endsOf(system, c).some((node) => part.has(node)));
  if (way === "slides")
    return motor === undefined
      ? `Nothing stops ${names}: no limit or friction holds against gravity in that direction.`
      : `The motor of ${model.constraints.names.at(motor)} is too weak to hold ${names} against gravity, and no limit is in the way.`;
  const leadsOut = (c: number): boolean =>
    endsOf(system, c).some((node) => part.has(node)) && endsOf(system, c).some((node) => !part.has(node));
  const lost = [...life.keys()].find((c) => !isAngle(system, c) && leadsOut(c));
  if (lost !== undefined) {
    const frame = run?.broken.find(({ constraint }) => constraint === lost)?.frame;
    const fate =
      life[lost] === ConstraintState.broken
        ? `breaks in frame ${frame}, under more than its "breakForce" of ${figure(model.constraints.breakForce[lost])}`
        : !canHold(system, lost)
          ? "has a stiffness of 0"
          : !keepsTogether(system, lost)
            ? 'has no "maxLength"'
            : model.constraints.enabled[lost]
              ? "is removed by an event"
              : "is not enabled";
    return `${model.constraints.names.at(lost)} ${fate}, and nothing else holds ${names} or is in the way.`;
  }
  const last = run?.touches.lastOn(part);
  if (!last) return null;
  const touching = [last.own, last.other].flatMap((side) => nodesOfSide(system, side));
  const friction = Math.max(...touching.map((node) => model.nodes.friction[node]));
  return sentences(
    `${names} ${lacksFriction ? agreeing(nodes, "slips", "slip") : agreeing(nodes, "falls", "fall")} off ${sideText(model, last.other)} in frame ${last.frame}, and no ground is in the way.`,
    lacksFriction &&
      (friction > 0
        ? `A "friction" of ${figure(friction)} is too little.`
        : 'There is no "friction" between them.'),
  );
}

function describeCrossing(judged: Solver, crossing: Crossing): string {
  const { side, solid, mover, exemption, travel, frame } = crossing;
  const { model, system } = judged;
  const { nodes, world } = model;
  const [name, other] = [mover, mover === solid ? side : solid].map((one) => sideText(model, one));
  const both = `${name} and ${other} go through each other`;
  const ends = nodesOfSide(system, side);
  if (exemption === "group") return `${both}, as they are in the same "group".`;
  if (exemption === "off") return `${both}, as "collisions" is off in "world".`;
  if (exemption === "ghost")
    return `${both}: nothing hits what has "collides": false, or a link that is no rod or rope.`;
  if (exemption === "thin")
    return world?.collisions === "all"
      ? `${both}, as neither has any thickness. One of the two needs a radius.`
      : `${both}, as with "collisions": true a particle needs a radius to collide.`;
  if (exemption && Math.max(solid, ...ends) >= nodes.particleCount)
    return `${both}, as with "collisions": true a body touches only the ground. With "all" it touches everything.`;
  const [a, b] = ends.map((node) => nodes.radius[node]);
  if (exemption && (a === 0 || distanceBetween(nodes.pose, ends[0], ends[1]) - a - b > nodes.radius[solid]))
    return `${sideText(model, solid)} slips between ${listed(nodes.names, ends)}. With "collisions": true only particles with a radius collide, and not the link between two. With "all" links do.`;
  const width = 2 * (thicknessOf(judged, side) + thicknessOf(judged, solid));
  if (!tunnels(judged, crossing))
    return `${name} is pressed through ${other}: the passes (solver iterations) end before their contact carries the load.`;
  return sentences(
    `${name} passes through ${other} in one step: it moves ${figure(travel)} in a substep, and the two together are ${figure(width)} thick.`,
    frameLength(model, frame) > (world?.dt ?? 0) && describeSlowFrame(model, frame),
    "Contacts are not looked for along the way, so they meet too fast to be stopped. This is called tunnelling.",
  );
}
