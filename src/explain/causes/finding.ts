import { largest } from "../../math/dense";
import { formatNumber } from "../../math/format";
import type { Item } from "../../model/model";
import type { CauseCode } from "../explanation";
import type { Facts } from "../facts";
import type { Family } from "../remedies/remedy";
import type { Cure, Trials } from "../remedies/try-remedies";
import { blowsUp } from "../trouble";

export interface Finding {
  readonly code: CauseCode;
  readonly message: string;
  readonly items: readonly Item[];
  /** How much of the sag or the residual it accounts for. `DECISIVE` for what makes the rest moot. */
  readonly weight: number;
  /** The error that its cure leaves, if it has one. */
  readonly leaves?: number;
}

export const DECISIVE = Number.MAX_VALUE;

export type Detector = (facts: Facts, trials: Trials) => Finding | null;

const MOST_ITEMS = 200;

export function constraintItems(constraints: readonly number[]): Item[] {
  return constraints.slice(0, MOST_ITEMS).map((index) => ({ sort: "constraint", index }));
}

export function nodeItem(index: number): Item {
  return { sort: "node", index };
}

/** The places of the largest absolute values, largest first: those within `share` of the top. */
export function standingOut(values: Float64Array, share: number): number[] {
  const top = largest(values);
  // Rounded, so that equals keep their order.
  const size = (place: number): number => Math.round((1e6 * Math.abs(values[place])) / top);
  return [...values.keys()].filter((place) => size(place) >= 1e6 * share).sort((a, b) => size(b) - size(a));
}

export function bestCure({ cures }: Trials, family: Family): Cure | null {
  const own = cures.filter((cure) => cure.family === family);
  return own.sort((a, b) => a.result.error - b.result.error)[0] ?? null;
}

/** How much a cure takes away. To make an unstable scene stable is to take away everything. */
export function gainOf({ trouble, error }: Facts, { result }: Cure): number {
  return trouble ? DECISIVE : error - result.error;
}

export function figure(value: number): string {
  return formatNumber(value, 3);
}

export function percent(share: number): string {
  return `${figure(100 * share)}%`;
}

/** "the scene is stable", or "the error falls from 4.02 to 1.35". */
export function outcomeOf(facts: Facts, { result }: Cure): string {
  if (blowsUp(facts)) return "the scene is stable";
  if (facts.trouble)
    return result.trouble ? `it jitters by ${figure(result.rest?.jitter ?? 0)}` : "it comes to rest";
  return `the ${facts.depth ? "solver's error" : "residual"} falls from ${figure(facts.error)} to ${figure(result.error)}`;
}

/** "c0", "c0 and c1", "c0 and 7 others". */
export function namesOf({ scene }: Facts, constraints: readonly number[]): string {
  const [first, second] = constraints.slice(0, 2).map((c) => scene.model.constraints.names.at(c));
  if (constraints.length > 2) return `${first} and ${constraints.length - 1} others`;
  return second === undefined ? first : `${first} and ${second}`;
}
