import type { Command } from "commander";
import { drain } from "../base/slices";
import { overridden } from "../compile/overrides";
import { readScene } from "../compile/read-scene";
import type { Scene, Variant } from "../compile/scene";
import { LIMITS } from "../model/limits";
import type { Model } from "../model/model";
import { runTitles } from "../session/runs";
import { TooManyContacts } from "../solver/contacts/spatial-hash";
import { startOfFrame } from "../solver/cursor";
import type { RunState } from "../solver/run-source";
import { alignedFrames } from "../timeline/align";
import { nextBoundary, DEFAULT_FRAMES } from "../timeline/boundaries";
import type { Fault } from "../timeline/describe-fault";
import { Run } from "../timeline/run";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { isGameFile, refuseSolverFlags, withGame } from "./game-file";
import { inputFile } from "./input-file";
import { wholeNumber } from "./options";
import { printable, printPieces } from "./print";
import { runUntil } from "./progress";
import { runGame } from "./run-game";
import { describeEnd, jsonMembers, textReport } from "./run-report";
import { formatFault, openScene } from "./scene-file";
import { addSolverFlags, readWithFlags, warnOfStillSolve, type SolverFlags } from "./solver-flags";

interface RunFlags extends SolverFlags {
  frames?: number;
  json?: boolean;
}

type Outcome = { readonly title: string } & ({ readonly state: RunState } | { readonly error: string });

/** History is kept only to find where a run diverged. */
const HISTORY_BYTES = 32 * 1024 * 1024;

export function addRunCommand(program: Command, context: Context): void {
  const command = program
    .command("run")
    .description("run a scene or a game, and print the error that is left, the positions and the worst link")
    .argument("<file>", "a scene, a joint file or a game, or - for standard input", inputFile)
    .option(
      "--frames <n>",
      `how many frames to run (default: ${DEFAULT_FRAMES})`,
      wholeNumber(0, LIMITS.frame),
    );
  addSolverFlags(command)
    .option("--json", "print every particle, body and constraint as JSON")
    .action(async (file: string, flags: RunFlags) => {
      if (isGameFile(file)) return printGame(file, flags, context);
      const written = await openScene(file, context);
      if (!written.model.world) warnOfStillSolve(context, { frames: flags.frames });
      const { varied: scene, variant: settings } = readWithFlags(written, flags, context);
      const frames = flags.frames ?? DEFAULT_FRAMES;
      const state = solve(scene.model, frames, context);
      const [title, ...titles] = runTitles(scene);
      // One at a time, so that a large scene's variants are never all in memory.
      const variants = function* (): Iterable<Outcome> {
        for (const [place, title] of titles.entries()) {
          const outcome = solveVariant(scene, over(settings, scene.compare[place]), frames, context);
          if ("error" in outcome)
            context.err(printable(`${file}:1:1: warning: in "${title}": ${outcome.error}`));
          yield { title, ...outcome };
        }
      };

      if ("message" in state) {
        context.err(formatFault(file, scene, state, "error"));
        const flagged = scene === written ? "" : ", with the same options,";
        context.err(
          `"tautline explain"${flagged} looks for the cause, and tries each cure before it offers it.`,
        );
        if (!flags.json) for (const outcome of variants()) context.out(summaryOf(outcome));
        throw new Exit(Status.diverged);
      }
      const runs = function* (): Iterable<Outcome> {
        yield { title, state };
        yield* variants();
      };
      await printPieces(context, (flags.json ? asJson : asText)(state, titles.length > 0 ? runs() : null));
    });
}

async function printGame(file: string, flags: RunFlags, context: Context): Promise<void> {
  refuseSolverFlags(flags);
  const frames = flags.frames ?? DEFAULT_FRAMES;
  const { state, lists } = await withGame(file, context, (game) => runGame(game, frames, file, context));
  await printPieces(
    context,
    flags.json
      ? ["{", ...jsonMembers(state, lists), "}"]
      : [...textReport(state, lists), `\n${describeEnd(state)}`],
  );
}

/** Runs so many frames, or a still solve's budget. */
function solve(model: Model, frames: number, context: Context): RunState | Fault {
  const run = Run.of(model, { historyBytes: HISTORY_BYTES });
  const finding = drain(
    runUntil(context, run, model.world ? startOfFrame(frames) : nextBoundary(run.source, "frame")),
  );
  return finding?.type === "fault" ? finding.fault : run.source;
}

/** It runs for as many seconds as the scene's own `frames` take. */
function solveVariant(
  { text, format, files, model: own }: Scene,
  variant: Variant,
  frames: number,
  context: Context,
): { state: RunState } | { error: string } {
  const { scene, diagnostics } = readScene(text, { format, files, variant });
  if (!scene)
    return {
      error: `It cannot be run: ${diagnostics.find(({ severity }) => severity === "error")?.message}`,
    };
  const { model } = scene;
  try {
    const state = solve(model, alignedFrames(frames, own, model), context);
    return "message" in state ? { error: state.message } : { state };
  } catch (error) {
    if (error instanceof TooManyContacts) return { error: error.message };
    throw error;
  }
}

/** The flags stand for the scene's own settings, so a variant overrides them too. */
function over(settings: Variant, variant: Variant): Variant {
  const [solver, world] = (["solver", "world"] as const).map((key) =>
    variant[key] ? overridden(settings[key], variant[key]) : settings[key],
  );
  return { ...variant, solver, world };
}

function* asText(own: RunState, runs: Iterable<Outcome> | null): Iterable<string> {
  if (!runs) {
    yield* textReport(own);
    return yield `\n${describeEnd(own)}`;
  }
  const summaries: string[] = [];
  for (const outcome of runs) {
    summaries.push(summaryOf(outcome));
    if ("error" in outcome) continue;
    yield `${printable(outcome.title)}\n`;
    yield* textReport(outcome.state);
    yield "\n\n";
  }
  yield summaries.join("\n");
}

function summaryOf(outcome: Outcome): string {
  return printable(`${outcome.title}: ${"error" in outcome ? outcome.error : describeEnd(outcome.state)}`);
}

function* asJson(own: RunState, runs: Iterable<Outcome> | null): Iterable<string> {
  yield "{";
  yield* jsonMembers(own);
  let lead = ',"runs":[';
  for (const outcome of runs ?? []) {
    yield `${lead}{"title":${JSON.stringify(outcome.title)},`;
    yield* "error" in outcome ? [`"error":${JSON.stringify(outcome.error)}`] : jsonMembers(outcome.state);
    yield "}";
    lead = ",";
  }
  yield runs ? "]}" : "}";
}
