import { readFile } from "node:fs/promises";
import { InvalidArgumentError, type Command } from "commander";
import { decodeText } from "../base/decode";
import { fileProblem, messageOf } from "../base/errors";
import type { Scene } from "../compile/scene";
import { parseStrain, type Explanation, type Fix } from "../explain/explanation";
import type { Progress } from "../explain/work";
import { formatCount } from "../math/format";
import { writeWhole } from "../platform/write-whole";
import { runTitles } from "../session/runs";
import type { Agreement } from "../verify/explain-trace";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { explainGameFile, saveFix } from "./explain-game";
import { explanationJson, formatAgreement, formatExplanation, formatFix } from "./explain-report";
import { isGameFile, refuseSolverFlags } from "./game-file";
import { inputFile, STDIN } from "./input-file";
import { wholeNumber } from "./options";
import { printable } from "./print";
import { analysed } from "./progress";
import { fileError, formatProblem, openScene, openText } from "./scene-file";
import { addSolverFlags, withSolverFlags, type SolverFlags } from "./solver-flags";
import { printSweep, sweepOption, type SweepFlag } from "./sweep";

interface ExplainFlags extends SolverFlags {
  maxStrain?: number;
  apply?: number;
  all?: boolean;
  trace?: string;
  sweep?: SweepFlag;
  json?: boolean;
}

/** One run's report. The fixes are numbered on through the runs. */
type Report = { readonly title: string } & (
  | { readonly explanation: Explanation; readonly firstFix: number; readonly agreement?: Agreement }
  | { readonly error: string }
);

export function addExplainCommand(program: Command, context: Context): void {
  const command = program
    .command("explain")
    .description("say what goes wrong in a scene or a game and why, and try the remedies")
    .argument("<file>", "a scene, a joint file or a game, or - for standard input", inputFile)
    .option(
      "--max-strain <strain>",
      "find the cheapest fix that keeps the strain under this, such as 1%",
      strainOption,
    )
    .option(
      "--apply <n>",
      "make the edit of fix n in the file, or save it beside a game",
      wholeNumber(1, 1000),
    )
    .option("--all", "print every fix in full, with its code")
    .option(
      "--trace <jsonl>",
      "judge this recorded run of the scene, and predict what would fix it",
      inputFile,
    )
    .addOption(sweepOption().conflicts(["apply", "trace"]));
  addSolverFlags(command)
    .option("--json", "print JSON, with each fix's whole text")
    .action(async (file: string, flags: ExplainFlags) => {
      if (file === STDIN && flags.trace === STDIN)
        return command.error("error: only one file can be - for standard input");
      if (isGameFile(file)) return reportOnGame(context, file, flags);
      const written = await openScene(file, context);
      const scene = withSolverFlags(written, flags, context);
      if (flags.sweep) return printSweep(context, file, scene, flags.sweep, flags);
      if (flags.apply && scene.format !== written.format)
        throw new Exit(
          Status.usage,
          'error: a joint file cannot hold these options; make a scene of it with "import"',
        );
      const print = flags.json || flags.apply ? () => {} : printerOn(context);
      const reports = await (flags.trace === undefined
        ? explainRuns(context, file, scene, flags, print)
        : explainTrace(context, file, scene, flags));
      if (flags.apply) await applyFix(context, file, written, reports, flags);
      if (flags.json && !(flags.apply && file === STDIN)) context.out(JSON.stringify(reportsJson(reports)));
      else print(formatReports(reports, flags.all));
    });
}

/** Takes ever more whole lines of one text, and prints those that are new. */
function printerOn(context: Context): (text: string) => void {
  let printed: string[] = [];
  return (text) => {
    const lines = text.split("\n");
    const first = lines.findIndex((line, place) => line !== printed[place]);
    if (first < 0) return;
    context.progress?.(null);
    context.out(lines.slice(first).join("\n"));
    printed = lines;
  };
}

async function reportOnGame(context: Context, file: string, flags: ExplainFlags): Promise<void> {
  const { maxStrain, apply, json, all } = flags;
  refuseSolverFlags(flags);
  if (flags.sweep || flags.trace !== undefined) {
    const [flag, why] = flags.sweep
      ? ["sweep", "Explain tries its engine's settings by itself"]
      : ["trace", "it is run, and needs no recording"];
    throw new Exit(Status.usage, `error: --${flag} is for a scene, and this is a game: ${why}`);
  }
  const reports = [
    { title: file, explanation: await explainGameFile(context, file, maxStrain), firstFix: 1 },
  ];
  if (apply) {
    const fix = fixNumbered(reports, apply);
    const saved = await saveFix(file, fix.text);
    const lines = [
      ...formatFix(fix, apply),
      "",
      printable(`${saved} is the game with this fix. ${file} is as it was.`),
    ];
    context[json ? "err" : "out"](lines.join("\n"));
  }
  if (json) context.out(JSON.stringify(reportsJson(reports)));
  else if (!apply) context.out(formatReports(reports, all));
}

function strainOption(text: string): number {
  const strain = parseStrain(text);
  if (strain === null) throw new InvalidArgumentError("Write a strain above 0, such as 1% or 0.01.");
  return strain;
}

/** The scene's own run, then those that it compares. To apply a fix, only as far as the run that has it. */
async function explainRuns(
  context: Context,
  file: string,
  scene: Scene,
  flags: ExplainFlags,
  print: (text: string) => void,
): Promise<Report[]> {
  const { text, format, files } = scene;
  const { maxStrain, apply = Infinity } = flags;
  const reports: Report[] = [];
  let firstFix = 1;
  for (const [run, title] of runTitles(scene).entries()) {
    if (firstFix > apply) break;
    // The summary is a report's first line, so it can be printed before the remedies have been run.
    const tell = ({ found }: Progress): void => {
      if (found)
        print(
          formatReports([...reports, { title, error: found.summary }], flags.all, scene.compare.length > 0),
        );
    };
    try {
      const { explanation } = await analysed(
        context,
        scene.compare.length > 0 ? `${title}: ` : "",
        (report) =>
          context.platform.runJob(
            "explain",
            { text, format, files, run, maxStrain },
            undefined,
            (progress) => {
              tell(progress);
              report(progress);
            },
          ),
      );
      reports.push({ title, explanation, firstFix });
      firstFix += explanation.fixes.length;
    } catch (error) {
      if (run === 0) throw fileError(file, messageOf(error));
      reports.push({ title, error: messageOf(error) });
    }
  }
  return reports;
}

async function explainTrace(
  context: Context,
  file: string,
  { text, format, files }: Scene,
  { trace: path = STDIN, maxStrain }: ExplainFlags,
): Promise<Report[]> {
  const request = { scene: { text, format, files }, trace: await openText(path), maxStrain };
  const outcome = await analysed(context, "", (report) =>
    context.platform.runJob("explainRecorded", request, undefined, report),
  ).catch((error: unknown) => {
    throw fileError(file, messageOf(error));
  });
  if ("problem" in outcome) throw new Exit(Status.problem, formatProblem(path, outcome.problem));
  for (const warning of outcome.warnings) context.err(formatProblem(path, warning, "warning"));
  return [{ ...outcome, title: path, firstFix: 1 }];
}

function reportsJson(reports: readonly Report[]): object {
  const runs = reports.map((report) =>
    "error" in report
      ? report
      : { title: report.title, ...explanationJson(report.explanation, report.firstFix, report.agreement) },
  );
  const { title, ...own } = runs[0];
  return runs.length > 1 ? { ...own, runs } : own;
}

function formatReports(reports: readonly Report[], inFull?: boolean, isTitled = reports.length > 1): string {
  const texts = reports.map((report) => {
    const text =
      "error" in report
        ? printable(report.error)
        : formatExplanation(report.explanation, { ...report, inFull });
    return isTitled ? `== ${printable(report.title)} ==\n${text}` : text;
  });
  return texts.join("\n\n");
}

function fixNumbered(reports: readonly Report[], number: number): Fix {
  const fixes = reports.flatMap((report) => ("error" in report ? [] : report.explanation.fixes));
  if (number <= fixes.length) return fixes[number - 1];
  throw new Exit(
    Status.usage,
    `error: there is no fix ${number}; the report has ${formatCount(fixes.length, "fix", "fixes")}`,
  );
}

/** A scene from standard input goes to standard output. */
async function applyFix(
  context: Context,
  file: string,
  written: Scene,
  reports: readonly Report[],
  { apply = 1, json }: ExplainFlags,
): Promise<void> {
  const fix = fixNumbered(reports, apply);
  if (file === STDIN) await context.write(fix.text);
  else await replaceText(context, file, written.text, fix.text);
  const { agreement } = "error" in reports[0] ? {} : reports[0];
  const lines = [...formatAgreement(agreement), ...formatFix(fix, apply, agreement !== undefined)];
  if (file !== STDIN) lines.push("", printable(`${file} has the edit.`));
  if (fix.expectation)
    lines.push(
      `To keep it fixed, add "expect": [${JSON.stringify(fix.expectation)}], and run "tautline test".`,
    );
  context[json || file === STDIN ? "err" : "out"](lines.join("\n"));
}

async function replaceText(context: Context, file: string, old: string, text: string): Promise<void> {
  try {
    const bytes = await readFile(file);
    if (decodeText(bytes) !== old) throw new Error("it has changed since it was read");
    const asUtf8 = bytes.toString();
    const isUtf8 = asUtf8.endsWith(old);
    // Whatever comes before the text is a byte order mark.
    await writeWhole(file, isUtf8 ? asUtf8.slice(0, -old.length) + text : text);
    if (!isUtf8) context.err(printable(`${file}: now saved as UTF-8`));
  } catch (error) {
    throw fileError(file, `cannot write it: ${fileProblem(error)}`);
  }
}
