// Causes that show only while a scene moves.
import { largest } from "../../math/dense";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { onlyProjects } from "../../solver/methods/registry";
import { Solver } from "../../solver/solver";
import { derivesVelocities } from "../../solver/stage";
import { worstStrain } from "../../solver/strain";
import { blowsUp, type Symptom } from "../assessment";
import { braked, movingBodies, runningMotors } from "../drives";
import type { Facts } from "../facts";
import type { MisfitSort } from "../misfits";
import { unboundedMotors } from "../remedies/motors";
import { shareLeft } from "../remedies/objection";
import type { Trials } from "../remedies/try-remedies";
import { traitsOf } from "../structure";
import { describeMisfit, isPastLimit, itemsOfMisfit } from "../symptoms";
import {
  describeSlowFrame,
  figure,
  itemsOf,
  listed,
  percent,
  sentences,
  strainText,
  uncapitalised,
} from "../words";
import { constraintNames, evidenceOf, resistsEffort, weightOf, WEIGHTS, type Finding } from "./finding";

/** The peak must be this many times the strain at rest, as a load that is merely let go already doubles that. */
const OVER_REST = 3;
/** Up to eight times the effort leaves more than this share of a peak that no effort can mend. */
const OUT_OF_REACH = 0.85;
/** An event this many frames before the peak, or fewer, is what loads it. */
const RECENT_FRAMES = 10;
/** What lands on something slack takes longer to pull it tight. */
const LANDING_FRAMES = 20;

export function motion(facts: Facts, trials: Trials): Finding | null {
  const { run, atRest, hasRest, symptoms, trouble, fall } = facts;
  const peak = symptoms.find(({ sort, when }) => sort === "strain" && when === "peak");
  const worst = run?.misfits.worst.strain;
  if (!peak || !worst || !isPastLimit(peak) || (trouble && trouble !== "jitters")) return null;
  const rest = atRest?.shareOf("strain") ?? (hasRest && !fall ? Infinity : 0);
  if (worst.share < OVER_REST * rest || (evidenceOf(facts, trials, "start", peak)?.leaves ?? 1) < 0.5)
    return null;
  if (isFromSlowFrame(facts, trials, peak) || jam(facts, trials)) return null;
  const isOutOfReach = resistsEffort(facts, trials, OUT_OF_REACH, peak);
  const name = facts.scene.model.constraints.names.at(worst.constraint);
  const { load, without } = findLoad(facts, worst.frame, worst.share);
  const where = `${load === `The motor of ${name}` ? "its own joint" : name} in frame ${worst.frame}`;
  return {
    code: "motion",
    message: sentences(
      // What carries its force over can also pull too hard, when the load has eased.
      isOutOfReach || onlyProjects(facts.scene.model)
        ? `${load} loads ${where}${isOutOfReach ? " beyond what the links can reach, which no number of passes fixes" : ". The passes (solver iterations) cannot correct that much in one step"}.`
        : `${load} changes the load on ${where} faster than the solver can follow.`,
      without ?? (atRest && `The strain is ${percent(worst.share)} then, and ${strainText(rest)} at rest.`),
    ),
    items: peak.items,
    weight: weightOf(facts, peak),
  };
}

/** Whether fixed steps take away most of a symptom. */
export function isFromSlowFrame(facts: Facts, trials: Trials, symptom: Symptom): boolean {
  return (evidenceOf(facts, trials, "steps", symptom)?.leaves ?? 1) < 0.5;
}

export function slowFrame(facts: Facts, trials: Trials): Finding | null {
  const { model } = facts.scene;
  // What passes through or is unstable has a cause of its own, which names the slow frame.
  const symptom = facts.symptoms.find(
    (one) => one.when === "peak" && isPastLimit(one) && isFromSlowFrame(facts, trials, one),
  );
  const cure = symptom && !blowsUp(facts) && evidenceOf(facts, trials, "steps", symptom);
  if (!symptom || !cure) return null;
  const frame = facts.run?.misfits.worst[symptom.sort as MisfitSort]?.frame ?? 0;
  return {
    code: "motion",
    message: sentences(
      symptom !== facts.lead && symptom.sentence,
      describeSlowFrame(model, frame),
      `Things go further in a longer step, and the same number of passes (iterations) must bring them back. With fixed steps ${cure.outcome}.`,
    ),
    items: symptom.items,
    weight: 2 * weightOf(facts, symptom),
    leaves: symptom === facts.residual ? cure.leaves : undefined,
  };
}

export function jam(facts: Facts, trials: Trials): Finding | null {
  const cure = evidenceOf(facts, trials, "motors", facts.lead);
  if (!cure || cure.leaves > 0.5) return null;
  const motors = unboundedMotors(facts);
  return {
    code: "motion",
    message: `The motor of ${constraintNames(facts, motors)} has no "maxForce", so it keeps its speed whatever is in the way, and something else must give. With one, ${cure.outcome}.`,
    items: itemsOf("constraint", motors),
    weight: 2 * WEIGHTS.leading,
    leaves: cure.leaves,
  };
}

/** Takes each of the scene's inputs away in turn. If none halves the peak, it is the scene's own fall or swing. */
function findLoad(
  { scene: { model }, run, judged }: Facts,
  frame: number,
  peak: number,
): { load: string; without?: string } {
  const { nodes, events } = model;
  const lands = run?.touches.landings.some(
    (landing) => landing <= frame && landing >= frame - LANDING_FRAMES,
  );
  const suspects: [load: string, taken: string, left: Model][] = [];
  const earlier = events.filter((event) => event.frame <= frame);
  for (const type of new Set(earlier.map((event) => event.type))) {
    const own = earlier.filter((event) => event.type === type);
    const on = listed(
      nodes.names,
      [...new Set(own.flatMap((event) => ("node" in event ? event.node : [])))].reverse(),
    );
    const isPin = own.every((event) => "node" in event && nodes.inverseMass[event.node] === 0);
    const load = {
      move: isPin ? `The moving pin ${on}` : `The move of ${on}`,
      impulse: `The impulse on ${on}`,
      oscillate: `The shaking of ${on}`,
      dt: "The slow frame",
      enable: "The jolt from a constraint that an event switches on",
      remove: "The drop after an event removes a constraint",
      detach: `The drop after an event cuts ${on} loose`,
    }[type];
    const isOver = own.every(
      (event) => event.frame + (event.type === "move" ? event.frames : 0) < frame - RECENT_FRAMES,
    );
    const swings = isOver && !lands && (type === "move" || type === "impulse");
    suspects.push([
      swings ? `The swing set off by ${uncapitalised(load)}` : load,
      `Without ${type === "move" && isPin ? "the pin's move" : ["enable", "remove", "detach"].includes(type) ? "that event" : uncapitalised(load)}`,
      { ...model, events: events.filter((event) => event.type !== type) },
    ]);
  }
  if (largest(nodes.velocity) > 0) {
    const bodies = movingBodies(model);
    const load =
      bodies.length > 0
        ? `The motion of the kinematic ${listed(nodes.names, bodies)}`
        : "The speed that it starts with";
    const stopped = { ...model, nodes: { ...nodes, velocity: nodes.velocity.map(() => 0) } };
    suspects.push([load, "With no speed at the start", stopped]);
  }
  const motors = runningMotors(model);
  if (motors.length > 0)
    suspects.push([
      `The motor of ${listed(model.constraints.names, motors)}`,
      "With the motor stopped",
      braked(model),
    ]);
  const [culprit] = suspects
    .map(([load, taken, left]) => ({ load, taken, peak: peakOf(left, run?.frames ?? frame) }))
    .sort((a, b) => a.peak - b.peak);

  if (culprit && culprit.peak < peak / 2)
    return {
      load: lands ? `A landing, after ${uncapitalised(culprit.load)},` : culprit.load,
      without: `${culprit.taken}, the peak strain is ${strainText(culprit.peak)}.`,
    };
  if (lands) return { load: "A landing" };
  const isRope = traitsOf(judged.system, run?.misfits.worst.strain?.constraint ?? 0).oneSided;
  return { load: isRope ? "A swing, or a fall that snaps it taut," : "A swing" };
}

function peakOf(model: Model, frames: number): number {
  const solver = new Solver(model);
  let peak = 0;
  for (let frame = 1; frame <= frames; frame++) {
    solver.advance(startOfFrame(frame));
    peak = Math.max(peak, worstStrain(solver).strain);
  }
  return peak;
}

export function startError(facts: Facts, trials: Trials): Finding | null {
  const { start, lead, judged } = facts;
  if (!start || !lead) return null;
  const cure = trials.stable.find(({ family }) => family === "start");
  const isMended = cure !== undefined && shareLeft(lead, cure.result) < 0.5;
  if (start.excess < 1 && !isMended) return null;
  const { misfit } = start;
  return {
    code: "start-error",
    message: sentences(
      `At the start ${describeMisfit(facts, misfit).replace(/,$/, "")}.`,
      derivesVelocities(judged.stages)
        ? `The first substep corrects that, and the correction becomes speed: its distance divided by ${figure(judged.system.h)} s. So shorter steps throw harder.`
        : `The solver takes some steps to correct that${lead.sort === "throw" ? ", and they leave speed behind" : ""}.`,
    ),
    items: itemsOfMisfit(judged.model, misfit),
    weight: lead.sort === "throw" || isMended ? 2 * WEIGHTS.leading : WEIGHTS.aside,
    leaves: facts.residual && cure ? shareLeft(facts.residual, cure.result) : undefined,
  };
}

export function energyLoss(facts: Facts, trials: Trials): Finding | null {
  const symptom = facts.symptoms.find(({ sort }) => sort === "loss");
  if (!symptom || !isPastLimit(symptom)) return null;
  const { trial, leaves = 1 } = evidenceOf(facts, trials, "substeps", symptom) ?? {};
  const left = trial?.result.loss?.left;
  return {
    code: "energy-loss",
    message: sentences(
      symptom !== facts.lead && symptom.sentence,
      "Each step moves things in a straight line, off their curved path. Pulling them back onto it removes some of their speed, and a longer step removes more.",
      trial && leaves < 0.9 && left !== undefined && `With ${trial.remedy.title}, ${percent(left)} is left.`,
    ),
    items: [],
    weight: weightOf(facts, symptom),
  };
}
