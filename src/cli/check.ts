import { existsSync } from "node:fs";
import { isAbsolute, normalize, sep } from "node:path";
import type { Command } from "commander";
import { escapePath, glob } from "tinyglobby";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { inputFile } from "./input-file";
import { fileError, openScene } from "./scene-file";

export function addCheckCommand(program: Command, context: Context): void {
  program
    .command("check")
    .description("print the editor's diagnostics for scenes and joint files")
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
        for (const file of await expand(pattern).catch(fail)) {
          await openScene(file, context, { hints: true }).catch(fail);
        }
      }
      if (failed) throw new Exit(Status.problem);
    });
}

/** The shells of Windows leave patterns to the program. */
async function expand(pattern: string): Promise<string[]> {
  if (!/[*?]/.test(pattern) || existsSync(pattern)) return [inputFile(pattern)];
  const files = await glob(globOf(pattern, sep), {
    absolute: isAbsolute(pattern),
    caseSensitiveMatch: process.platform !== "win32",
    expandDirectories: false,
  });
  if (files.length === 0) throw fileError(pattern, "no file matches this pattern");
  return files.map((file) => normalize(file)).sort();
}

/** Only * and ? are wild, since brackets are common in the names of folders. */
export function globOf(pattern: string, separator: string): string {
  return pattern.replaceAll(separator, "/").replace(/[^*?]+/g, escapePath);
}
