import type { Command } from "commander";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { openScene } from "./scene-file";

export function addCheckCommand(program: Command, context: Context): void {
  program
    .command("check")
    .description("print the editor's diagnostics for scenes and joint files")
    .argument("<files...>", "the files to check")
    .action(async (files: string[]) => {
      let failed = false;
      for (const file of files) {
        await openScene(file, context, { hints: true }).catch((error: unknown) => {
          if (!(error instanceof Exit)) throw error;
          if (error.message) context.err(error.message);
          failed = true;
        });
      }
      if (failed) throw new Exit(Status.problem);
    });
}
