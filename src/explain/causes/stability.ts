// Causes that can make a scene blow up.
import { substepLength } from "../../model/model";
import { correctionsOf } from "../../solver/methods/registry";
import { MISTAKE_NOTES } from "../../solver/mistakes/notes";
import { derivesVelocities } from "../../solver/stage";
import type { Facts } from "../facts";
import { overstiff } from "../remedies/settings";
import type { Trials } from "../remedies/try-remedies";
import { shorteningFor } from "../spring-load";
import { traitsOf } from "../structure";
import { describeSlowFrame, figure, itemsOf, passesText, sentences, uncapitalised } from "../words";
import { constraintNames, evidenceOf, standingOut, WEIGHTS, worstItems, type Finding } from "./finding";

export function mistake(facts: Facts, trials: Trials): Finding | null {
  const { mistakes } = facts.scene.model.solver;
  if (mistakes.length === 0) return null;
  const cure = evidenceOf(facts, trials, "mistakes");
  const result = trials.stable.find(({ family }) => family === "mistakes")?.result;
  const isIdle =
    !facts.trouble &&
    result?.judged.system.pose.every((place, i) => place === facts.judged.system.pose[i]) &&
    result.run?.energy.total.at(-1) === facts.run?.energy.total.at(-1);
  const needs = mistakes.map((name) => MISTAKE_NOTES[name].needs).join(", or ");
  return {
    code: "mistake",
    message: sentences(
      ...mistakes.map((name) => `The mistake "${name}" is switched on. ${MISTAKE_NOTES[name].sentence}`),
      cure && cure.leaves < 0.9 && `Switched off, ${cure.outcome}.`,
      isIdle && `Here that changes nothing: it shows with ${needs}.`,
    ),
    items: [],
    weight: WEIGHTS.decisive,
    leaves: cure?.leaves,
  };
}

export function unstableSpring(facts: Facts): Finding | null {
  const { springs, trouble, judged } = facts;
  if (!springs) return null;
  const found = { code: "unstable-spring", weight: WEIGHTS.decisive, leaves: 0 } as const;
  if (springs.driven.length > 0) {
    const damping = figure(traitsOf(judged.system, springs.driven[0]).damping ?? 0);
    const message = `The damping of ${constraintNames(facts, springs.driven)} is negative (${damping}), so every swing adds energy.`;
    return { ...found, message, items: itemsOf("constraint", springs.driven) };
  }

  const load = springs.stiffness + springs.damping;
  const onlySprings = judged.schedule.positional.length === 0 && judged.model.solver.mistakes.length === 0;
  if (!trouble || (load < springs.limit && !onlySprings)) return null;
  const worst = standingOut(springs.shares, 0.2);
  const { h } = springs;
  const slow = h > substepLength(judged.model) ? ` ${describeSlowFrame(judged.model)}` : "";
  const culprit = springs.stiffness > springs.damping ? "stiffness" : "damping";
  const reckoning =
    load < springs.limit
      ? `Along the springs, k h² + 2 c h per unit of mass is ${figure(load)}, under the limit of ${figure(springs.limit)}, but sideways the margin is less.`
      : `Per unit of mass, k h² + 2 c h is ${figure(load)} and must stay under ${figure(springs.limit)}, which takes a substep under ${figure(h / shorteningFor(springs, springs.limit))} s.`;
  return {
    ...found,
    message: `The ${culprit} of ${constraintNames(facts, worst.length > 0 ? worst : [...judged.schedule.springs])} is too high for a substep of ${figure(h)} s.${slow} ${reckoning}`,
    items: itemsOf("constraint", worst),
  };
}

/** The most of the error that a cure may leave for the overshoot to be blamed. */
const BLAMED = 0.75;

export function overshoot(facts: Facts, trials: Trials): Finding | null {
  const { judged, rate, trouble } = facts;
  const { omega } = judged.model.solver;
  const stiff = overstiff(facts);
  const stiffness = stiff.reduce((most, c) => Math.max(most, traitsOf(judged.system, c).stiffness ?? 1), 1);
  const factor = stiffness * omega;
  const cure = evidenceOf(facts, trials, "calm");
  const grows = (rate?.value ?? 0) > 1 + 1e-9;
  const blamed = grows || (cure ? cure.leaves <= BLAMED : trouble && factor >= 2);
  if (!blamed || (factor <= 1 && correctionsOf(judged.model) !== "summed")) return null;
  return {
    code: "overshoot",
    message: sentences(
      factor > 1
        ? `Stiffness times omega is ${figure(factor)}, so each correction goes too far: a link that was too long ends up too short.`
        : "Jacobi adds up the corrections of all the constraints on a particle, and together they overshoot.",
      grows && `Each pass multiplies the residual by ${figure(rate?.value ?? 1)}.`,
      cure && `Without the overshoot ${cure.outcome}.`,
    ),
    items: stiff.length > 0 ? itemsOf("constraint", stiff) : worstItems(facts, 0.5),
    weight: cure && !grows && !trouble ? 1 - cure.leaves : WEIGHTS.decisive,
    leaves: cure?.leaves ?? 0,
  };
}

/** The cures that say most about why, the best last. */
const TELLING = ["passes", "steps"];

/** A scene that blows up for a reason in `others` needs no more said. */
export function energyGain(facts: Facts, trials: Trials, others: readonly Finding[]): Finding | null {
  const { trouble, judged, run } = facts;
  const isExplained = others.some(({ weight }) => weight > WEIGHTS.leading);
  if (!run || !(trouble === "gains-energy" || (trouble === "diverges" && !isExplained))) return null;
  const [cure] = trials.cures.toSorted((a, b) => TELLING.indexOf(b.family) - TELLING.indexOf(a.family));
  return {
    code: "energy-gain",
    message: isExplained
      ? "Because of that, the solver adds energy to the scene."
      : sentences(
          cure?.family === "steps" && describeSlowFrame(judged.model, run.frames),
          `The solver stops after ${passesText(judged.rules.passes)} (iterations). ${
            derivesVelocities(judged.stages)
              ? "What it corrects becomes speed, and here that speed makes a larger error in the next step."
              : "Each step starts from the impulses of the last, and here the error in them grows."
          }`,
          cure && `With ${uncapitalised(cure.remedy.title)} it is stable.`,
        ),
    items: [],
    weight: WEIGHTS.leading,
  };
}
