import type { Command } from "commander";
import { listsOf, readBody, readParticle } from "../library/read-state";
import { formatNumber, formatVector } from "../math/format";
import { LIMITS } from "../model/limits";
import { startOfFrame } from "../solver/cursor";
import { measureResidual } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { nextBoundary, DEFAULT_FRAMES } from "../timeline/boundaries";
import { Run } from "../timeline/run";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { inputFile } from "./input-file";
import { wholeNumber } from "./options";
import { printable, printPieces } from "./print";
import { runUntil } from "./progress";
import { formatFault, openScene } from "./scene-file";
import { addSolverFlags, readWithFlags, warnOfStillSolve, type SolverFlags } from "./solver-flags";

// Both come in pieces, as the report on a large scene is longer than a string can be.

const DIGITS = 10;
const WIDEST_PADDED_ID = 32;

/** The residual and the positions, for people. */
export function* textReport(state: RunState): Iterable<string> {
  const { names, count, particleCount } = state.model.nodes;
  const number = (value: number): string => formatNumber(value, DIGITS);
  const vector = (values: number[]): string => formatVector(values, values.length, number);
  const idOf = (node: number): string => printable(names.at(node));
  let widest = 0;
  for (let node = 0; node < count; node++) widest = Math.max(widest, idOf(node).length);

  const { max, rms } = measureResidual(state);
  yield `residual: max ${number(max)}, rms ${number(rms)}`;
  for (let node = 0; node < count; node++) {
    yield `\n${idOf(node).padEnd(Math.min(widest, WIDEST_PADDED_ID))}  ${vector(readParticle(state, node).position)}`;
    if (node >= particleCount) yield `  orientation ${vector(readBody(state, node).orientation)}`;
  }
}

/** What the library's `state()` gives, as JSON. */
export function* jsonReport(state: RunState): Iterable<string> {
  yield `{"residual":${JSON.stringify(measureResidual(state))}`;
  for (const [key, { length, at }] of Object.entries(listsOf(state))) {
    yield `,"${key}":[`;
    for (let place = 0; place < length; place++) yield (place > 0 ? "," : "") + JSON.stringify(at(place));
    yield "]";
  }
  yield "}";
}

interface RunFlags extends SolverFlags {
  frames?: number;
  json?: boolean;
}

/** History is kept only to find where a run diverged. */
const HISTORY_BYTES = 32 * 1024 * 1024;

export function addRunCommand(program: Command, context: Context): void {
  const command = program
    .command("run")
    .description("solve a scene, and print the residual and the positions")
    .argument("<file>", "a scene or a joint file, or - for standard input", inputFile)
    .option(
      "--frames <n>",
      `frames of a moving scene (default: ${DEFAULT_FRAMES})`,
      wholeNumber(0, LIMITS.frame),
    );
  addSolverFlags(command)
    .option("--json", "print every particle, body and constraint as JSON")
    .action(async (file: string, flags: RunFlags) => {
      const written = await openScene(file, context);
      if (!written.model.world) warnOfStillSolve(context, { frames: flags.frames });
      const scene = readWithFlags(written, flags, context).varied;
      const run = Run.of(scene.model, { historyBytes: HISTORY_BYTES });
      const end = scene.model.world
        ? startOfFrame(flags.frames ?? DEFAULT_FRAMES)
        : nextBoundary(run.source, "frame");
      const finding = runUntil(context, run, end);
      if (finding?.type === "fault")
        throw new Exit(Status.diverged, formatFault(file, scene, finding.fault, "error"));
      await printPieces(context, (flags.json ? jsonReport : textReport)(run.source));
    });
}
