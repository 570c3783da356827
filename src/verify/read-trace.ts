import { LineIndex } from "../base/lines";
import { formatCount } from "../math/format";
import type { Model } from "../model/model";
import { checkSequence, restartCounts } from "./numbering";
import { ProblemError, type Problem } from "./problem";
import { recordedSprings, type Printed, type RecordedPass, type Recording } from "./recording";
import { doubtfulVector, given, readCount, readVectors, textOf } from "./trace-line";
import {
  DECIMAL_COMMA,
  EXAMPLE_LINE,
  TraceError,
  piecesOf,
  type WrittenObject,
  type Written,
} from "./trace-text";

const DOUBLE_DIGITS = 15;

/** Reads a line for each finished pass. Throws a `ProblemError` that names the first bad line. */
export function readTrace(text: string, model: Model, beat?: () => void): Recording {
  const lines = new LineIndex(text);
  const problemAt = (at: number, message: string): Problem => {
    const { line, column } = lines.positionAt(at);
    return { message, source: "trace", line: line + 1, column: column + 1 };
  };
  const springCount = recordedSprings(model).length;
  const passes: RecordedPass[] = [];
  const others: number[] = [];
  let printed: Printed | undefined = { digits: 0, decimals: 0, largest: 0, rounded: false };
  let cut: Problem | undefined;
  try {
    for (const piece of piecesOf(text)) {
      beat?.();
      if (piece.type === "object") {
        const positions = piece.object.value.get("positions");
        if (!positions)
          throw new TraceError(
            `"positions" is missing; a line looks like ${EXAMPLE_LINE}`,
            piece.object.start,
          );
        const odd = model.dimension === 2 && doubtfulVector(text, positions);
        passes.push({
          ...readPass(text, piece.object, positions, model, springCount),
          line: lines.positionAt(piece.object.start).line + 1,
          doubt: odd
            ? problemAt(
                odd.start,
                `${textOf(text, odd)} has three numbers, in a flat scene; ${DECIMAL_COMMA}`,
              )
            : undefined,
        });
        printed &&= withPrecisionOf(text.slice(positions.start, positions.end), printed);
      } else if (piece.type === "other") others.push(piece.at);
      else
        cut = problemAt(
          piece.at,
          "the last line is cut off; flush or close the file before the program ends",
        );
    }
  } catch (error) {
    throw error instanceof TraceError ? new ProblemError(problemAt(error.at, error.message)) : error;
  }

  if (passes.length === 0) {
    const advice = `write one line after each pass, such as ${EXAMPLE_LINE}`;
    const nothing: Problem =
      others.length > 0
        ? problemAt(others[0], `no line here has "pass" and "positions"; ${advice}`)
        : { message: `the trace is empty; ${advice}`, source: "trace" };
    throw new ProblemError(cut ?? nothing);
  }
  const skipped =
    others.length > 1 ? `this and ${formatCount(others.length - 1, "later line")} hold` : "this holds";
  const warnings = [
    ...others
      .slice(0, 1)
      .map((at) => problemAt(at, `${skipped} no pass, and ${others.length > 1 ? "are" : "is"} skipped`)),
    ...(cut ? [cut] : []),
  ];
  const recording = restartCounts(model, {
    origin: "trace",
    passes,
    printed,
    warnings,
    cut: cut !== undefined,
  });
  checkSequence(model, recording.passes);
  return recording;
}

function readPass(
  text: string,
  { value: fields, start }: WrittenObject,
  positions: Written,
  { world, solver, nodes, dimension }: Model,
  springCount: number,
): RecordedPass {
  const [frame, substep, pass] = ["frame", "substep", "pass"].map((key) => {
    const written = given(fields.get(key));
    return written && readCount(text, key, written);
  });
  if (pass === undefined && !(world && frame))
    throw new TraceError(`"pass" is missing; a line looks like ${EXAMPLE_LINE}`, start);
  const forces = given(fields.get("springforces"));
  return {
    frame: frame ?? 1,
    substep: substep ?? (pass === undefined ? solver.substeps : 1),
    pass: pass ?? solver.passes,
    positions: readVectors(text, positions, {
      key: "positions",
      count: nodes.particleCount,
      thing: "particle",
      dimension,
    }),
    springForces:
      forces &&
      readVectors(text, forces, { key: "springForces", count: springCount, thing: "spring", dimension }),
  };
}

/** Undefined once a number has all the digits of a double. */
function withPrecisionOf(
  numbers: string,
  { digits, decimals, largest, rounded }: Printed,
): Printed | undefined {
  for (const [all, whole, fraction = "", exponent = 0] of numbers.matchAll(
    /-?\b(\d+)(?:\.(\d*))?(?:e([-+]?\d+))?/gi,
  )) {
    digits = Math.max(digits, (whole + fraction).replace(fraction ? /^0+/ : /^0+|0{9,}$/g, "").length);
    decimals = Math.max(decimals, fraction.length - Number(exponent));
    largest = Math.max(largest, Math.abs(Number(all)));
    rounded ||= /\d0$/.test(fraction) || all === "-0.0";
  }
  return digits >= DOUBLE_DIGITS ? undefined : { digits, decimals, largest, rounded };
}
