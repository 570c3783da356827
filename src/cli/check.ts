import type { Command } from "commander";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { expandPattern } from "./file-patterns";
import { isGameFile, withGame } from "./game-file";
import { openScene } from "./scene-file";

export function addCheckCommand(program: Command, context: Context): void {
  program
    .command("check")
    .description("list the mistakes in scenes, joint files and games")
    .argument("<files...>", "the files to check: paths, patterns with * and ?, or - for standard input")
    .action(async (patterns: string[]) => {
      let failed = false;
      const fail = (error: unknown): [] => {
        if (!(error instanceof Exit)) throw error;
        if (error.message) context.err(error.message);
        failed = true;
        return [];
      };
      for (const pattern of patterns) {
        for (const file of await expandPattern(pattern).catch(fail)) {
          await (
            isGameFile(file) ? withGame(file, context, () => {}) : openScene(file, context, { hints: true })
          ).catch(fail);
        }
      }
      if (failed) throw new Exit(Status.problem);
    });
}
