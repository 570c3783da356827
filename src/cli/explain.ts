import { Option, type Command } from "commander";
import { messageOf } from "../base/errors";
import { SWEEP_PARAMETERS, type Explanation, type Sweep, type SweepParameter } from "../explain/explanation";
import { sweepParameters } from "../explain/sweep";
import type { Progress } from "../explain/work";
import { formatCount, formatNumber, formatRate } from "../math/format";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { inputFile } from "./input-file";
import { printable } from "./print";
import { fileError, openScene } from "./scene-file";

const WIDTH = 100;

export function addExplainCommand(program: Command, context: Context): void {
  program
    .command("explain")
    .description("say why a scene sags, jitters or converges slowly, and try the remedies")
    .argument("<file>", "a scene or a joint file, or - for standard input", inputFile)
    .addOption(
      new Option("--sweep <parameter>", "print the error against this instead").choices(SWEEP_PARAMETERS),
    )
    .option("--json", "print JSON, with each fix's whole text")
    .action(async (file: string, flags: { json?: boolean; sweep?: SweepParameter }) => {
      const scene = await openScene(file, context);
      const source = { text: scene.text, format: scene.format, files: scene.files };
      const { runJob } = context.platform;
      const parameter = flags.sweep;
      if (!parameter) {
        const { explanation } = await analysed(context, file, (report) =>
          runJob("explain", source, undefined, report),
        );
        return context.out(flags.json ? JSON.stringify(toJson(explanation)) : formatExplanation(explanation));
      }
      const possible = sweepParameters(scene);
      if (!possible.includes(parameter))
        throw new Exit(
          Status.usage,
          `error: this scene has no ${parameter} to vary; it has ${possible.join(", ")}`,
        );
      const swept = await analysed(context, file, (report) =>
        runJob("sweep", { ...source, parameter }, undefined, report),
      );
      const { values, errors } = swept;
      context.out(
        flags.json
          ? JSON.stringify({ ...swept, values: [...values], errors: [...errors] })
          : formatSweep(swept),
      );
    });
}

/** An analysis runs in a worker, where a scene that exhausts the heap gives an error and not a crash. */
function analysed<Result>(
  context: Context,
  file: string,
  start: (report: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  return start(({ title, share }) =>
    context.progress?.(() => printable(`${Math.round(100 * share)}%: ${title}`)),
  )
    .finally(() => context.progress?.(null))
    .catch((error: unknown) => {
      throw fileError(file, messageOf(error));
    });
}

/** Without what only a drawing needs. */
function toJson({ health, measure, restPose, exactPose, tension, profile, ...told }: Explanation): object {
  return {
    ...told,
    causes: told.causes.map(({ items, ...cause }) => cause),
    fixes: told.fixes.map(({ pose, left, error, ...fix }) => fix),
  };
}

function formatExplanation(explanation: Explanation): string {
  const { summary, measure, sag, peak, rate, convergence, causes, fixes, rejected, notes } = explanation;
  const more = convergence?.morePasses;
  const figures = [
    sag && [
      "sag",
      `${formatNumber(sag.total)} = geometry ${formatNumber(sag.geometry)} + elastic ${formatNumber(sag.elastic)} + solver ${formatNumber(sag.solver)}`,
    ],
    peak && ["peak", `stretch ${formatNumber(peak.stretch)} in frame ${peak.frame}`],
    rate !== null && ["rate", `${formatRate(rate)} per pass`],
    more && [
      "needs",
      `${convergence.counted ? "" : "about "}${formatCount(more, "more pass", "more passes")} to reach ${formatNumber(convergence.target)}`,
    ],
  ].filter((row) => Array.isArray(row));
  const sections: [string, string[]][] = [
    ["", table(figures)],
    [
      "Causes",
      causes.flatMap(({ code, message }, place) => wrap(`${place + 1}. ${code}: ${message}`, "   ")),
    ],
    [
      "Fixes",
      table([
        ...(fixes.length > 0 ? [[measure, "cost", ""]] : []),
        ...fixes.map(({ title, error, cost }) => [
          formatNumber(error, 3),
          `${formatNumber(cost, 3)}x`,
          title,
        ]),
      ]),
    ],
    ["Tried, and not offered", rejected.map(({ title, reason }) => printable(`${title}: ${reason}`))],
    ["Notes", notes.flatMap((note) => wrap(note, "  "))],
  ];
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [...(title ? [title] : []), ...lines.map((line) => `  ${line}`)].join("\n"));
  return [printable(summary), ...blocks].join("\n\n");
}

function formatSweep({ parameter, measure, values, errors, notes }: Sweep): string {
  const rows = Array.from(values, (value, i) => [
    formatNumber(value),
    Number.isNaN(errors[i]) ? "unstable" : formatNumber(errors[i]),
  ]);
  return [...table([[parameter, measure], ...rows]), ...notes.map(printable)].join("\n");
}

function table(cells: readonly (readonly string[])[]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}

function wrap(text: string, indent: string): string[] {
  const [first, ...words] = printable(text).split(" ");
  const lines = [first];
  for (const word of words) {
    if (lines[lines.length - 1].length + word.length < WIDTH - 2) lines[lines.length - 1] += ` ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}
