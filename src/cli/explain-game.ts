import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { codeOf, fileProblem, messageOf } from "../base/errors";
import { ModuleError } from "../base/user-module";
import type { Explanation } from "../explain/explanation";
import { explainGame } from "../explain/game/explain-game";
import { fixFileName } from "../explain/game/fix-module";
import type { Context } from "./context";
import { gameError, readModule } from "./game-file";
import { analysed } from "./progress";
import { fileError, openText } from "./scene-file";

export async function explainGameFile(
  context: Context,
  path: string,
  maxStrain?: number,
): Promise<Explanation> {
  const { startGame } = context.platform;
  if (!startGame) throw fileError(path, "a game needs Node");
  const sources = await readModule(path, await openText(path));
  return analysed(context, "", (report) => explainGame(sources, startGame, { maxStrain, report })).catch(
    (error: unknown) => {
      throw error instanceof ModuleError ? gameError(path, error) : fileError(path, messageOf(error));
    },
  );
}

/** Writes a fix's module beside the game, under a name that no file has. Returns its path. */
export async function saveFix(game: string, text: string): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const path = join(dirname(game), fixFileName(basename(game), attempt));
    try {
      await writeFile(path, text, { flag: "wx" });
      return path;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw fileError(path, `cannot write it: ${fileProblem(error)}`);
    }
  }
}
