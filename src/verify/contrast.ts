// How a result differs from ours, where no guess gives it: in which stage, at which constraint, which way and how far.
import { listOf } from "../base/words";
import { largest } from "../math/dense";
import { formatNumber } from "../math/format";
import { cross, dot, magnitude, subtract, type Vec3 } from "../math/vec3";
import { showValue, type Arithmetic } from "./arithmetic";
import { differenceIn, type Difference } from "./difference";
import { furthestMove } from "./examine";
import { follow, mostPush, type Evidence } from "./follow";
import { solverFor } from "./guesses/guess";
import { describePassNumber, isInDoubles, sameSubstep, substepsBefore } from "./recording";

const MOST_NAMES = 4;
/** Past this, a factor says nothing. */
const FAR_MORE = 100;
/** What differs so many lines later may have another cause. */
const NEARBY = 100;

/** Our numbers and theirs in two columns. */
export function sideBySide(
  { model }: Evidence,
  first: Difference,
  { start }: Arithmetic,
  dimension: number,
): string[] {
  const { node, expected, actual, what } = first;
  const both = (label: string, pick: (result: Vec3) => Vec3): string[] => [
    label,
    ...[expected, actual].map((result) => showValue(pick(result), dimension)),
  ];
  const rows = [
    [model.nodes.names.at(node), "ours", "yours"],
    ...(what === "force"
      ? [both("force", (force) => force)]
      : [both("moves by", (end) => subtract(end, start)), both("ends at", (end) => end)]),
  ];
  const widths = [0, 1].map((column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map(
    ([label, ours, yours]) => `${label.padEnd(widths[0])}   ${ours.padEnd(widths[1])}   ${yours}`,
  );
}

export function describeContrast(
  evidence: Evidence,
  first: Difference,
  { start, movers, steps }: Arithmetic,
): string[] {
  const { model, recording } = evidence;
  const { expected, actual, what, node } = first;
  const isModule = recording.origin === "module";
  const name = model.nodes.names.at(node);
  if (!actual.every(Number.isFinite)) {
    return [
      steps.some(({ skipped }) => skipped === "pinned")
        ? "Both ends are pinned, so wA + wB is 0: skip such a constraint before dividing."
        : `Your result is not a number. Look for a division by zero${isModule ? ", or a misspelt property" : ""}.`,
    ];
  }
  if (what === "force")
    return [`No known mistake gives this result. Your force is ${relation(expected, actual, "large")}.`];
  if (furthestMove(evidence) === 0 && !isModule) {
    const cause = model.world
      ? "Is gravity missing, or are the positions never written back?"
      : "Are the corrections made to copies?";
    return [`Nothing in your trace ever moves. ${cause} If you round what you print, print more digits.`];
  }

  const [ours, yours] = [subtract(expected, start), subtract(actual, start)];
  const named = movers.length > MOST_NAMES ? [...movers.slice(0, MOST_NAMES - 1), "others"] : movers;
  const [ourSize, yourSize] = [ours, yours].map((move) => formatNumber(magnitude(move)));
  const isPredicted = !isModule && model.world && first.pass === 1;
  const our =
    magnitude(ours) === 0
      ? `Our pass leaves ${name} where it ${isPredicted ? "was predicted" : "is"}.`
      : `In our pass, ${listOf(named, "and")} ${named.length > 1 ? "move" : "moves"} ${name} by ${ourSize}${isPredicted ? " from its predicted place" : ""}.`;
  const your =
    magnitude(yours) === 0
      ? "Yours leaves it there."
      : magnitude(yours) > FAR_MORE * magnitude(ours)
        ? `Yours ends ${yourSize} from there.`
        : `Your move is ${relation(ours, yours, "far")}.`;
  const off = subtract(actual, expected).map(Math.abs);
  const axes = ["x", "y", "z"].filter((_, axis) => off[axis] > 1e-6 * Math.max(...off));
  const along = axes.length === 1 && ours.filter(Boolean).length > 1 ? [`Only ${axes[0]} differs.`] : [];
  return [
    ["No known mistake gives this result.", ...describeStage(evidence, first)].join(" "),
    [our, your, ...along].join(" "),
  ];
}

/** "0.5 times as far, in the same direction". */
function relation(ours: Vec3, theirs: Vec3, measure: string): string {
  if (magnitude(ours) === 0) return "not zero, but ours is";
  if (magnitude(theirs) === 0) return "zero";
  const degrees = (Math.atan2(magnitude(cross(ours, theirs)), dot(ours, theirs)) * 180) / Math.PI;
  const direction =
    degrees < 0.05
      ? "in the same direction"
      : degrees > 179.95
        ? "in the opposite direction"
        : `turned by ${formatNumber(degrees, 3)}°`;
  const factor = formatNumber(magnitude(theirs) / magnitude(ours));
  return `${factor === "1" ? "just" : `${factor} times`} as ${measure}, ${direction}`;
}

/** A substep's first line holds its prediction too. Its later lines hold a pass alone, and so tell the two apart. */
function describeStage(evidence: Evidence, first: Difference): string[] {
  const { model, recording } = evidence;
  const { passes, origin } = recording;
  if (origin === "module" || first.way === "free") return [];
  const followsOne = (place: number): boolean => {
    const [before, recorded] = [passes[place - 1], passes[place]];
    return place > 0 && sameSubstep(before, recorded) && before.pass + 1 === recorded.pass;
  };
  if (followsOne(first.place))
    return ["It differs in the pass itself, which starts from your own last line."];
  const since = first.place > 0 ? substepsBefore(model, passes[first.place - 1]) : -1;
  if (first.pass > 1 || substepsBefore(model, first) > since + 1)
    return [
      "Passes are missing before this line, so the difference may start in one. Write a line after each pass to see where.",
    ];
  if (!model.world) return [];

  let agreeing = 0;
  for (const comparison of follow(evidence, [], "stepwise")) {
    if (comparison.place > first.place + NEARBY) break;
    if (comparison.idle || !followsOne(comparison.place)) continue;
    if (differenceIn(comparison, "stepwise"))
      return [
        `Look in the pass: ${describePassNumber(model, comparison.recorded)} differs too, and has no prediction in it.`,
      ];
    const [before, after] = [passes[comparison.place - 1].positions, comparison.recorded.positions];
    if (largest(after.map((value, i) => value - before[i])) > 10 * comparison.rounding.ofStep) agreeing++;
  }
  if (agreeing === 0)
    return ["This line holds both the prediction and the first pass, and either may differ."];
  const stage = since < 0 ? "the prediction" : "the last substep's velocity update, or in the prediction";
  return [`Your later passes agree with ours, so look in ${stage}.`];
}

/** For a difference that no single step shows. */
export function describeDrift(evidence: Evidence): string[] {
  const { model, recording } = evidence;
  const solver = solverFor(model);
  let [worst, computed, where] = [0, 0, recording.passes[0]];
  for (const { off, recorded, rounding } of follow(evidence, [], "free", solver)) {
    if (largest(off) > worst) [worst, computed, where] = [largest(off), rounding.computed, recorded];
  }
  const coarse = !isInDoubles(recording) && computed > 4 * mostPush(model) && furthestMove(evidence) > 0;
  return [
    `No single step is off by more than rounding, but the errors add up: to ${formatNumber(worst, 3)} after ${describePassNumber(model, where)}.` +
      (coarse
        ? " 32-bit floats can do that here, as they are nearly too coarse for a substep's fall, g h². Try doubles, or fewer substeps."
        : ""),
  ];
}
