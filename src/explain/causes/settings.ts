// Causes that lie in a method's own keys.
import { keysSetIn, settingsOf } from "../../solver/methods/registry";
import type { Facts } from "../facts";
import type { Trials } from "../remedies/try-remedies";
import { sentences, uncapitalised } from "../words";
import { evidenceOf, WEIGHTS, worstItems, type Finding } from "./finding";

/** The most of the error that a cure may leave for a key to be blamed, and the least that more passes must. */
const BLAMED = { cure: 0.5, passes: 0.75 };

export function badSetting(facts: Facts, trials: Trials): Finding | null {
  const { model } = facts.scene;
  const cure = evidenceOf(facts, { ...trials, stable: trials.cures }, "setting");
  if (!cure || cure.leaves > BLAMED.cure) return null;
  const [before, after] = [model, cure.trial.result.scene.model].map((one) => settingsOf(one));
  const [key] = keysSetIn(model).filter((one) => before[one] !== after[one]);
  return {
    code: "setting",
    message: `"${key}" is ${before[key]}. At ${after[key]} ${cure.outcome}.`,
    items: worstItems(facts, 0.8),
    weight: facts.trouble ? WEIGHTS.decisive : 1 - cure.leaves,
    leaves: cure.leaves,
  };
}

/** For a method that leaves an error by design. */
export function softness(facts: Facts, trials: Trials): Finding | null {
  const { rules, model, system } = facts.judged;
  const why = rules.method.advice?.softness?.(
    settingsOf(model),
    system.h,
    facts.residual?.sort === "overlap",
  );
  const [cure] = (["tuning", "substeps"] as const)
    .flatMap((family) => evidenceOf(facts, trials, family) ?? [])
    .filter(({ leaves }) => leaves <= BLAMED.cure);
  if (!why || !cure || !facts.residual || (evidenceOf(facts, trials, "passes")?.leaves ?? 0) < BLAMED.passes)
    return null;
  return {
    code: "setting",
    message: sentences(why, `With ${uncapitalised(cure.trial.remedy.title)} ${cure.outcome}.`),
    items: worstItems(facts, 0.8),
    weight: 1 - cure.leaves,
    // What its cure leaves is no more for passes to mend.
    leaves: 0,
  };
}
