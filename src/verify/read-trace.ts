import { formatCount } from "../math/format";
import type { Model } from "../model/model";
import type { PassNumber } from "../solver/tape";
import { ProblemError } from "./problem";
import {
  comparePassNumbers,
  describePassNumber,
  recordedSprings,
  type RecordedPass,
  type Recording,
} from "./recording";
import { LineError, fieldsOf, isRecord, parseJson, readCount, readVectors } from "./trace-line";
import { EXAMPLE_LINE, objectsOf } from "./trace-objects";

/** The passes between two lines are solved by us, so a mistyped frame must not ask for billions. */
const LONGEST_GAP = 100_000;
const DOUBLE_DIGITS = 15;

/** Reads JSON Lines, one for each finished pass. Throws a `ProblemError` that names the first bad line. */
export function readTrace(text: string, model: Model, beat?: () => void): Recording {
  const passes: RecordedPass[] = [];
  const springCount = recordedSprings(model).length;
  for (const { content, line } of objectsOf(text)) {
    beat?.();
    try {
      const value = parseJson(content);
      if (!isRecord(value)) throw new LineError(whyUnreadable(content));
      const pass = readPass(fieldsOf(value), model, springCount);
      checkSequence(model, passes.at(-1), pass);
      passes.push({ ...pass, line });
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      throw new ProblemError({ message: error.message, source: "trace", line });
    }
  }
  if (passes.length === 0) {
    const message = `the trace is empty; write one line after each pass, such as ${EXAMPLE_LINE}`;
    throw new ProblemError({ message, source: "trace" });
  }
  return { origin: "trace", passes, printed: precisionOf(passes) };
}

function whyUnreadable(content: string): string {
  if (content.includes("'")) return "JSON takes double quotes; in Python, print json.dumps(line)";
  return `this line is not valid JSON; it should look like ${EXAMPLE_LINE}`;
}

function readPass(fields: Map<string, unknown>, model: Model, springCount: number): RecordedPass {
  for (const key of ["pass", "positions"]) {
    if (!fields.has(key)) throw new LineError(`"${key}" is missing; a line looks like ${EXAMPLE_LINE}`);
  }
  const forces = fields.get("springforces") ?? undefined;
  return {
    frame: readCount("frame", fields.get("frame") ?? 1),
    substep: readCount("substep", fields.get("substep") ?? 1),
    pass: readCount("pass", fields.get("pass")),
    positions: readVectors("positions", fields.get("positions"), model.nodes.particleCount, "particle"),
    springForces:
      forces === undefined ? undefined : readVectors("springForces", forces, springCount, "spring"),
  };
}

function checkSequence(model: Model, before: RecordedPass | undefined, moment: PassNumber): void {
  const { substeps, passes } = model.solver;
  if (!model.world && (moment.frame > 1 || moment.substep > 1)) {
    throw new LineError('the trace moves on in time, but the scene has no "world", so it has only passes');
  }
  if (moment.substep > substeps) {
    throw new LineError(
      `"substep" is ${moment.substep}, but the scene has ${formatCount(substeps, "substep")}`,
    );
  }
  if (before && comparePassNumbers(before, moment) >= 0) {
    throw new LineError(
      `${describePassNumber(model, moment)} cannot follow ${describePassNumber(model, before)} on line ${before.line}; ` +
        "each line must come later than the last. Were two runs written to one file, or is a count missing?",
    );
  }
  const count = ({ frame, substep, pass }: PassNumber): number =>
    ((frame - 1) * substeps + substep - 1) * passes + pass;
  if (count(moment) - (before ? count(before) : 0) > LONGEST_GAP) {
    throw new LineError(
      `more than ${formatCount(LONGEST_GAP, "pass", "passes")} are missing before this line`,
    );
  }
}

function precisionOf(passes: readonly RecordedPass[]): Recording["printed"] {
  let digits = 0;
  let decimals = 0;
  for (const { positions } of passes) {
    for (const value of positions) {
      if (!Number.isFinite(value)) continue;
      const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
      const own = mantissa.replace(".", "").length;
      if (own >= DOUBLE_DIGITS) return undefined;
      digits = Math.max(digits, own);
      decimals = Math.max(decimals, own - 1 - Number(exponent));
    }
  }
  return { digits, decimals };
}
