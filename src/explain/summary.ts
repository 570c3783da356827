import { FORMATS } from "../formats/registry";
import { formatCount, formatNumber } from "../math/format";
import { GROUND } from "../model/contact-ids";
import { canStrain } from "../solver/strain";
import { isUnfinished, strainOfRun } from "./assessment";
import { isIntended } from "./causes/causes";
import { isDriven } from "./drives";
import type { Cause, Explanation, Fix, Verdict } from "./explanation";
import type { Facts } from "./facts";
import { MOST_TARGET_COST, strainToMeet } from "./remedies/target";
import { describeBreaks, describeStalls, describeTrouble, isResidual, valueText } from "./symptoms";
import { figure, passesText, sentences, strainText, UNSTRAINED } from "./words";

export function verdictOf(facts: Facts, causes: readonly Cause[]): Verdict {
  if (!causes.every(isIntended)) return "trouble";
  return facts.scene.model.nodes.count === 0 || isUnfinished(facts) || facts.run?.cutShort
    ? "unknown"
    : "healthy";
}

/** What is wrong, with its number; or what was checked; or what could not be. */
export function summarise(facts: Facts, verdict: Verdict): string {
  const { lead, scene, beam } = facts;
  if (scene.model.nodes.count === 0)
    return "There is nothing to judge: the scene has no particles or bodies.";
  if (verdict === "unknown") return `Unknown: ${describeUnmeasured(facts)}.`;
  const checked = describeChecked(facts);
  const sag = (!lead || (isResidual(lead) && lead.when !== "peak")) && describeSag(facts);
  if (beam && (!lead || lead.sort === "droop"))
    return `${scene.model.nodes.names.at(beam.tip)} droops by ${figure(beam.droop)}, while its links are off their lengths by at most ${strainText(strainOfRun(facts).rest ?? 0)}.`;
  if (sag && lead?.sort === "droop" && facts.depth?.drooping === facts.depth?.node) return sag;
  return sentences(
    lead
      ? describeLead(facts)
      : verdict === "healthy"
        ? `Healthy: ${checked}.`
        : `The scene has a fault, though ${checked}.`,
    facts.trouble === "jitters" && lead?.sort !== "jitter" && `It also ${describeTrouble(facts)}.`,
    sag,
    lead?.sort !== "snap" && describeBreaks(facts),
    lead?.sort !== "stall" && describeStalls(facts, facts.run?.stalls ?? []),
  );
}

/** With its other half: a peak is told with the same at rest, and the other way round. */
function describeLead({ lead, symptoms, still, atRest, hasRest, run }: Facts): string | undefined {
  if (!lead?.when || still) return lead?.sentence;
  const other = symptoms.find(({ sort, when }) => sort === lead.sort && when !== lead.when);
  if (lead.when === "peak") {
    const isSame = other?.items[0]?.index === lead.items[0]?.index;
    if (lead.sort !== "strain") return sentences(lead.sentence, other && other.excess >= 1 && other.sentence);
    const rest = atRest && hasRest && strainText(atRest.shareOf("strain"));
    return sentences(lead.sentence, rest && `At rest ${isSame ? "its" : "the largest"} strain is ${rest}.`);
  }
  const isHigher = other && (other.value ?? 0) > 1.1 * (lead.value ?? 0);
  const frame = run?.misfits.worst[lead.sort as "strain"]?.frame;
  return sentences(
    lead.sentence,
    isHigher && lead.sort === "strain" && `The peak is ${valueText(other)}, in frame ${frame}.`,
  );
}

function describeChecked(facts: Facts): string {
  const { judged, still, run, hasRest, scene } = facts;
  const { rest, peak } = strainOfRun(facts);
  const isStrained = canStrain(scene.model);
  if (still && judged.schedule.positional.length === 0) return "there is nothing for the passes to solve";
  if (still)
    return `after ${passesText(Math.min(judged.passes, still.passes || Infinity))} the largest strain is ${strainText(rest ?? 0)}`;
  if (!isStrained || Math.max(rest ?? 0, peak ?? 0) < UNSTRAINED)
    return `${run?.ending === "at-rest" ? "from its start to its rest" : `in ${formatCount(run?.frames ?? 0, "frame")}`} nothing ${isStrained ? "is strained, " : ""}falls for ever or blows up`;
  const why = isDriven(scene.model) ? "driven" : "in free flight";
  return hasRest && rest !== null
    ? `the strain is ${strainText(rest)} at rest, and ${strainText(peak ?? 0)} at its peak`
    : `the strain is ${strainText(peak ?? 0)} at its peak${hasRest ? "" : `. It is ${why}, so it has no pose at rest to judge`}`;
}

function describeSag({ sag, hasRest, tolerance, lead, rest, depth }: Facts): string | false {
  const lies = rest?.supports.some(({ touch }) => touch.side === depth?.node && touch.other === GROUND);
  if (!sag?.hangs || !hasRest || lies || (lead && sag.total < 0)) return false;
  const { particle, total, solver } = sag;
  const place = total < 0 ? `stands ${formatNumber(-total)} above` : `hangs ${formatNumber(total)} below`;
  const share =
    Math.abs(solver) < 1e-2 * tolerance
      ? "as an exact solve would have it"
      : `${figure(Math.abs(solver))} ${solver > 0 ? "lower" : "higher"} than an exact solve would have it`;
  // The centre of a body that holds it may be anywhere, and then says nothing.
  if (Math.abs(solver) > Math.abs(total) * (1 + 1e-3)) return `${particle} rests ${share}.`;
  return `${particle} ${place} its pin, ${share}.`;
}

function describeUnmeasured({ run, still, judged }: Facts): string {
  if (still)
    return `the bound on work allowed only ${passesText(still.passes)} of the ${formatNumber(judged.passes, 9)}, so the strain after them was not measured`;
  if (run?.frames === 0)
    return "one frame takes more work than the bound allows, so neither the run nor the pose at rest was measured";
  return run?.cutShort
    ? `the bound on work allowed only ${formatCount(run.frames, "frame")}, which is too few to find the peak. Nothing went wrong in those`
    : "the scene did not come to rest within the bound on work, so the strain at rest was not measured. Nothing went wrong in its run";
}

export function describeTarget(
  facts: Facts,
  fixes: readonly Fix[],
  maxStrain: number,
): Explanation["target"] {
  const [first] = fixes;
  const target = `${formatNumber(100 * maxStrain)}%`;
  const told = (met: boolean, message: string): Explanation["target"] => ({ maxStrain, met, message });
  const cost = `${figure(first?.cost ?? 0)} times the cost`;
  if (strainToMeet(facts) <= maxStrain)
    return told(
      true,
      sentences(
        facts.lead
          ? `The strain is under the target of ${target} already, so the trouble lies elsewhere.`
          : `The scene meets the target of ${target} as it is.`,
        !facts.lead && first?.meetsTarget && (first.cost ?? 1) < 1 && `So does the first fix, at ${cost}.`,
      ),
    );
  if (first?.meetsTarget)
    return told(true, `The first fix is the cheapest found that meets the target of ${target}, at ${cost}.`);
  const tried = facts.still ? "" : `, at up to ${MOST_TARGET_COST} times the cost,`;
  const best = first && Math.max(first.strain.rest ?? 0, first.strain.peak ?? Infinity);
  return told(
    false,
    sentences(
      `None of the fixes that were tried${tried} meets the target of ${target}.`,
      best < Infinity && `The first is the best, at ${strainText(best)}.`,
      !FORMATS[facts.scene.format].complete &&
        "Few remedies can be written in a joint file: convert it to a scene file for the rest.",
    ),
  );
}

/** What was left out, or could not be found. */
export function notesOn(facts: Facts, verdict: Verdict, untried: readonly string[]): string[] {
  const { run, rest, still, failure, rigid, solution, rate, scene, hanging, hasRest, lead } = facts;
  const frames = (count: number): string => formatCount(count, "frame");
  const restless = rest && scene.model.nodes.names.at(rest.restless);
  const isRestless = hasRest && (rest?.jitter ?? 0) > facts.tolerance / 100;
  const isTold = verdict === "unknown";
  return [
    rest &&
      hasRest &&
      scene.model.events.length > 0 &&
      "The figures at rest are for the scene as its events leave it.",
    run?.cutShort &&
      !isTold &&
      `The bound on work allowed only ${frames(run.frames)} of the real run, so a later peak or blow-up would be missed.`,
    !isTold &&
      isUnfinished(facts) &&
      `The bound on work ran out before ${still ? "the last pass" : "it came to rest"}, so the strain there was not measured.`,
    rest?.ending === "drifts" &&
      isRestless &&
      `A copy under drag keeps sliding, ${restless} by ${formatNumber(2 * rest.jitter, 2)} in 60 frames, so the figures at rest are their mean.`,
    rest?.ending === "jitters" &&
      isRestless &&
      `A copy under drag still jitters by ${formatNumber(rest.jitter, 2)}, so the figures at rest are a mean of 60 frames.`,
    solution?.balanced && "The scene only balances as it stands. A nudge to the side would topple it.",
    failure === "too-large" &&
      `The scene is too large for an exact solve${hanging.sags ? ", so the sag is not split" : ""}.`,
    failure === "no-convergence" &&
      (hanging.sags || lead) &&
      `The exact solve found no ${hanging.sags ? "pose at rest, so the sag is not split" : "solution"}.`,
    rigid?.verdict === "impossible" &&
      solution?.verdict !== "impossible" &&
      facts.sag?.hangs &&
      "If the springs and compliant constraints were rigid they could not all hold, so the geometry in the sag is that of the nearest pose.",
    rate?.exact === false && "The scene is too large to find its slowest mode, so the rate is a lower bound.",
    untried.length > 0 && `Not tried, to stay within the bound on work: ${[...new Set(untried)].join("; ")}.`,
  ].filter((note) => typeof note === "string");
}
