import type { Command } from "commander";
import { messageOf } from "../base/errors";
import { LineIndex } from "../base/lines";
import type { Scene } from "../compile/scene";
import { judge, TEST_FRAMES } from "../expect/judge";
import { describeOutcome, type Outcome } from "../expect/outcome";
import { recordedRun, type RecordedRun } from "../expect/recorded-run";
import { isKeys } from "../formats/document";
import { formatCount, formatWhole } from "../math/format";
import { LIMITS } from "../model/limits";
import { ProblemError } from "../verify/problem";
import { readTrace } from "../verify/read-trace";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { expandPattern } from "./file-patterns";
import { isGameFile, recordGame, refuseSolverFlags, withGame } from "./game-file";
import { inputFile, readText, STDIN } from "./input-file";
import { wholeNumber } from "./options";
import { printable } from "./print";
import { fileError, formatProblem, openScene } from "./scene-file";
import { addSolverFlags, readWithFlags, warnOfStillSolve, type SolverFlags } from "./solver-flags";

interface TestFlags extends SolverFlags {
  frames?: number;
  expect?: string[];
  trace?: string;
  json?: boolean;
}

interface FileReport {
  readonly file: string;
  readonly ok: boolean;
  /** Why nothing was judged. */
  readonly error?: string;
  readonly expectations: readonly object[];
}

const UNSOUND: Outcome = { status: "error", message: "it has a mistake, which the warning names" };

export function addTestCommand(program: Command, context: Context): void {
  const command = program
    .command("test")
    .description('run scenes or games, and check the conditions in their "expect" lists')
    .argument("<files...>", "the scenes or games: paths, patterns with * and ?, or - for standard input")
    .option(
      "--frames <n>",
      `how many frames to run; an expectation's later "from" or "to" extends this (default: ${TEST_FRAMES})`,
      wholeNumber(1, LIMITS.frame),
    )
    .option(
      "--expect <expression>",
      'another condition to check, such as "strain < 0.05"; may be repeated',
      (text, all: string[] = []) => [...all, text],
    )
    .option("--trace <jsonl>", "check this recorded run, in place of running Tautline's solver", inputFile);
  addSolverFlags(command)
    .option("--json", "print every outcome as JSON")
    .action(async (patterns: string[], flags: TestFlags) => {
      if (flags.trace === STDIN && patterns.includes("-"))
        return command.error("error: only one file can be - for standard input");
      const reports: FileReport[] = [];
      const unread = (file: string, error: unknown): [] => {
        const message = (error instanceof Exit ? error : fileError(file, messageOf(error))).message;
        if (error instanceof Exit && error.status === Status.usage) throw error;
        if (message) context.err(message);
        reports.push({ file, ok: false, error: message || "the scene has errors", expectations: [] });
        return [];
      };
      for (const pattern of patterns) {
        for (const file of await expandPattern(pattern).catch((error: unknown) => unread(pattern, error))) {
          await testFile(file, flags, context).then(
            (report) => reports.push(report),
            (error: unknown) => unread(file, error),
          );
        }
      }
      const failed = reports.filter(({ ok }) => !ok).length;
      if (flags.json) context.out(JSON.stringify({ ok: failed === 0, files: reports }));
      else if (reports.length > 1)
        context.out(
          `${formatWhole(reports.length - failed)} of ${formatCount(reports.length, "file")} passed.`,
        );
      if (failed > 0) throw new Exit(Status.problem);
    });
}

async function testFile(file: string, flags: TestFlags, context: Context): Promise<FileReport> {
  if (isGameFile(file)) return judgeScene(file, await playGame(file, flags, context), flags, context);
  const opened = await openScene(file, context);
  if (!opened.model.world) warnOfStillSolve(context, { frames: flags.frames });
  return judgeScene(file, readWithFlags(opened, flags, context).varied, flags, context);
}

/** As far as it will be judged. Only then is it known what its world has, and so which expectations are sound. */
function playGame(file: string, flags: TestFlags, context: Context): Promise<Scene> {
  refuseSolverFlags(flags);
  if (flags.trace !== undefined)
    throw new Exit(Status.usage, "error: --trace is for a scene, and this is a game: it makes its own run");
  return withGame(file, context, async (game) => {
    const written = [game.opening.claims.expect ?? []].flat();
    const bounds = written.flatMap((each) => (isKeys(each) ? [each.from, each.to].map(Number) : []));
    const last = Math.max(flags.frames ?? TEST_FRAMES, ...bounds.filter((frame) => frame <= LIMITS.frame));
    if (written.length > 0 || flags.expect) await recordGame(game, Math.ceil(last), file, context);
    return game.scene;
  });
}

async function judgeScene(
  file: string,
  scene: Scene,
  flags: TestFlags,
  context: Context,
): Promise<FileReport> {
  const { model, text } = scene;
  const all = [
    ...scene.expect,
    ...(flags.expect ?? []).map((that) => ({ start: 0, end: 0, expectation: { that } })),
  ];
  if (all.length === 0) {
    const inFile = scene.game
      ? 'add export const expect = ["strain < 0.05"] to the game, or '
      : scene.format === "json"
        ? 'add "expect": ["strain < 0.05"] to the scene, or '
        : "";
    throw fileError(file, `there is nothing to test; ${inFile}give --expect "strain < 0.05"`);
  }

  const recorded = flags.trace === undefined ? undefined : await openTrace(flags.trace, scene, context);
  const unit = model.world ? "frame" : "pass";
  const progress = (tick: number, last: number): void =>
    context.progress?.(() => printable(`${file}: at ${unit} ${formatWhole(tick)} of ${formatWhole(last)}`));
  let outcomes: (Outcome | undefined)[];
  try {
    outcomes = judge(
      model,
      all.map(({ expectation }) => expectation),
      { frames: flags.frames, recorded, game: scene.game?.open(), progress },
    );
  } finally {
    context.progress?.(null);
  }

  const lines = new LineIndex(text);
  const expectations = all.map(({ start, end, expectation }, place) => {
    const outcome = outcomes[place] ?? UNSOUND;
    const that = expectation?.that ?? text.slice(start, end);
    const at = lines.positionAt(start);
    const [line, column] = [at.line + 1, at.column + 1];
    const message = `${that} ${describeOutcome(model, outcome)}`;
    if (outcome.status !== "passed") context.err(printable(`${file}:${line}:${column}: error: ${message}`));
    else if (!flags.json) context.out(printable(`${file}:${line}:${column}: ok: ${message}`));
    const { tick, ...told } = { tick: undefined, ...outcome };
    return { that, line, column, ...told, [unit]: tick, message };
  });
  return { file, ok: expectations.every(({ status }) => status === "passed"), expectations };
}

async function openTrace(path: string, { model }: Scene, context: Context): Promise<RecordedRun> {
  try {
    const { passes, warnings = [] } = readTrace(await readText(path), model);
    const doubt = passes.find((pass) => pass.doubt)?.doubt;
    for (const warning of warnings.concat(doubt ?? [])) context.err(formatProblem(path, warning, "warning"));
    return recordedRun(model, passes);
  } catch (error) {
    throw error instanceof ProblemError
      ? new Exit(Status.problem, formatProblem(path, error.problem))
      : fileError(path, messageOf(error));
  }
}
