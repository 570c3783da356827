import { stat, writeFile } from "node:fs/promises";
import { Exit, Status } from "./exit";
import { fileProblem } from "./scene-file";

/** Writes a command's result, unless `path` is one of its inputs under any name: a link, or another case. */
export async function writeOutput(path: string, content: string, inputs: readonly string[]): Promise<void> {
  const identify = (file: string): Promise<string | null> =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => null,
    );
  const output = await identify(path);
  for (const input of inputs) {
    if (output === null || output !== (await identify(input))) continue;
    throw new Exit(Status.usage, `error: ${path} is the input ${input}; name another file after -o`);
  }
  await writeFile(path, content).catch((error: NodeJS.ErrnoException) => {
    const problem = error.code === "ENOENT" ? "its folder does not exist" : fileProblem(error);
    throw new Exit(Status.problem, `${path}:1:1: error: cannot write it: ${problem}`);
  });
}
