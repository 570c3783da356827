// Why a game's joints give way. A cause is named only if a run without it was better.
import type { Family } from "../../engines/tuning";
import { formatWhole } from "../../math/format";
import type { Cause, CauseCode } from "../explanation";
import { isPastLimit, sameIn, valueText } from "../symptoms";
import { figure, sentences, strainText, uncapitalised } from "../words";
import { excessOf, firstDifference, strainIn, strainReading, type Outcome } from "./outcome";
import { ENOUGH, slows, type Attempt, type Cure } from "./search";

const BLAMED: Partial<Record<Family, CauseCode>> = {
  masses: "mass-ratio",
  stiffness: "low-stiffness",
  inertia: "low-inertia",
  order: "order",
  effort: "too-few-passes",
  knob: "setting",
};
/** The most of the error that a cure may leave for its cause to be blamed. */
const LEAVES = 0.75;
/** So much more work that does not help shows that none would. */
const CONCLUSIVE_COST = 16;

/** `calm` is the run without `beforeFrame`, if there was one. */
export function causesOf(base: Outcome, attempts: readonly Attempt[], calm: Outcome | null): Cause[] {
  const ids = base.symptoms[0]?.id ? [base.symptoms[0].id] : [];
  const cause = (code: CauseCode, message: string): Cause => ({ code, message, ids, items: [] });
  const left = ({ outcome }: Attempt): number => excessOf(outcome) / excessOf(base);
  const alone = attempts
    .filter((attempt): attempt is Cure => attempt.remedies.length === 1 && !attempt.objection)
    .filter((cure) => !slows(base, cure))
    .sort((a, b) => excessOf(a.outcome) - excessOf(b.outcome));
  const shown = Object.entries(BLAMED).flatMap(([family, code]) => {
    const cure = alone.find(({ families }) => families[0] === family);
    if (!cure || left(cure) > LEAVES) return [];
    const [{ title, fact }] = cure.remedies;
    // Enough work cures nearly anything, so it is blamed after whatever makes so much of it necessary.
    const weight = family === "effort" ? ENOUGH : left(cure);
    const message = sentences(fact, `With ${uncapitalised(title)} ${describeFall(base, cure.outcome)}.`);
    return { weight, cause: cause(code, message) };
  });
  const causes = shown.sort((a, b) => a.weight - b.weight).map((each) => each.cause);
  const motion = describeMotion(base, calm);
  if (motion) causes.push(cause("motion", motion));
  if (causes.length > 0) return causes;

  if (base.blowsUp) return [cause("energy-gain", "Its speeds grow until its numbers are no longer finite.")];
  const most = attempts.findLast(
    ({ families, outcome }) =>
      families.join() === "effort" && outcome && firstDifference(base, outcome) !== null,
  );
  if (most?.outcome && (most.cost ?? 0) >= CONCLUSIVE_COST && left(most) > LEAVES && left(most) < 1 / LEAVES)
    return [
      cause(
        "impossible",
        `${figure(most.cost ?? 0)} times the work leaves the error about as it is. The joints may ask for what no pose allows, or the game may move their ends itself.`,
      ),
    ];
  return [cause("unexplained", "The engine's step ends with its joints unmet, and no run showed why.")];
}

/** "the peak strain falls from 412% to 0.9%". */
export function describeFall(base: Outcome, after: Outcome): string {
  const [lead] = base.symptoms;
  if (base.blowsUp) return "it does not blow up";
  const value = sameIn(after.symptoms, lead)?.value;
  if (value === undefined && lead.sort === "strain")
    return `the peak strain falls from ${strainText(strainIn(base).peak ?? 0)} to ${strainText(strainIn(after).peak ?? 0)}`;
  return `the ${lead.label} falls from ${valueText(lead)} to ${valueText({ ...lead, value: value ?? 0 })}`;
}

function describeMotion(base: Outcome, calm: Outcome | null): string | null {
  const reading = strainReading(base, "peak");
  const { rest, peak } = strainIn(base);
  if (!reading || !isPastLimit(reading) || peak === null || (rest !== null && peak < 3 * rest)) return null;
  const without = calm && strainIn(calm).peak;
  if (without !== null && without < peak / 2)
    return `What beforeFrame does loads the joints: without it the peak strain is ${strainText(without)}.`;
  return rest === null
    ? null
    : `A swing, a landing or the start loads the joints in frame ${formatWhole(reading.frame ?? 0)}: at rest the strain is ${strainText(rest)}.`;
}
