// Decides whether a recording is right, wrong, or too poor to tell.
import { largest } from "../math/dense";
import { formatNumber } from "../math/format";
import type { Model } from "../model/model";
import { diagnose, type Background, type Diagnosis } from "./diagnose";
import { firstDifference, type Difference } from "./difference";
import { UNSEEN, follow, type Evidence } from "./follow";
import { solverFor, type Guess } from "./guesses/guess";
import { otherNumberings } from "./numbering";
import { ProblemError } from "./problem";
import { isInDoubles, type Recording } from "./recording";
import { printedRounding } from "./tolerance";

export interface Finding {
  /** The recording may have been numbered anew, and gained warnings. */
  readonly evidence: Evidence;
  readonly first: Difference | null;
  readonly diagnosis?: Diagnosis | null;
}

/** Few digits are still enough where the last one is this small a share of how far things move. */
const FINE_ENOUGH = 1e-3;

/** Throws a `ProblemError` if the recording cannot tell. */
export function examine(
  model: Model,
  recording: Recording,
  beat?: () => void,
  background?: Background,
): Finding {
  const evidence: Evidence = { model, recording, precision: "floats", beat };
  const withDiagnosis = (held: Evidence, first: Difference): Finding => ({
    evidence: held,
    first,
    diagnosis: diagnose(held, first, background),
  });
  const first = firstDifference(evidence);
  if (!first) return findSubtle(evidence, withDiagnosis) ?? checkGaps(evidence);
  const { doubt } = recording.passes[first.place];
  if (doubt) throw new ProblemError(doubt);

  const coarse = isCoarse(model, recording) ? ({ ...evidence, precision: "printed" } as const) : null;
  const coarseFirst = coarse && firstDifference(coarse);
  const isRounded = coarse && recording.printed?.rounded;
  // Round numbers that never change are more likely a solver that does nothing than one whose work is rounded away.
  if (coarse && !coarseFirst)
    return isRounded || furthestMove(evidence) > 0
      ? (findSubtle(evidence, withDiagnosis) ?? checkDigits(coarse))
      : { evidence, first };

  let finding = isRounded ? null : withDiagnosis(evidence, first);
  if (coarse && coarseFirst && finding?.diagnosis?.remaining !== null)
    finding = withDiagnosis(coarse, coarseFirst);
  const guess = finding?.diagnosis?.remaining === null ? finding.diagnosis.guess : [];
  if (finding && guess.length > 0) {
    if (guess.every(({ harmless }) => harmless)) {
      const told = guess.map(({ says }) => says).join(" ");
      return {
        evidence: withWarning(finding.evidence, `${told} Both are right, so the check uses yours`),
        first: null,
      };
    }
    // Many passes in one line may be no more than a wrong number on it.
    if (guess.every(({ of }) => of !== "repeats")) return finding;
  }
  for (const other of otherNumberings(model, recording)) {
    const renumbered = { ...(coarse ?? evidence), recording: other };
    if (!firstDifference(renumbered)) return coarse ? checkDigits(renumbered) : checkGaps(renumbered);
  }
  return finding ?? { evidence, first };
}

/**
 * A mistake can move things by less than a 32-bit float would round them, as in a short run of a scene in pixels.
 * If a recording is a mistake's result to the last digits that it has, and not the right one, it is that mistake.
 */
function findSubtle(
  evidence: Evidence,
  withDiagnosis: (held: Evidence, first: Difference) => Finding,
): Finding | null {
  const strict: Evidence = { ...evidence, precision: "doubles" };
  const { recording } = evidence;
  const first = (recording.printed !== undefined || isInDoubles(recording)) && firstDifference(strict);
  const finding = first && withDiagnosis(strict, first);
  return finding && finding.diagnosis?.remaining === null ? finding : null;
}

/** A line that agrees only because rounding could have led anywhere since the last has not been checked. */
function checkGaps(evidence: Evidence): Finding {
  for (const { off, rounding, recorded } of follow(evidence, [], "stepwise")) {
    if (largest(off) <= Math.max(UNSEEN * rounding.size, rounding.ofStep)) continue;
    const message =
      `this line is ${formatNumber(largest(off), 2)} away from ours, but over so long a gap rounding alone could do that; ` +
      "write a line more often";
    throw new ProblemError({ message, source: "trace", line: recorded.line });
  }
  return { evidence: withBluntness(evidence), first: null };
}

/** Agreement says little where the passes do so little, or the numbers are so rough, that half their work would agree too. */
function withBluntness(evidence: Evidence): Evidence {
  const { model, recording } = evidence;
  const strict: Evidence = { ...evidence, precision: "doubles" };
  const half: Guess = [{ title: "Half", settings: { omega: model.solver.omega / 2 } }];
  if (recording.origin === "module" || !solverFor(model).hasPasses || firstDifference(evidence, half))
    return evidence;
  if (!recording.printed && !firstDifference(strict) && firstDifference(strict, half)) return evidence;
  const message =
    "this says little about your pass, as one that made only half of each correction would agree too; " +
    "write a line after every pass, of a scene whose links start stretched";
  return withWarning(evidence, message);
}

function withWarning(evidence: Evidence, message: string): Evidence {
  const { warnings = [], passes } = evidence.recording;
  const warning = { message, source: "trace", line: passes[0].line } as const;
  return { ...evidence, recording: { ...evidence.recording, warnings: [...warnings, warning] } };
}

function isCoarse(model: Model, { printed }: Recording): boolean {
  const size = largest(model.nodes.pose) || 1;
  const hasFigures = printed && (printed.rounded || printed.digits > 1);
  return (
    Boolean(hasFigures) &&
    printedRounding(size, "printed", printed) > printedRounding(size, "floats", printed)
  );
}

export function furthestMove({ model, recording }: Evidence): number {
  const start = model.nodes.pose;
  return recording.passes.reduce(
    (most, { positions }) => Math.max(most, largest(positions.map((value, i) => value - start[i]))),
    0,
  );
}

function checkDigits(evidence: Evidence): Finding {
  const { model, recording } = evidence;
  const { printed, passes } = recording;
  const rounding = printedRounding(largest(model.nodes.pose) || 1, "printed", printed);
  const has = `the numbers are rounded to ${formatNumber(2 * rounding)}`;
  const advice = "Print more digits: 9 for floats, as %.9g does, and 17 for doubles";
  if (rounding <= FINE_ENOUGH * furthestMove(evidence))
    return checkGaps(withWarning(evidence, `${has}, so a small mistake would not show. ${advice}`));
  const message = `${has}, which is too coarse to tell a right solver from a wrong one. ${advice}`;
  throw new ProblemError({ message, source: "trace", line: passes[0].line });
}
