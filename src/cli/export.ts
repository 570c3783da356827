import { basename, dirname, extname, resolve } from "node:path";
import { Option, type Command } from "commander";
import type { SceneInfo, Snapshot } from "../protocol";
import { messageOf } from "../scene/errors";
import { LIMITS } from "../scene/limits";
import type { Scene } from "../scene/scene";
import { drain } from "../scene/slices";
import { passesCsv } from "../session/handouts/csv";
import { DEFAULT_FRAMES, defaultTicks } from "../timeline/default-length";
import { handoutPage, readPageAssets } from "../session/handouts/page";
import { Session } from "../session/session";
import { describeScene } from "../session/snapshot/scene-info";
import { takeSnapshot } from "../session/snapshot/snapshot";
import { startOfTick } from "../timeline/boundaries";
import { Run } from "../timeline/run";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { wholeNumber } from "./options";
import { writeOutput } from "./output-file";
import { openScene } from "./scene-file";

const CHARTS = ["passes", "frames", "energy", "compare"] as const;
type Chart = (typeof CHARTS)[number];

/** The view's drawing code, which only an entry may import. Without a chart, it draws the stage. */
export type DrawSvg = (scene: SceneInfo, snapshot: Snapshot, chart?: Chart) => string;

interface ExportFlags {
  output: string;
  frames?: number;
  passes?: number;
  chart?: Chart;
}

type Writer = (file: string, scene: Scene, flags: ExportFlags, context: Context) => Promise<string>;

const WRITERS: Record<string, Writer> = {
  ".html": async (file, scene, _, { platform }) =>
    handoutPage(scene, basename(file), await readPageAssets(platform.readAsset)),
  ".csv": async (_, scene, flags) => drain(passesCsv(Run.of(scene.model), ticksOf(scene, flags))),
  ".svg": drawMoment,
};

export function addExportCommand(program: Command, context: Context): void {
  program
    .command("export")
    .description("make a handout: a page that steps offline, a picture, or a table")
    .argument("<file>", "a scene or a joint file")
    .requiredOption("-o, --output <file>", "what to write; it ends in .html, .svg or .csv")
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
    .addOption(new Option("--chart <chart>", "for .svg: a chart in place of the stage").choices(CHARTS))
    .action(async (file: string, flags: ExportFlags) => {
      const { output } = flags;
      const ending = extname(output)
        .toLowerCase()
        .replace(/^\.htm$/, ".html");
      if (!Object.hasOwn(WRITERS, ending))
        throw misuse(`the output must end in .html, .svg or .csv, but is ${output}`);
      const scene = await openScene(file, context);
      checkFlags(scene, ending, flags);

      const content = await WRITERS[ending](file, scene, flags, context).catch((error: unknown) => {
        throw new Exit(Status.problem, `${file}:1:1: error: ${messageOf(error)}`);
      });
      const named = [...scene.files.keys()].map((name) => resolve(dirname(file), name));
      await writeOutput(output, content, [file, ...named]);
    });
}

function misuse(message: string): Exit {
  return new Exit(Status.usage, `error: ${message}`);
}

function checkFlags({ model }: Scene, ending: string, { frames, passes, chart }: ExportFlags): void {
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
}

function ticksOf({ model }: Scene, { frames, passes }: ExportFlags): number {
  return frames ?? passes ?? defaultTicks(model);
}

async function drawMoment(
  file: string,
  scene: Scene,
  flags: ExportFlags,
  { drawSvg }: Context,
): Promise<string> {
  const session = new Session(basename(file));
  session.document.setReading(scene.text, { scene, diagnostics: [], fileNames: [] });
  await session.settled();
  const { revision } = session;
  if (!revision) throw new Error(session.status.notice?.text);
  const { main } = revision.runs;
  drain(main.seek(startOfTick(main.solver, ticksOf(scene, flags)), scene.model.world ? "frame" : "pass"));
  drain(revision.runs.follow());
  return drawSvg(
    drain(describeScene(session, revision)),
    drain(takeSnapshot(session, revision, "seek")),
    flags.chart,
  );
}
