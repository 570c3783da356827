import { formatNumber } from "../../math/format";
import { isUnfinished, solverShare, type Assessment } from "../assessment";
import type { Facts } from "../facts";
import { describeTrouble } from "../trouble";
import type { Family } from "./remedy";

/** These are offered for being right, even where they leave more error. */
const ON_PRINCIPLE: readonly Family[] = ["mistakes", "springs", "compliance"];
/** A remedy must leave no more than this share of the error. */
const HELPS = 0.95;

/** Why a remedy is not offered, or null if it is. */
export function objection(facts: Facts, result: Assessment, family: Family): string | null {
  const calmer =
    facts.trouble === "jitters" && result.trouble === "jitters" && jitterOf(result) < jitterOf(facts) / 2;
  if (result.trouble && !calmer) return describeTrouble(result);
  const { run, rest, scene } = result;
  if (isUnfinished(result) || (run?.cutShort && run.frames < (facts.run?.frames ?? 0)))
    return "could not be run to its end within the bound on work";
  // What has broken no longer sags.
  const breaks = facts.run?.broken.length === 0 && !facts.trouble ? run?.broken[0] : undefined;
  if (breaks) return `breaks ${scene.model.constraints.names.at(breaks.constraint)} in frame ${breaks.frame}`;
  if (facts.depth && !result.depth && !ON_PRINCIPLE.includes(family)) return "could not be solved exactly";
  if (ON_PRINCIPLE.includes(family) || (family === "stiffness" && result.depth && !facts.depth)) return null;
  if (result.depth && solverShare(result) < -Math.max(5 * result.tolerance, facts.trouble ? 0 : facts.error))
    return "comes to rest in the wrong shape";
  if (facts.trouble && !calmer) return null;
  if (rest?.ending === "jitters" && facts.rest?.ending === "settled") return "never comes to rest";
  if (
    run &&
    facts.run &&
    run.peak.frame > 0 &&
    run.peak.stretch > 1.5 * facts.run.peak.stretch + facts.tolerance
  )
    return `stretches by ${formatNumber(run.peak.stretch, 3)} in frame ${run.peak.frame}, more than the scene does`;
  if (family === "calm" && (facts.rate?.value ?? 0) > 1) return null;
  const share = result.error / facts.error;
  return share <= HELPS ? null : describeErrorChange(share);
}

/** `share` is the error with a remedy over the error without it, which is NaN where both are 0. */
export function describeErrorChange(share: number): string {
  const percent = Math.round(100 * (share - 1));
  if (percent < 0) return `makes the error only ${-percent}% smaller`;
  if (percent >= 100) return `makes the error ${formatNumber(share, 3)} times as large`;
  return percent > 0 ? `makes the error ${percent}% larger` : "hardly changes the error";
}

function jitterOf({ rest }: Assessment): number {
  return rest?.jitter ?? Infinity;
}
