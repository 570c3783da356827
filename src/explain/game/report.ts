// What the runs of a game have shown, as an explanation.
import { listOf } from "../../base/words";
import { formatCount, formatNumber, formatWhole } from "../../math/format";
import type { Cause, Explanation, Fix, Gap, Verdict } from "../explanation";
import { MOST_TARGET_COST } from "../remedies/target";
import { isPastLimit, sameIn, STRAIN_LIMITS } from "../symptoms";
import { figure, percent, sentences, strainText } from "../words";
import { describeFall } from "./causes";
import { moduleText, pastedCode, titleOf, type Patient } from "./fix-module";
import { excessOf, strainIn, strainReading, type Outcome, type Survey } from "./outcome";
import { slows, type Cure, type Search } from "./search";

export interface Findings {
  readonly patient: Patient;
  readonly survey: Survey;
  readonly base: Outcome;
  /** The first frame in which a second run differed. */
  readonly differsAt: number | null;
  /** How many frames the longest run of the game had, and why it had no more. */
  readonly watched: { readonly frames: number; readonly failure?: string };
  readonly causes: readonly Cause[];
  readonly search: Search;
  readonly maxStrain?: number;
}

export function explanationOf(findings: Findings): Explanation {
  const { survey, base, causes, search } = findings;
  const doubt = doubtOf(findings);
  const verdict: Verdict = causes.length > 0 ? "trouble" : doubt ? "unknown" : "healthy";
  const isMeasured = survey.joints.strained > 0 && !base.blowsUp;
  const lead = isMeasured ? base.symptoms[0] : undefined;
  const peak = isMeasured ? strainReading(base, "peak") : undefined;
  const fixes = search.cures.map((cure) => fixOf(findings, cure));
  return {
    verdict,
    summary: verdict === "unknown" ? `Unknown: ${doubt}.` : summarise(findings, verdict),
    why: verdict === "trouble" ? 0 : null,
    engine: survey.engine.title,
    strain: {
      ...(isMeasured ? strainIn(base) : { rest: null, peak: null }),
      frame: peak?.frame ?? null,
      constraint: peak?.id ?? null,
    },
    gap: isMeasured ? base.gap : null,
    figure: { label: lead?.label ?? "peak strain", value: lead?.value ?? null, unit: lead?.unit ?? "%" },
    target: describeTarget(findings, fixes),
    causes,
    fixes,
    rejected: search.rejected,
    notes: notesOn(findings, verdict),
    ...{ sag: null, peak: null, rate: null, convergence: null },
    ...{ restPose: null, exactPose: null, tension: null, profile: null },
  };
}

/** What keeps a game with no trouble from being called healthy. */
function doubtOf({ survey: { joints }, base, differsAt, watched }: Findings): string | null {
  if (joints.strained === 0 && joints.unmeasured.length === 0)
    return `there is nothing to judge, as the game has no joints${joints.springs > 0 ? " but springs, which are meant to stretch" : ""}`;
  const sound = joints.strained > 0 ? ". Nothing went wrong in what was measured" : "";
  if (joints.unmeasured.length > 0) return describeUnmeasured(joints.unmeasured) + sound;
  if (differsAt !== null) return `the game does not repeat itself, so its next run may be worse${sound}`;
  if (watched.failure) return `the game could not be watched to the end${sound}`;
  return base.repose === "unsettled"
    ? `the game did not come to rest, so its strain at rest was not measured${sound}`
    : null;
}

function describeUnmeasured(types: readonly string[]): string {
  const are = types.length === 1 ? "is" : "are";
  return `${formatCount(types.length, "joint")} (${listOf([...new Set(types)], "and")}) ${are} of a type whose error is not measured`;
}

function summarise({ base }: Findings, verdict: Verdict): string {
  if (base.blowsUp) return `The game blows up in frame ${formatWhole(base.blowsUp)}.`;
  const { rest, peak } = strainIn(base);
  const [lead] = base.symptoms;
  const noRest = `It never comes to rest, as it is ${base.repose === "driven" ? "driven" : "in free flight"}.`;
  const gap = `The largest gap is ${figure(base.gap.peak)}`;
  if (verdict === "healthy")
    return rest === null
      ? `Healthy: the strain is ${strainText(peak ?? 0)} at its peak. ${gap}. ${noRest}`
      : `Healthy: the strain is ${strainText(rest)} at rest, and ${strainText(peak ?? 0)} at its peak. ${gap}.`;
  const isPeak = lead.sort === "strain" && lead.when === "peak";
  const isTold = isPeak && lead.id === base.gap.constraint && lead.sentence.includes("has a gap");
  return sentences(
    lead.sentence,
    !isTold &&
      base.gap.constraint !== null &&
      `${gap}, at ${base.gap.constraint} in frame ${formatWhole(base.gap.frame)}.`,
    isTold && "That is the largest gap.",
    isPeak
      ? rest !== null && `At rest the largest strain is ${strainText(rest)}.`
      : `The peak strain is ${strainText(peak ?? 0)}.`,
  );
}

function fixOf(findings: Findings, cure: Cure): Fix {
  const { patient, base, search, maxStrain } = findings;
  const { remedies, outcome, cost } = cure;
  const lead = base.blowsUp ? undefined : base.symptoms[0];
  const error = (lead ? sameIn(outcome.symptoms, lead) : strainReading(outcome, "peak"))?.value ?? 0;
  const moved = Math.round((100 * outcome.travel) / base.travel);
  return {
    title: titleOf(remedies),
    detail: sentences(
      ...new Set(remedies.map(({ detail }) => detail)),
      slows(base, cure) &&
        `Things move only ${moved}% as far in the first half second: it may just slow the game.`,
    ),
    outcome: describeOutcome(findings, outcome),
    code: pastedCode(patient, remedies),
    strain: strainIn(outcome),
    gap: outcome.gap,
    meetsTarget: maxStrain === undefined ? null : search.meetsTarget(outcome),
    expectation: null,
    solver: outcome.gap.rest ?? outcome.gap.peak,
    error,
    total: null,
    left: lead?.value ? error / lead.value : null,
    cost,
    pose: null,
    text: moduleText(patient, remedies),
  };
}

function describeOutcome({ base, differsAt }: Findings, outcome: Outcome): string {
  const { rest, peak } = strainIn(outcome);
  const [lead] = base.symptoms;
  const over = outcome.symptoms.filter(isPastLimit);
  const limits = over.flatMap(({ sort, when = "rest" }) =>
    sort === "strain" ? `${percent(STRAIN_LIMITS[when])} ${when === "rest" ? "at rest" : "at the peak"}` : [],
  );
  const gapOf = ({ peak: length }: Gap): string => figure(length);
  const change = base.blowsUp
    ? `it does not blow up, and the largest gap is ${gapOf(outcome.gap)}`
    : lead.sort === "strain"
      ? `the largest gap falls from ${gapOf(base.gap)} to ${gapOf(outcome.gap)}`
      : `${describeFall(base, outcome)}, and the largest gap is ${gapOf(outcome.gap)}`;
  return sentences(
    `In ${differsAt === null ? "" : "one run of "}${formatCount(outcome.frames, "frame")} ${change}.`,
    `The strain is ${rest === null ? "" : `${strainText(rest)} at rest and `}${strainText(peak ?? 0)} at its peak.`,
    limits.length > 0 ? `Healthy needs under ${limits.toSorted().join(" and ")}.` : over[0]?.sentence,
  );
}

function describeTarget(
  { base, survey, search, maxStrain }: Findings,
  [first]: readonly Fix[],
): Explanation["target"] {
  if (maxStrain === undefined) return null;
  const target = `the target of ${formatNumber(100 * maxStrain)}%`;
  const told = (met: boolean, message: string): Explanation["target"] => ({ maxStrain, met, message });
  if (survey.joints.strained === 0) return told(false, `No strain was measured, to hold against ${target}.`);
  if (search.meetsTarget(base)) return told(true, `The game meets ${target} as it is.`);
  if (first?.meetsTarget) return told(true, `The first fix is the cheapest found that meets ${target}.`);
  const best = first && Math.max(first.strain.rest ?? 0, first.strain.peak ?? 0);
  return told(
    false,
    sentences(
      `None of the fixes that were tried, at up to ${MOST_TARGET_COST} times the cost, meets ${target}.`,
      first && `The first is the best, at ${strainText(best)}.`,
    ),
  );
}

function notesOn({ survey, base, differsAt, watched, search }: Findings, verdict: Verdict): string[] {
  const { joints, levers, engine, caveats } = survey;
  const [first] = search.cures;
  const isTrouble = verdict === "trouble";
  const longer =
    watched.frames > base.frames
      ? `, and the game was watched until frame ${formatWhole(watched.frames)}`
      : "";
  return [
    differsAt !== null &&
      `The game does not repeat itself: a second run differed in frame ${formatWhole(differsAt)}. Does it use Math.random or the clock? Each figure is of one run, and is no promise for the next.`,
    watched.failure &&
      `The game was run on after frame ${formatWhole(base.frames)}, and failed: ${watched.failure}.`,
    isTrouble && joints.unmeasured.length > 0 && `${describeUnmeasured(joints.unmeasured)}.`,
    isTrouble &&
      levers.length === 0 &&
      "The game exports no knobs, so there was nothing to try. Name values for its settings, as in: export const knobs = { iterations: [8, 16, 32] }",
    isTrouble &&
      first &&
      !search.isEnough(first.outcome) &&
      "No fix that was tried cuts the error to a third.",
    joints.late > 0 &&
      search.cures.some(({ remedies }) => remedies.some(({ lines }) => lines?.includes("for ("))) &&
      `The game makes ${formatCount(joints.late, "joint")} after the start. A fix's loop over bodies or joints reaches only those that createWorld made, and was measured so.`,
    base.repose === "jitters" &&
      "It never quite comes to rest, so the figures at rest are the worst of a second in which it was held back.",
    isTrouble &&
      base.repose === "unsettled" &&
      !base.blowsUp &&
      "It did not come to rest, so the strain at rest was not measured.",
    joints.strained > 0 &&
      excessOf(base) < Infinity &&
      `The figures are of ${formatCount(base.frames, "frame")} in ${engine.title.replace(/^Your/, "your")}${longer}. Gaps are in the game's own units. Contacts and springs are not judged.`,
    ...caveats,
    search.untried.length > 0 &&
      `Not tried, to stay within the bound on work: ${[...new Set(search.untried)].join("; ")}.`,
  ].filter((note): note is string => typeof note === "string" && note !== "");
}
