import { fstatSync, type BigIntStats } from "node:fs";
import { stat } from "node:fs/promises";
import { codeOf, fileProblem } from "../base/errors";
import { writeWhole } from "../platform/write-whole";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { STDIN } from "./input-file";
import { printable } from "./print";
import { fileError } from "./scene-file";

/** The path that stands for standard output. */
const STDOUT = "-";

/**
 * Writes a command's result, whole or not at all. It refuses a `path` that is one of the command's inputs under
 * any name: a link, or another case.
 */
export async function writeOutput(
  context: Context,
  path: string,
  content: string,
  inputs: readonly string[],
): Promise<void> {
  if (path === STDOUT) return context.write(content);
  const old = await statusOf(path);
  const isOld = (other: BigIntStats | null): boolean =>
    !!old?.isFile() && old.dev === other?.dev && old.ino === other.ino;
  for (const input of inputs) {
    if (!isOld(await statusOf(input))) continue;
    throw new Exit(Status.usage, `error: ${path} is the input ${input}; name another file after -o`);
  }
  // As with /dev/stdout under >>, where a new file would cut the shell off from it.
  if (isOld(fstatSync(1, { bigint: true }))) return context.write(content);

  await writeWhole(path, content).catch((error: unknown) => {
    const problem = codeOf(error) === "ENOENT" ? "its folder does not exist" : fileProblem(error);
    throw fileError(path, `cannot write it: ${problem}`);
  });
  if (old?.isFile() && old.size > 0) context.err(printable(`${path}: replaced the file that was there`));
}

async function statusOf(path: string): Promise<BigIntStats | null> {
  return path === STDIN ? fstatSync(0, { bigint: true }) : stat(path, { bigint: true }).catch(() => null);
}
