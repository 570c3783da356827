import { largest } from "../../math/dense";
import type { Item } from "../../model/model";
import { blowsUp, type Symptom } from "../assessment";
import type { CauseCode } from "../explanation";
import type { Facts } from "../facts";
import { describeFall } from "../fixes";
import type { Trial } from "../remedies/bench";
import { shareLeft } from "../remedies/objection";
import type { Family } from "../remedies/remedy";
import type { Trials } from "../remedies/try-remedies";
import { itemsOf, listed } from "../words";

export interface Finding {
  readonly code: CauseCode;
  readonly message: string;
  readonly items: readonly Item[];
  /** The share of the error that it accounts for, or one of `WEIGHTS`. */
  readonly weight: number;
  /** The share of the error that its cure leaves, if it has one. */
  readonly leaves?: number;
}

/** What makes the rest moot; what the report opens with; and what it does not. */
export const WEIGHTS = { decisive: 1e9, leading: 1e6, aside: 0 };

export type Detector = (facts: Facts, trials: Trials) => Finding | null;

/** The weight of the cause of one symptom. */
export function weightOf({ lead }: Facts, symptom: Symptom): number {
  return symptom === lead ? WEIGHTS.leading : WEIGHTS.aside;
}

/** The constraints whose values are within `share` of the largest, largest first. */
export function standingOut(values: Float64Array, share: number): number[] {
  const top = largest(values);
  // Rounded, so that equals keep their order.
  const size = (place: number): number => Math.round((1e6 * Math.abs(values[place])) / top);
  return [...values.keys()].filter((place) => size(place) >= 1e6 * share).sort((a, b) => size(b) - size(a));
}

/** Where the error that the passes leave is worst. */
export function worstItems({ residual, atRest, run }: Facts, share: number): readonly Item[] {
  const strains = (residual?.when === "peak" ? run?.misfits : atRest)?.strains;
  if (residual?.sort !== "strain" || !strains) return residual?.items ?? [];
  return itemsOf("constraint", standingOut(strains, share));
}

/** A trial, and the share of a symptom that it leaves. */
export interface Evidence {
  readonly trial: Trial;
  readonly leaves: number;
  /** "it is stable", or "the strain at rest falls from 4% to 1.3%". */
  readonly outcome: string;
}

/** The best trial of a family. By default it is judged on the instability, or else on the error that the passes leave. */
export function evidenceOf(
  facts: Facts,
  { stable }: Trials,
  family: Family,
  symptom = blowsUp(facts) || facts.lead?.sort === "topple" ? facts.lead : (facts.residual ?? facts.lead),
): Evidence | null {
  if (!symptom) return null;
  const [best] = stable
    .filter((trial) => trial.family === family)
    .map((trial) => ({ trial, leaves: shareLeft(symptom, trial.result) }))
    .sort((a, b) => a.leaves - b.leaves);
  if (!best) return null;
  if (blowsUp(facts)) return { ...best, outcome: "it is stable" };
  const isGone =
    best.leaves === 0 &&
    {
      jitter: "it comes to rest",
      topple: "the stack stands",
      stall: "the motor runs",
      fall: facts.fall?.way === "lands" ? "nothing goes through" : "nothing falls",
    }[symptom.sort as string];
  return { ...best, outcome: isGone || describeFall(symptom, best.trial.result) };
}

/** Whether more passes or substeps were tried, and all left more than this share of a symptom. */
export function resistsEffort(facts: Facts, trials: Trials, share: number, symptom?: Symptom): boolean {
  const left = (["passes", "substeps", "tuning", "setting"] as const).flatMap(
    (family) => evidenceOf(facts, trials, family, symptom)?.leaves ?? [],
  );
  return left.length > 0 && Math.min(...left) > share;
}

export function constraintNames({ scene }: Facts, constraints: readonly number[]): string {
  return listed(scene.model.constraints.names, constraints);
}
