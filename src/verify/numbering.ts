// How the lines of a trace are numbered: as the format asks, and as people do instead.
import { formatCount } from "../math/format";
import type { Model } from "../model/model";
import { mostPasses, type PassNumber } from "../solver/tape";
import { ProblemError } from "./problem";
import {
  comparePassNumbers,
  describePassNumber,
  sameSubstep,
  substepsBefore,
  type RecordedPass,
  type Recording,
} from "./recording";

/** The passes between two lines are solved by us, so a mistyped frame must not ask for billions. */
const LONGEST_GAP = 100_000;

function renumbered(
  recording: Recording,
  passes: RecordedPass[],
  message: string,
  line = passes[0].line,
): Recording {
  return {
    ...recording,
    passes,
    warnings: [...(recording.warnings ?? []), { message, source: "trace", line }],
  };
}

/** Reads a count that runs on through the whole trace as one that starts again. */
export function restartCounts(model: Model, recording: Recording): Recording {
  const restart = (key: "substep" | "pass", each: number, before: (pass: RecordedPass) => number): void => {
    const passes = recording.passes.map((pass) => ({ ...pass, [key]: pass[key] - each * before(pass) }));
    const first = recording.passes.find((pass) => before(pass) > 0);
    if (!first || first === recording.passes[0] || passes.some((pass) => pass[key] < 1 || pass[key] > each))
      return;
    const where = key === "pass" && model.solver.substeps > 1 ? "substep" : "frame";
    const message = `"${key}" counts on through the whole trace, but should start again at 1 in each ${where}; it is read as if it did`;
    recording = renumbered(recording, passes, message, first.line);
  };
  restart("substep", model.solver.substeps, ({ frame }) => frame - 1);
  const opening = recording.passes.filter((pass) => substepsBefore(model, pass) === 0);
  for (const each of [model.solver.passes, mostPasses(opening)])
    restart("pass", each, (pass) => substepsBefore(model, pass));
  return recording;
}

/** Other readings of the numbers, to be believed only if the solver then proves right. */
export function* otherNumberings({ world, solver }: Model, recording: Recording): Generator<Recording> {
  const { passes, origin } = recording;
  const alone = (same: typeof sameSubstep): boolean =>
    passes.every((pass, place) => place === 0 || !same(passes[place - 1], pass));
  if (origin !== "trace" || !world || !alone(sameSubstep)) return;
  const atLastPass = passes.map((pass) => ({ ...pass, pass: solver.passes }));
  if (passes.some(({ pass }) => pass !== solver.passes)) {
    const message = `each line holds the last pass, and is read so; write "pass": ${solver.passes}, or leave it out`;
    yield renumbered(recording, atLastPass, message);
  }
  if (!alone((a, b) => a.frame === b.frame)) return;
  const atEnd = atLastPass.map((pass) => ({ ...pass, substep: solver.substeps }));
  if (passes.some(({ substep }) => substep !== solver.substeps))
    yield renumbered(
      recording,
      atEnd,
      'each line holds the end of its frame, and is read so; leave out "substep" and "pass"',
    );
  const earlier = atEnd.map((pass) => ({ ...pass, frame: pass.frame - 1 })).filter(({ frame }) => frame > 0);
  if (earlier.length > 0)
    yield renumbered(
      recording,
      earlier,
      "each line holds the start of its frame, and is read so; write it after the step",
    );
}

export function checkSequence(model: Model, passes: readonly RecordedPass[]): void {
  for (const [place, pass] of passes.entries()) {
    const message = whyOutOfPlace(model, pass, passes[place - 1]);
    if (message) throw new ProblemError({ message, source: "trace", line: pass.line });
  }
}

function whyOutOfPlace(model: Model, moment: PassNumber, before?: RecordedPass): string | undefined {
  const { substeps, passes } = model.solver;
  if (!model.world && (moment.frame > 1 || moment.substep > 1))
    return 'the trace moves on in time, but the scene has no "world", so it has only passes';
  if (moment.substep > substeps)
    return `"substep" is ${moment.substep}, but the scene has ${formatCount(substeps, "substep")}`;
  if (before && comparePassNumbers(before, moment) >= 0) {
    return (
      `${describePassNumber(model, moment)} cannot follow ${describePassNumber(model, before)} on line ${before.line}; ` +
      "each line must come later than the last. Were two runs written to one file, or is a count missing?"
    );
  }
  const count = (at: PassNumber): number => substepsBefore(model, at) * passes + at.pass;
  if (count(moment) - (before ? count(before) : 0) > LONGEST_GAP)
    return `more than ${formatCount(LONGEST_GAP, "pass", "passes")} are missing before this line`;
  return undefined;
}
