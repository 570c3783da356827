// Causes that can make a scene blow up.
import { correctionsOf } from "../../solver/methods/registry";
import { MISTAKE_NOTES } from "../../solver/mistakes/notes";
import type { Facts } from "../facts";
import { overstiff } from "../remedies/settings";
import type { Trials } from "../remedies/try-remedies";
import { shorteningFor } from "../spring-load";
import { traitsOf } from "../structure";
import { describeTrouble } from "../trouble";
import {
  bestCure,
  constraintItems,
  DECISIVE,
  figure,
  gainOf,
  namesOf,
  outcomeOf,
  standingOut,
  type Finding,
} from "./finding";

export function mistake(facts: Facts, trials: Trials): Finding | null {
  const { mistakes } = facts.scene.model.solver;
  if (mistakes.length === 0) return null;
  const cure = bestCure(trials, "mistakes");
  const told = mistakes.map(
    (name) => `The mistake "${name}" is switched on. ${MISTAKE_NOTES[name].sentence}`,
  );
  const helps = cure && gainOf(facts, cure) > facts.tolerance / 10;
  const isIdle =
    cure &&
    !facts.trouble &&
    cure.result.error === facts.error &&
    cure.result.run?.peak.stretch === facts.run?.peak.stretch;
  const needs = mistakes.map((name) => MISTAKE_NOTES[name].needs).join(", or ");
  const effect = helps
    ? ` Switched off, ${outcomeOf(facts, cure)}.`
    : isIdle
      ? ` Here that changes nothing: it shows with ${needs}.`
      : "";
  return {
    code: "mistake",
    message: told.join(" ") + effect,
    items: [],
    weight: DECISIVE,
    leaves: cure?.result.error,
  };
}

export function unstableSpring(facts: Facts, trials: Trials): Finding | null {
  const { springs, trouble, judged } = facts;
  if (!springs) return null;
  const cure = bestCure(trials, "springs");
  const found = { code: "unstable-spring", weight: DECISIVE, leaves: cure?.result.error ?? 0 } as const;
  if (springs.driven.length > 0) {
    const damping = figure(traitsOf(judged.system, springs.driven[0]).damping ?? 0);
    const message = `The damping of ${namesOf(facts, springs.driven)} is negative (${damping}), so every swing adds energy.`;
    return { ...found, message, items: constraintItems(springs.driven) };
  }

  const load = springs.stiffness + springs.damping;
  const onlySprings = judged.schedule.positional.length === 0 && judged.model.solver.mistakes.length === 0;
  if (!trouble || (load < springs.limit && !onlySprings)) return null;
  const worst = standingOut(springs.shares, 0.2);
  const { h } = judged.system;
  const culprit = springs.stiffness > springs.damping ? "stiffness" : "damping";
  const reckoning =
    load < springs.limit
      ? `Along the springs, k h² + 2 c h per unit of mass is ${figure(load)}, under the limit of ${figure(springs.limit)}, but sideways the margin is less.`
      : `Per unit of mass, k h² + 2 c h is ${figure(load)} and must stay under ${figure(springs.limit)}, which takes a substep under ${figure(h / shorteningFor(springs, springs.limit))} s.`;
  return {
    ...found,
    message: `The ${culprit} of ${namesOf(facts, worst.length > 0 ? worst : [...judged.schedule.springs])} is too high for a substep of ${figure(h)} s, so the scene ${describeTrouble(facts)}. ${reckoning}`,
    items: constraintItems(worst),
  };
}

/** A cure must take away this share of the error for the overshoot to be blamed. */
const BLAMED = 0.25;

export function overshoot(facts: Facts, trials: Trials): Finding | null {
  const { judged, rate, trouble, error } = facts;
  const { omega } = judged.model.solver;
  const stiff = overstiff(facts);
  const stiffness = stiff.reduce((most, c) => Math.max(most, traitsOf(judged.system, c).stiffness ?? 1), 1);
  const factor = stiffness * omega;
  const cure = bestCure(trials, "calm");
  const grows = (rate?.value ?? 0) > 1 + 1e-9;
  const blamed = grows || (cure ? gainOf(facts, cure) > BLAMED * error || trouble : trouble && factor >= 2);
  if (!blamed || (factor <= 1 && correctionsOf(judged.model) !== "summed")) return null;

  const how =
    factor > 1
      ? `Stiffness times omega is ${figure(factor)}, so each projection removes more than the error and leaves one of the other sign.`
      : "Jacobi adds up the corrections of all the constraints on a particle, and together they overshoot.";
  const growth = grows ? ` Each pass multiplies the residual by ${figure(rate?.value ?? 1)}.` : "";
  const result = trouble ? ` The scene ${describeTrouble(facts)}.` : "";
  return {
    code: "overshoot",
    message:
      how +
      growth +
      result +
      (cure && (trouble || !grows) ? ` Without the overshoot ${outcomeOf(facts, cure)}.` : ""),
    items: constraintItems(stiff.length > 0 ? stiff : standingOut(facts.residuals, 0.5)),
    weight: cure && !grows ? gainOf(facts, cure) : DECISIVE,
    leaves: cure?.result.error ?? 0,
  };
}
