import { formatCount } from "../math/format";
import { norm, type Vec3 } from "../math/vec3";
import type { Model } from "../model/model";
import { MISTAKE_NOTES } from "../solver/mistakes/notes";
import type { Arithmetic } from "./arithmetic";
import type { Diagnosis, Settings } from "./diagnose";
import type { Difference } from "./follow";
import { describePassNumber, type Recording } from "./recording";

/** What to tell the author, a sentence or two to each entry. */
export function adviceFor(
  model: Model,
  recording: Recording,
  first: Difference,
  arithmetic: Arithmetic,
  diagnosis: Diagnosis | null,
): string[] {
  if (!diagnosis) return [hintFor(model, recording, first, arithmetic)];
  const { mistakes, settings, remaining } = diagnosis;
  const advice = mistakes.map((mistake) => {
    const { sentence, remedy } = MISTAKE_NOTES[mistake];
    return `This is the classic mistake "${mistake}". ${sentence} ${remedy}`;
  });
  const keys = Object.keys(settings) as (keyof Settings)[];
  if (keys.length > 0) {
    const list = (from: Settings | Model["solver"]): string =>
      keys
        .map((key) => `"${key}": ${Array.isArray(from[key]) ? "a list" : JSON.stringify(from[key])}`)
        .join(" and ");
    const meant = mistakes.includes("stale-positions") ? "If that was meant, it" : "Apart from that, it";
    advice.push(
      `${mistakes.length === 0 ? "Your solver" : meant} is right for ${list(settings)}, but the scene has ${list(model.solver)}.`,
    );
  }
  if (remaining) {
    const where = `${describePassNumber(model, remaining)}, at ${model.nodes.names.at(remaining.node)}`;
    advice.push(
      `That is not all: even with it allowed for, the results part at ${where}. Mend it and check again.`,
    );
  }
  return advice;
}

/** The factor that turns `ours` into `theirs`, if the two lie along one line. */
function ratioOf(ours: Vec3, theirs: Vec3): number | null {
  const size = norm(...ours);
  const ratio = ours.reduce((sum, value, axis) => sum + value * theirs[axis], 0) / (size * size);
  const off = norm(theirs[0] - ratio * ours[0], theirs[1] - ratio * ours[1], theirs[2] - ratio * ours[2]);
  return off <= 1e-4 * size ? ratio : null;
}

function hintFor(
  model: Model,
  recording: Recording,
  first: Difference,
  { start, steps }: Arithmetic,
): string {
  const name = model.nodes.names.at(first.node);
  const isModule = recording.origin === "module";
  if (first.what === "missing") {
    return `The trace has ${formatCount(first.pass - 1, "pass", "passes")} here, but the scene asks for ${model.solver.passes}, and there was work left.`;
  }
  if (!first.actual.every(Number.isFinite)) {
    return steps.some(({ skipped }) => skipped === "pinned")
      ? "Both ends are pinned, so wA + wB is 0: skip such a constraint before dividing."
      : `Your result is not a number. Look for a division by zero${isModule ? ", or a misspelt property" : ""}.`;
  }
  if (first.what === "force") {
    const ratio = ratioOf(first.expected, first.actual);
    if (norm(...first.actual) === 0)
      return `Your force is zero.${isModule ? " Is springForce still empty?" : ""}`;
    if (ratio !== null && Math.abs(ratio + 1) < 1e-4) {
      return "Your force has the wrong sign: it is the force on b. A stretched spring pulls a towards b.";
    }
  } else {
    const moved = (to: Vec3): Vec3 => [to[0] - start[0], to[1] - start[1], to[2] - start[2]];
    const ratio = ratioOf(moved(first.expected), moved(first.actual));
    if (norm(...moved(first.actual)) === 0) {
      return `Your pass left ${name} where it was.${isModule ? " projectPass must change the particles' x, y and z in place." : ""}`;
    }
    if (ratio !== null && Math.abs(ratio + 1) < 1e-4) {
      return `${name} moved by the right amount in the wrong direction: check the sign of the correction.`;
    }
  }
  return "None of the classic mistakes gives this result. Print your own terms, and compare them with ours.";
}
