import { formatNumber } from "../../math/format";
import { blowsUp, isUnfinished, type Assessment, type Symptom, type SymptomSort } from "../assessment";
import { maxForceOf, runningMotors } from "../drives";
import type { Facts } from "../facts";
import {
  describeTrouble,
  isAllOrNothing,
  isPastLimit,
  isResidual,
  rankOf,
  sameIn,
  valueText,
} from "../symptoms";
import { speedKept, STALLED } from "../trials/stalls";
import { percent } from "../words";
import type { Family } from "./remedy";

/** These are offered for being right, even where they leave more error. */
const ON_PRINCIPLE: readonly Family[] = ["mistakes", "springs"];
/** The most that a remedy may leave of the symptom that the report opens with, or else of another. */
const HELPS = { lead: 0.95, other: 0.75, radii: 0.5 };
/** A symptom that is past its limit may grow by this factor before that counts against a remedy. */
const WORSENS = 1.5;
/** Diagonals that leave this strain at rest ask for a shape that the pins do not allow. */
const OVERBRACED = 0.2;
/** The least of its speed that a remedy must leave a motor. */
const RUNNING = 0.5;

const UNCURED: Partial<Record<SymptomSort, string>> = {
  fall: "does not stop the fall",
  snap: "does not stop the break",
  topple: "does not keep the stack up",
  stall: "does not get the motor up to speed",
};

/** The share of a symptom that is left with a remedy. Half a fall, a throw or a collapse is no better than a whole one. */
export function shareLeft(symptom: Symptom, result: Assessment): number {
  const after = sameIn(result.symptoms, symptom);
  if (blowsUp(result)) return Infinity;
  if (symptom.sort === "stall")
    return Number(symptom.items.some(({ index }) => speedKept(result.run?.stalls, index) < 1));
  if (!isAllOrNothing(symptom) && symptom.sort !== "collapse") return (after?.excess ?? 0) / symptom.excess;
  return after && isPastLimit(after) ? 1 : 0;
}

/** What rules a remedy out, whatever it cures. Null if nothing does. */
export function flaw(facts: Facts, result: Assessment): string | null {
  const { run, scene } = result;
  if (blowsUp(result)) return describeTrouble(result);
  if (
    (isUnfinished(result) && !isUnfinished(facts)) ||
    (run?.cutShort && run.frames < (facts.run?.frames ?? 0))
  )
    return (
      sideEffect(facts, result, rankOf({ sort: "strain" })) ??
      "could not be run to its end within the bound on work"
    );
  // What has broken no longer sags.
  const breaks = facts.run?.broken.length === 0 && !facts.trouble ? run?.broken[0] : undefined;
  if (breaks) return `breaks ${scene.model.constraints.names.at(breaks.constraint)} in frame ${breaks.frame}`;
  return (
    slowing(facts, result) ??
    (facts.depth && !result.depth && result.hanging.sags ? "could not be solved exactly" : null)
  );
}

/** What stands still strains nothing. But a motor is given a bound so that a jam does stall it. */
function slowing(facts: Facts, { run, scene: { model } }: Assessment): string | null {
  if (blowsUp(facts)) return null;
  for (const { constraint, share, stop } of run?.stalls ?? []) {
    const name = model.constraints.names.at(constraint);
    const own = facts.scene.model;
    const c = runningMotors(own).find((motor) => own.constraints.names.at(motor) === name);
    if (stop || c === undefined || maxForceOf(model, constraint) < maxForceOf(own, c)) continue;
    const before = speedKept(facts.run?.stalls, c);
    if (before >= STALLED && share < Math.max(STALLED, RUNNING * before))
      return share < STALLED
        ? `stalls the motor of ${name}`
        : `slows the motor of ${name} to ${percent(share)} of its speed`;
  }
  return null;
}

/** What a remedy makes worse, of the symptoms up to this rank. Mending a graver fault may bring a lesser one to light. */
export function sideEffect(facts: Facts, result: Assessment, rank: number): string | null {
  // Things that went through each other rest with no overlap, and are none the better for it.
  const wentThrough = (facts.run?.misfits.shareOf("overlap") ?? 0) > 0.5;
  const worse = result.symptoms.find(
    (symptom) =>
      isPastLimit(symptom) &&
      (rankOf(symptom) <= rank || (symptom.sort === "jitter" && !blowsUp(facts))) &&
      !(symptom.sort === "overlap" && wentThrough) &&
      symptom.excess > WORSENS * (sameIn(facts.symptoms, symptom)?.excess ?? 0),
  );
  if (!worse) return null;
  if (worse.sort === "jitter") return describeTrouble(result);
  if (worse.sort === "topple") return "lets the stack topple";
  return worse.sort === "fall" ? "lets a part fall" : `raises the ${worse.label} to ${valueText(worse)}`;
}

/** The lead if a remedy helps it, or else a fault of another kind. What still falls is not helped. */
export function helpedBy(
  { lead, symptoms, verdict }: Facts,
  result: Assessment,
  family: Family,
): Symptom | undefined {
  if (lead && shareLeft(lead, result) <= HELPS.lead) return lead;
  if (lead?.sort === "fall") return undefined;
  const counts = (symptom: Symptom): boolean =>
    !isResidual(symptom) || family === "anchor" || (lead?.sort === "bias" && verdict !== "impossible");
  return symptoms.find(
    (symptom) => isPastLimit(symptom) && counts(symptom) && shareLeft(symptom, result) <= HELPS.other,
  );
}

/** Why a remedy is not offered, or null if it is. */
export function objection(facts: Facts, result: Assessment, family: Family): string | null {
  const { lead, rate } = facts;
  const left = result.symptoms.find((symptom) => isResidual(symptom) && isPastLimit(symptom));
  if (family === "another-method" && left && !blowsUp(result))
    return `leaves the ${left.label} at ${valueText(left)}`;
  const ruledOut = flaw(facts, result);
  if (ruledOut || ON_PRINCIPLE.includes(family) || (family === "calm" && (rate?.value ?? 0) > 1))
    return ruledOut;
  if (!lead) return "has nothing to fix";
  // Smaller spheres always touch less, which is no cure unless it ends the conflict.
  if (family === "radii" && shareLeft(lead, result) > HELPS.radii) return `leaves most of the ${lead.label}`;
  if (family === "brace" && (result.atRest?.shareOf("strain") ?? 0) > OVERBRACED)
    return "makes the links fight each other";
  const helped = helpedBy(facts, result, family);
  if (helped)
    return sideEffect(
      facts,
      result,
      Math.max(rankOf(helped), helped === lead ? 0 : rankOf({ sort: "strain" })),
    );
  if (lead.sort === "fall" && facts.fall?.crossing)
    return result.fall?.crossing
      ? "does not stop it from going through"
      : "stops it from going through, but it still falls";
  return (
    UNCURED[lead.sort] ??
    describeChange(lead.label, (sameIn(result.symptoms, lead)?.excess ?? 0) / lead.excess)
  );
}

/** `share` is a figure with a remedy over the same without it, which is NaN where both are 0. */
export function describeChange(label: string, share: number): string {
  const change = Math.round(100 * (share - 1));
  if (change < 0) return `makes the ${label} only ${-change}% smaller`;
  if (change >= 100) return `makes the ${label} ${formatNumber(share, 3)} times as large`;
  return change > 0 ? `makes the ${label} ${change}% larger` : `hardly changes the ${label}`;
}
