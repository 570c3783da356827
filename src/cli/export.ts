import { basename, dirname, extname, resolve } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import { messageOf } from "../base/errors";
import { drain, finish } from "../base/slices";
import { quote } from "../base/words";
import { asHeight } from "../compile/plots";
import type { Plot, Scene } from "../compile/scene";
import { compileExpression } from "../expressions/compile";
import { ExpressionError } from "../expressions/value";
import { LIMITS } from "../model/limits";
import { isPictureSize, SIZE_RULE, type PictureSize } from "../protocol";
import { Table } from "../session/handouts/csv";
import { GAME_PAGE_FRAMES, handoutPage, readPageAssets } from "../session/handouts/page";
import { plotCsv } from "../session/handouts/plot-csv";
import { Runs } from "../session/runs";
import { Session } from "../session/session";
import { alignedCursor } from "../timeline/align";
import { startOfTick, DEFAULT_FRAMES, defaultTicks } from "../timeline/boundaries";
import { CHARTS, type Chart, type Context } from "./context";
import { Exit, Status } from "./exit";
import { isGameFile, recordGame, refuseSolverFlags, withGame } from "./game-file";
import { inputFile } from "./input-file";
import { wholeNumber } from "./options";
import { writeOutput } from "./output-file";
import { printable } from "./print";
import { runUntil } from "./progress";
import { formatFault, openScene } from "./scene-file";
import { addSolverFlags, withSolverFlags, type SolverFlags } from "./solver-flags";

interface ExportFlags extends SolverFlags {
  output: string;
  format?: string;
  frames?: number;
  from?: number;
  runs?: "main" | "all";
  chart?: Chart;
  plot?: string[];
  size?: PictureSize;
}

/** The scene to export, and the one in the file, whose text has the places that messages give. */
interface Job {
  readonly file: string;
  readonly scene: Scene;
  readonly written: Scene;
  readonly flags: ExportFlags;
  readonly context: Context;
}

const WRITERS: Record<string, (job: Job) => Promise<string>> = {
  ".html": async ({ file, scene, flags: { frames }, context }) =>
    finish(handoutPage(scene, basename(file), await readPageAssets(context.platform.readAsset), { frames })),
  ".csv": tabulate,
  ".svg": drawMoment,
};

export function addExportCommand(program: Command, context: Context): void {
  const command = program
    .command("export")
    .description("save a run as a web page that steps offline, a picture or a table")
    .argument("<file>", "a scene, a joint file or a game, or - for standard input", inputFile)
    .requiredOption(
      "-o, --output <file>",
      "what to write; it ends in .html, .svg or .csv, or is - for standard output",
    )
    .addOption(
      new Option("--format <format>", "what to write, if the output's ending does not say").choices([
        "html",
        "svg",
        "csv",
      ]),
    )
    .option(
      "--frames <n>",
      `how many frames to run (default: ${DEFAULT_FRAMES}, or ${GAME_PAGE_FRAMES} for a game's page)`,
      wholeNumber(0, LIMITS.frame),
    )
    .option(
      "--passes <n>",
      'solver iterations in each substep, or in all for a scene with no "world"',
      wholeNumber(0, LIMITS.passes),
    )
    .option("--from <n>", "for .csv: the first frame, or pass of a still solve", wholeNumber(0, LIMITS.frame))
    .addOption(
      new Option(
        "--runs <which>",
        'whether to include the runs in "compare" (default: main for .csv, all for a plot as .svg)',
      ).choices(["main", "all"]),
    )
    .addOption(
      new Option(
        "--chart <chart>",
        'for .svg: draw this chart in place of the scene; "plots" works for .csv too',
      ).choices(CHARTS),
    )
    .option(
      "--size <WxH>",
      `for .svg: its pixels, ${SIZE_RULE}; the text grows with them (default: 800x500)`,
      parseSize,
    )
    .option(
      "--plot <expression>",
      "for .svg or .csv: an expression, or the title of one of the scene's plots; may be repeated",
      (text, earlier: string[] = []) => [...earlier, text],
    );
  addSolverFlags(command).action(async (file: string, flags: ExportFlags) => {
    const { output, format } = flags;
    const ending = (format ? `.${format}` : extname(output)).toLowerCase().replace(/^\.htm$/, ".html");
    if (!Object.hasOwn(WRITERS, ending))
      throw misuse(`the output must end in .html, .svg or .csv, but is ${output}; or add --format`);
    if (!isGameFile(file)) return write(file, await openScene(file, context), ending, flags, context);
    refuseSolverFlags(flags);
    await withGame(file, context, async (game) => {
      const frames = flags.frames ?? (ending === ".html" ? GAME_PAGE_FRAMES : DEFAULT_FRAMES);
      await recordGame(game, frames, file, context);
      await write(file, game.scene, ending, flags, context);
    });
  });
}

async function write(
  file: string,
  written: Scene,
  ending: string,
  flags: ExportFlags,
  context: Context,
): Promise<void> {
  checkFlags(written, ending, flags);
  const countsPasses = !written.model.world && ending !== ".html";
  const varied = withSolverFlags(
    written,
    { ...flags, passes: countsPasses ? undefined : flags.passes },
    context,
  );
  const plots =
    flags.plot?.map((text) => plotOf(text, varied)) ?? (flags.chart === "plots" ? varied.plots : []);
  const scene = { ...varied, plots };

  const content = await WRITERS[ending]({ file, scene, written, flags, context }).catch((error: unknown) => {
    throw new Exit(Status.problem, `${file}:1:1: error: ${messageOf(error)}`);
  });
  const named = [...scene.files.keys()].map((name) => resolve(dirname(file), name));
  await writeOutput(context, flags.output, content, [file, ...named]);
}

function parseSize(text: string): PictureSize {
  const [, width, height] = (/^(\d+)[x×](\d+)$/i.exec(text) ?? []).map(Number);
  if (isPictureSize({ width, height })) return { width, height };
  throw new InvalidArgumentError(`It must be a size such as 1920x1080, ${SIZE_RULE}.`);
}

function misuse(message: string): Exit {
  return new Exit(Status.usage, `error: ${message}`);
}

function checkFlags(scene: Scene, ending: string, flags: ExportFlags): void {
  const { model } = scene;
  const { frames, passes, chart, plot, runs, from = 0 } = flags;
  const plotted = plot !== undefined || chart === "plots";
  if (flags.from !== undefined && ending !== ".csv") throw misuse("--from needs an output that ends in .csv");
  if (flags.size && ending !== ".svg") throw misuse("--size needs an output that ends in .svg");
  if (plot && chart) throw misuse("give --plot or --chart, not both");
  if (plot && plot.length > LIMITS.plots) throw misuse(`--plot may be given at most ${LIMITS.plots} times`);
  if (plotted && ending === ".html")
    throw misuse(
      `a page shows the plots in the scene's "plots"; --${plot ? "plot" : "chart"} is for .svg and .csv`,
    );
  if (runs && !plotted && ending !== ".csv") throw misuse("--runs needs an output that ends in .csv");
  if (chart && !plotted && ending !== ".svg") throw misuse("--chart needs an output that ends in .svg");
  if (chart === "plots" && scene.plots.length === 0)
    throw misuse(`this ${scene.game ? "game" : "scene"} has no "plots"; try --plot strain`);
  if (ending === ".html" && frames !== undefined && !scene.game)
    throw misuse("--frames is for .svg and .csv; a page starts at the beginning");
  if (passes === 0 && (model.world || ending === ".html"))
    throw misuse("--passes must be at least 1 for a moving scene or a page");
  if (!model.world && frames !== undefined)
    throw misuse('a scene without "world" has no frames, so say how far with --passes');
  if (!model.world && (chart === "frames" || chart === "energy")) {
    throw misuse(`a still solve has no ${chart}; try --chart passes`);
  }
  if (chart && ["passes", "heat", "arithmetic"].includes(chart) && scene.game && !scene.game.open().hasPasses)
    throw misuse("this game's engine does not show its passes; try --chart frames");
  const to = ticksOf(scene, flags);
  if (from > to)
    throw misuse(`--from is ${from}, but the table ends at ${to}; say how far with ${endFlag(scene)}`);
}

function plotOf(text: string, { model, plots }: Scene): Plot {
  const titled = plots.find(({ title }) => title === text);
  try {
    if (!titled) asHeight(compileExpression(text, model));
  } catch (error) {
    if (error instanceof ExpressionError) throw misuse(printable(`--plot ${quote(text)}: ${error.message}`));
    throw error;
  }
  return titled ?? { title: text, y: text, place: -1 };
}

function ticksOf({ model }: Scene, { frames, passes }: ExportFlags): number {
  return (model.world ? frames : passes) ?? defaultTicks(model);
}

function endFlag({ model }: Scene): string {
  return model.world ? "--frames" : "--passes";
}

async function tabulate(job: Job): Promise<string> {
  const { scene, flags } = job;
  const all = flags.runs === "all";
  const runs = drain(Runs.start(all ? scene : { ...scene, compare: [] }, [], []));
  const [first, to] = [scene.model.world ? 1 : 0, ticksOf(scene, flags)];
  if (scene.plots.length > 0) {
    const range = { from: flags.from ?? first, to };
    const csv = plotCsv(
      runs.titled,
      scene.plots.map(({ title }) => title),
      range,
      all,
    );
    await runThrough(job, runs, to);
    return finish(csv);
  }
  const table = new Table(runs.titled, all);
  const range = { from: Math.max(first, flags.from ?? 0), to };
  const refusal = table.refusal(range);
  if (refusal) {
    const fit = table.fit(range);
    const advice = `; export a range, such as --from ${fit.from} ${endFlag(scene)} ${fit.to}`;
    throw new Error(fit.to < fit.from ? refusal : refusal + advice);
  }
  await runThrough(job, runs, to);
  return finish(table.csv(range));
}

/** Runs everything to a tick. Warns of each run that diverges on the way or is left out, and of values that it lacks. */
async function runThrough({ file, written, scene, context }: Job, runs: Runs, tick: number): Promise<void> {
  const { main } = runs;
  const warn = (sentence: string): void => context.err(printable(`${file}:1:1: warning: ${sentence}`));
  runs.leftOut.forEach(warn);
  for (const { run, title } of runs.titled) {
    const until = run === main ? startOfTick(main.source, tick) : alignedCursor(main, run.model);
    const finding = await finish(runUntil(context, run, until));
    const whose = run === main ? "" : `in "${title}": `;
    if (finding?.type === "fault") {
      // A variant's indices are not those of the text.
      if (run === main) context.err(formatFault(file, written, finding.fault, "warning"));
      else warn(whose + finding.fault.message);
      await finish(run.jump(until));
    }
    run.plots.forEach(({ problem }, place) => {
      if (problem) warn(`${whose}${quote(scene.plots[place].y)} lacks values: ${problem}`);
    });
  }
}

async function drawMoment(job: Job): Promise<string> {
  const { file, flags, context } = job;
  const scene = flags.runs === "main" ? { ...job.scene, compare: [] } : job.scene;
  const session = new Session(basename(file));
  session.loader.textCompiled(scene.text, { scene, diagnostics: [], fileNames: [] });
  await session.settled();
  const { revision } = session;
  if (!revision) throw new Error(session.status.notice?.text);
  const { main } = revision.runs;
  await runThrough(job, revision.runs, ticksOf(scene, flags));
  await finish(
    main.seek(startOfTick(main.source, ticksOf(scene, flags)), scene.model.world ? "frame" : "pass"),
  );
  drain(revision.runs.follow());
  return context.drawSvg(
    await finish(session.snapshots.scene(revision)),
    await finish(session.snapshots.take(revision, "seek")),
    flags.plot ? "plots" : flags.chart,
    flags.size,
  );
}
