import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "../base/errors";
import { ModuleError, type ModuleSources, type Site } from "../base/user-module";
import { Game } from "../game/game";
import { formatWhole } from "../math/format";
import { gatherSources } from "../platform/modules/sources";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { readText } from "./input-file";
import { fileError, formatProblem, openText, printDiagnostics } from "./scene-file";
import type { SolverFlags } from "./solver-flags";

/** Of a game's recording. */
const MOST_BYTES = 2 ** 31;

export function isGameFile(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path);
}

/** The path of one of a module's files, written as that of its first file is. */
export function pathInModule(first: string, file: string): string {
  return file === basename(first) ? first : join(dirname(first), file);
}

/** A module's text, and the files that it imports. `missed` hears of each path that was tried in vain. */
export function readModule(
  path: string,
  text: string,
  missed?: (path: string) => void,
): Promise<ModuleSources> {
  const read = (file: string): Promise<string | null> =>
    readText(pathInModule(path, file)).catch(() => (missed?.(pathInModule(path, file)), null));
  return gatherSources(basename(path), text, read, resolve(dirname(path)));
}

/** Ends the command, at the line of the game that is to blame. */
export function gameError(path: string, { file, line, message }: Site & { readonly message: string }): Exit {
  return new Exit(Status.problem, formatProblem(pathInModule(path, file), { line, message }));
}

/** Takes what a game writes to standard error, a line at a time. Null ends the last line. */
export function gamePrinter(context: Context): (text: string | null) => void {
  let unended = "";
  return (text) => {
    const lines = (unended + (text ?? "")).split(/\r?\n/);
    unended = text === null && lines[0] ? "" : (lines.pop() ?? "");
    if (lines.length === 0) return;
    context.progress?.(null);
    context.err(lines.join("\n"));
  };
}

/** Opens a game for as long as `use` takes, and then warns of what was found out about it. */
export async function withGame<Result>(
  path: string,
  context: Context,
  use: (game: Game) => Promise<Result> | Result,
): Promise<Result> {
  const { startGame } = context.platform;
  if (!startGame) throw fileError(path, "a game needs Node");
  const sources = await readModule(path, await openText(path));
  const print = gamePrinter(context);
  let game: Game | undefined;
  try {
    game = await Game.open(sources, startGame, { print, bytes: MOST_BYTES });
    return await use(game);
  } catch (error) {
    if (error instanceof Exit) throw error;
    throw error instanceof ModuleError ? gameError(path, error) : fileError(path, messageOf(error));
  } finally {
    print(null);
    if (game) warnOf(game, path, context);
    game?.end();
  }
}

function warnOf(game: Game, path: string, context: Context): void {
  printDiagnostics(context, path, game.scene.text, game.diagnostics);
  for (const message of game.caveats) context.err(formatProblem(path, { message }, "warning"));
}

/** Plays so many frames. It ends the command if the game cannot get there. */
export async function recordGame(game: Game, frames: number, path: string, context: Context): Promise<void> {
  await game
    .reach(frames, (done) =>
      context.progress?.(() => `at frame ${formatWhole(done)} of ${formatWhole(frames)}`),
    )
    .finally(() => context.progress?.(null));
  const { ending, tape } = game;
  if (!ending || tape.frames >= frames) return;
  if (!ending.fault) throw fileError(path, ending.text);
  throw gameError(path, { ...ending.fault, message: `in frame ${tape.frames + 1}, ${ending.fault.message}` });
}

const IN_ITS_PLACE: Record<keyof SolverFlags, string> = {
  passes: "set its engine's iterations in the game",
  substeps: 'set "substeps" in the settings that it exports',
  dt: 'set "dt" in the settings that it exports',
  order: "its engine chooses the order",
  method: "it runs in its own engine",
  omega: "it runs in its own engine",
};

export function refuseSolverFlags(flags: SolverFlags): void {
  for (const [flag, advice] of Object.entries(IN_ITS_PLACE)) {
    if (flags[flag as keyof SolverFlags] !== undefined)
      throw new Exit(Status.usage, `error: --${flag} is for a scene, and this is a game: ${advice}`);
  }
}
