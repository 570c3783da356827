import { basename } from "node:path";
import { Option, type Command } from "commander";
import { messageOf } from "../base/errors";
import type { ModuleSources } from "../base/user-module";
import { isFailure, type Check } from "../verify/checks";
import type { Attempt, Problem } from "../verify/problem";
import { checkListLines, verdictLines } from "../verify/report";
import type { Verdict } from "../verify/verdict";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { isGameFile, pathInModule, readModule } from "./game-file";
import { inputFile, readText, STDIN } from "./input-file";
import { printable } from "./print";
import { analysed } from "./progress";
import { fileError, openScene } from "./scene-file";

interface VerifyFlags {
  module?: string;
  trace?: string;
  json?: boolean;
}

export function addVerifyCommand(program: Command, context: Context): void {
  program
    .command("verify")
    .description("check your own solver against ours, and name its mistake")
    .argument("[file]", "a scene; without one, a module is checked on the built-in probes", inputFile)
    .addOption(
      new Option("--module <js>", "JavaScript or TypeScript that exports projectPass, springForce or both")
        .argParser(inputFile)
        .conflicts("trace"),
    )
    .option("--trace <jsonl>", "JSON Lines from any program, one line for each finished pass", inputFile)
    .option("--json", "print the verdict as JSON")
    .action(async (file: string | undefined, flags: VerifyFlags, command: Command) => {
      const subject = flags.module ?? flags.trace;
      if (subject === undefined) return command.error("error: say what to check, with --module or --trace");
      if (file === undefined && flags.module === undefined) {
        return command.error("error: a trace needs the scene that it was recorded from");
      }
      if (file === STDIN && subject === STDIN)
        return command.error("error: only one file can be - for standard input");
      const verification = new Verification(context, flags, subject, file);
      const ok = await (file === undefined ? verification.onProbes() : verification.onScene(file));
      if (!ok) throw new Exit(Status.problem);
    });
}

class Verification {
  constructor(
    private readonly context: Context,
    private readonly flags: VerifyFlags,
    /** The module or the trace. */
    private readonly subject: string,
    private readonly scene?: string,
  ) {}

  async onScene(file: string): Promise<boolean> {
    if (isGameFile(file))
      throw fileError(file, 'verify checks a solver on a scene. For a game, run "tautline explain"');
    const { text, format, files } = await openScene(file, this.context);
    const scene = { text, format, files };
    const { runJob } = this.context.platform;
    const verdict = await this.settle(async (): Promise<Attempt<Verdict>> => {
      if (this.flags.trace !== undefined) {
        const outcome = await runJob("verifyTrace", { scene, trace: await readText(this.subject) });
        return "verdict" in outcome ? outcome.verdict : outcome;
      }
      const { outcome, printed } = await runJob("verifyModule", { scene, module: await this.readModule() });
      for (const line of printed) this.context.err(line);
      return outcome;
    });
    for (const warning of verdict.warnings) this.context.err(this.describe(warning, "warning"));
    const where =
      verdict.line === undefined ? [] : [`${this.subject}:${verdict.line}:1: the trace differs here.`];
    this.context.out(
      this.flags.json
        ? JSON.stringify(verdict)
        : [...where, ...verdictLines(verdict)].map(printable).join("\n"),
    );
    return verdict.ok;
  }

  async onProbes(): Promise<boolean> {
    const { checks, printed } = await this.settle(async () =>
      this.context.platform.runJob("probeModule", { module: await this.readModule() }),
    );
    for (const line of Object.values(printed).flat()) this.context.err(line);
    const problems = checks.flatMap((check) =>
      check.status === "error" ? this.describe(check.problem) : [],
    );
    for (const line of new Set(problems)) this.context.err(line);
    const report = this.flags.json
      ? JSON.stringify(summarise(checks))
      : checkListLines(checks, ({ message }) => message).join("\n");
    this.context.out(report);
    return !checks.some(isFailure);
  }

  private async readModule(): Promise<ModuleSources> {
    return readModule(this.subject, await readText(this.subject));
  }

  /** Ends the command if the work could not be done. A grader that asked for JSON still gets some. */
  private async settle<Result extends object>(work: () => Promise<Attempt<Result>>): Promise<Result> {
    const outcome = await analysed(this.context, "", work).catch((error: unknown) => ({
      problem: { message: messageOf(error), source: { file: basename(this.subject) } },
    }));
    if (!("problem" in outcome)) return outcome;
    const error = this.describe(outcome.problem);
    if (this.flags.json) this.context.out(JSON.stringify({ ok: false, first: null, mistake: null, error }));
    throw new Exit(Status.problem, error);
  }

  private describe({ source, line = 1, column = 1, message }: Problem, severity = "error"): string {
    const path =
      source === "scene"
        ? this.scene
        : source === "trace"
          ? this.subject
          : pathInModule(this.subject, source.file);
    return `${path}:${line}:${column}: ${severity}: ${message}`;
  }
}

/** The keys of one scene's verdict, from the first check that names a cause, and then every check. */
function summarise(checks: readonly Check[]): object {
  const failures = checks.flatMap((check) => (check.status === "failed" ? check.verdict : []));
  const telling = failures.find(({ mistake, matches }) => mistake ?? matches) ?? failures.at(0);
  const { first = null, mistake = null, matches } = telling ?? {};
  return { ok: !checks.some(isFailure), first, mistake, matches, checks };
}
