import { basename, dirname, extname, resolve } from "node:path";
import { Option, type Command } from "commander";
import { messageOf } from "../base/errors";
import { drain } from "../base/slices";
import type { Scene } from "../compile/scene";
import { LIMITS } from "../model/limits";
import { runsOnShow, Table } from "../session/handouts/csv";
import { handoutPage, readPageAssets } from "../session/handouts/page";
import { Runs } from "../session/runs";
import { Session } from "../session/session";
import { alignedCursor } from "../timeline/align";
import { startOfTick, DEFAULT_FRAMES, defaultTicks } from "../timeline/boundaries";
import { CHARTS, type Chart, type Context } from "./context";
import { Exit, Status } from "./exit";
import { inputFile } from "./input-file";
import { wholeNumber } from "./options";
import { writeOutput } from "./output-file";
import { runUntil } from "./progress";
import { formatFault, openScene } from "./scene-file";

interface ExportFlags {
  output: string;
  format?: string;
  frames?: number;
  passes?: number;
  from?: number;
  runs?: "main" | "all";
  chart?: Chart;
}

type Writer = (file: string, scene: Scene, flags: ExportFlags, context: Context) => Promise<string>;

const WRITERS: Record<string, Writer> = {
  ".html": async (file, scene, _, { platform }) =>
    drain(handoutPage(scene, basename(file), await readPageAssets(platform.readAsset))),
  ".csv": tabulate,
  ".svg": drawMoment,
};

export function addExportCommand(program: Command, context: Context): void {
  program
    .command("export")
    .description("make a handout: a page that steps offline, a picture, or a table")
    .argument("<file>", "a scene or a joint file, or - for standard input", inputFile)
    .requiredOption(
      "-o, --output <file>",
      "what to write; it ends in .html, .svg or .csv, or is - for standard output",
    )
    .addOption(
      new Option("--format <format>", "in place of the output's ending").choices(["html", "svg", "csv"]),
    )
    .option(
      "--frames <n>",
      `how far a moving scene is run (default: ${DEFAULT_FRAMES})`,
      wholeNumber(0, LIMITS.frame),
    )
    .option(
      "--passes <n>",
      "how far a still solve is run (default: its passes)",
      wholeNumber(0, LIMITS.passes),
    )
    .option("--from <n>", "for .csv: the first frame, or pass of a still solve", wholeNumber(0, LIMITS.frame))
    .addOption(
      new Option("--runs <which>", "for .csv: all adds the scene's variants, and a run column").choices([
        "main",
        "all",
      ]),
    )
    .addOption(new Option("--chart <chart>", "for .svg: a chart in place of the stage").choices(CHARTS))
    .action(async (file: string, flags: ExportFlags) => {
      const { output, format } = flags;
      const ending = (format ? `.${format}` : extname(output)).toLowerCase().replace(/^\.htm$/, ".html");
      if (!Object.hasOwn(WRITERS, ending))
        throw misuse(`the output must end in .html, .svg or .csv, but is ${output}; or add --format`);
      const scene = await openScene(file, context);
      checkFlags(scene, ending, flags);

      const content = await WRITERS[ending](file, scene, flags, context).catch((error: unknown) => {
        throw new Exit(Status.problem, `${file}:1:1: error: ${messageOf(error)}`);
      });
      const named = [...scene.files.keys()].map((name) => resolve(dirname(file), name));
      await writeOutput(context, output, content, [file, ...named]);
    });
}

function misuse(message: string): Exit {
  return new Exit(Status.usage, `error: ${message}`);
}

function checkFlags(scene: Scene, ending: string, flags: ExportFlags): void {
  const { model } = scene;
  const { frames, passes, chart, from = 0 } = flags;
  for (const flag of ["from", "runs"] as const) {
    if (flags[flag] !== undefined && ending !== ".csv")
      throw misuse(`--${flag} needs an output that ends in .csv`);
  }
  if (chart && ending !== ".svg") throw misuse("--chart needs an output that ends in .svg");
  if (ending === ".html" && (frames ?? passes) !== undefined) {
    throw misuse("--frames and --passes are for .svg and .csv; a page starts at the beginning");
  }
  if (model.world && passes !== undefined) throw misuse("this scene moves, so say how far with --frames");
  if (!model.world && frames !== undefined)
    throw misuse("this is a still solve, so say how far with --passes");
  if (!model.world && (chart === "frames" || chart === "energy")) {
    throw misuse(`a still solve has no ${chart}; try --chart passes`);
  }
  const to = ticksOf(scene, flags);
  if (from > to)
    throw misuse(`--from is ${from}, but the table ends at ${to}; say how far with ${endFlag(scene)}`);
}

function ticksOf({ model }: Scene, { frames, passes }: ExportFlags): number {
  return frames ?? passes ?? defaultTicks(model);
}

function endFlag({ model }: Scene): string {
  return model.world ? "--frames" : "--passes";
}

async function tabulate(file: string, scene: Scene, flags: ExportFlags, context: Context): Promise<string> {
  const all = flags.runs === "all";
  const runs = drain(Runs.start(all ? scene : { ...scene, compare: [] }, [], []));
  const table = new Table(runsOnShow(runs), all);
  const range = { from: Math.max(table.first, flags.from ?? 0), to: ticksOf(scene, flags) };
  const refusal = table.refusal(range);
  if (refusal) {
    const { from, to } = table.fit(range);
    throw new Error(
      to < from ? refusal : `${refusal}; export a range, such as --from ${from} ${endFlag(scene)} ${to}`,
    );
  }
  for (const warning of runThrough(file, scene, runs, range.to, context)) context.err(warning);
  return drain(table.csv(range));
}

/** Runs everything to a tick. Returns a warning for each run that diverges on the way, or is left out. */
function runThrough(file: string, scene: Scene, runs: Runs, tick: number, context: Context): string[] {
  const { main } = runs;
  const warnings = runs.leftOut.map((sentence) => `${file}:1:1: warning: ${sentence}`);
  for (const { run, title } of runsOnShow(runs)) {
    const until = run === main ? startOfTick(main.source, tick) : alignedCursor(main, run.model);
    const finding = runUntil(context, run, until);
    if (finding?.type !== "fault") continue;
    const { fault } = finding;
    // A variant's indices are not those of the text.
    warnings.push(
      run === main
        ? formatFault(file, scene, fault, "warning")
        : `${file}:1:1: warning: in "${title}": ${fault.message}`,
    );
    drain(run.jump(until));
  }
  return warnings;
}

async function drawMoment(file: string, scene: Scene, flags: ExportFlags, context: Context): Promise<string> {
  const session = new Session(basename(file));
  session.loader.textCompiled(scene.text, { scene, diagnostics: [], fileNames: [] });
  await session.settled();
  const { revision } = session;
  if (!revision) throw new Error(session.status.notice?.text);
  const { main } = revision.runs;
  for (const warning of runThrough(file, scene, revision.runs, ticksOf(scene, flags), context))
    context.err(warning);
  drain(main.seek(startOfTick(main.source, ticksOf(scene, flags)), scene.model.world ? "frame" : "pass"));
  drain(revision.runs.follow());
  return context.drawSvg(
    drain(session.snapshots.scene(revision)),
    drain(session.snapshots.take(revision, "seek")),
    flags.chart,
  );
}
