import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { decodeText } from "../base/decode";
import { codeOf, fileProblem } from "../base/errors";
import { similarPath } from "../base/similar-path";
import { formatWhole } from "../math/format";
import { LIMITS } from "../model/limits";

/** Stands for standard input wherever a path is taken, and names it in messages. */
export const STDIN = "<stdin>";

/** Parses an argument that names a file to read. */
export function inputFile(argument: string): string {
  return argument === "-" ? STDIN : argument;
}

/** A relative path starts at `folder`. */
export async function readText(path: string, folder = "."): Promise<string> {
  try {
    return decodeText(await readBytes(path === STDIN ? path : resolve(folder, path)));
  } catch (error) {
    const meant =
      codeOf(error) === "ENOENT" &&
      (await similarPath(path.replaceAll(sep, "/"), (inner) => readdir(resolve(folder, inner))));
    throw new Error(fileProblem(error) + (meant ? `; did you mean "${meant}"?` : ""), { cause: error });
  }
}

/** UTF-16 takes 2 bytes a character, and nothing legal takes more on average. */
const MOST_BYTES = 2 * LIMITS.characters;
const MARK_BYTES = 2;

/** A pipe or a device has no size, and may have no end. */
async function readBytes(path: string): Promise<Buffer> {
  const admit = (size: number): void => {
    if (size > MOST_BYTES + MARK_BYTES)
      throw new Error(`the file is over ${formatWhole(MOST_BYTES)} bytes, which is too large`);
  };
  if (path !== STDIN) admit((await stat(path)).size);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === STDIN
    ? process.stdin
    : createReadStream(path, { highWaterMark: 1 << 20 })) {
    admit((size += (chunk as Buffer).length));
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}
