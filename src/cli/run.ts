import { Option, type Command } from "commander";
import { readScene } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { listsOf, readBody, readParticle } from "../library/read-state";
import { formatNumber, formatVector } from "../math/format";
import { ORDERS } from "../model/choices";
import { LIMITS } from "../model/limits";
import { findItem } from "../model/model";
import { startOfFrame } from "../solver/cursor";
import { measureResidual } from "../solver/measure";
import { METHODS } from "../solver/methods/registry";
import type { RunState } from "../solver/run-source";
import { nextBoundary, DEFAULT_FRAMES } from "../timeline/boundaries";
import { Run } from "../timeline/run";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { inputFile } from "./input-file";
import { positiveNumber, wholeNumber } from "./options";
import { printable, printPieces } from "./print";
import { runUntil } from "./progress";
import { formatFault, openScene } from "./scene-file";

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

interface RunFlags {
  frames?: number;
  passes?: number;
  substeps?: number;
  dt?: number;
  order?: string;
  method?: string;
  omega?: number;
  json?: boolean;
}

/** History is kept only to find where a run diverged. */
const HISTORY_BYTES = 32 * 1024 * 1024;

export function addRunCommand(program: Command, context: Context): void {
  program
    .command("run")
    .description("solve a scene, and print the residual and the positions")
    .argument("<file>", "a scene or a joint file, or - for standard input", inputFile)
    .option(
      "--frames <n>",
      `frames of a moving scene (default: ${DEFAULT_FRAMES})`,
      wholeNumber(0, LIMITS.frame),
    )
    .option("--passes <n>", "passes in each substep, or in a still solve", wholeNumber(1, LIMITS.passes))
    .option("--substeps <n>", "substeps in each frame", wholeNumber(1, LIMITS.substeps))
    .option("--dt <seconds>", "the length of a frame, such as 0.01 or 1/120", positiveNumber)
    .option("--order <order>", `${ORDERS.join(", ")}, or ids with commas between them`)
    .addOption(
      new Option("--method <method>", "how the constraints are solved").choices(
        METHODS.map(({ name }) => name),
      ),
    )
    .option("--omega <x>", "a factor on every correction", positiveNumber)
    .option("--json", "print every particle, body and constraint as JSON")
    .action(async (file: string, flags: RunFlags) => {
      const scene = withFlags(await openScene(file, context), flags, context);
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

function withFlags(scene: Scene, flags: RunFlags, context: Context): Scene {
  const { passes, substeps, dt, method, omega } = flags;
  const moving = scene.model.world !== null;
  for (const flag of ["frames", "substeps", "dt"] as const) {
    if (!moving && flags[flag] !== undefined)
      context.err(`warning: --${flag} is ignored: a scene without "world" is a still solve`);
  }
  const order = flags.order === undefined ? undefined : orderFrom(flags.order, scene);
  const given = Object.entries({ passes, substeps: moving ? substeps : undefined, order, method, omega });
  const solver = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const world = moving && dt !== undefined ? { dt } : undefined;
  if (Object.keys(solver).length === 0 && !world) return scene;

  const { text, format, files } = scene;
  const varied = readScene(text, { format, files, variant: { solver, world } });
  const told = varied.diagnostics.length > 0 ? readScene(text, { format, files }).diagnostics : [];
  const known = new Set(told.map(({ message }) => message));
  for (const { severity, message } of varied.diagnostics) {
    if (!known.has(message)) context.err(`${severity}: with these options, ${message}`);
  }
  if (!varied.scene) throw new Exit(Status.usage);
  return varied.scene;
}

function orderFrom(text: string, { model }: Scene): string | string[] {
  if (ORDERS.some((name) => name === text)) return text;
  const ids = text.split(",").map((id) => id.trim());
  const unknown = ids.find((id) => findItem(model, id)?.sort !== "constraint");
  if (unknown === undefined) return ids;
  throw new Exit(
    Status.usage,
    `error: --order takes ${ORDERS.join(", ")}, or constraints' ids; "${unknown}" is none of them`,
  );
}
