import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { decodeText, formatOf } from "../scene/decode";
import { formatDiagnostic, messageOf } from "../scene/errors";
import { LIMITS } from "../scene/limits";
import { LineIndex } from "../scene/lines";
import { loadScene } from "../scene/load-scene";
import type { Diagnostic, ReadResult, Scene } from "../scene/scene";
import type { Fault } from "../timeline/describe-fault";
import type { Context } from "./context";
import { Exit, Status } from "./exit";

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "there is no permission for this file",
};

/** Why a file could not be read or written, without the system's code words. */
export function fileProblem(error: unknown): string {
  return FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** UTF-16 takes 2 bytes a character, and nothing legal takes more on average. */
const MOST_BYTES = 2 * LIMITS.characters + 2;

export async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MOST_BYTES)
      throw new Error(`the file is over ${MOST_BYTES - 2} bytes, which is too large`);
    return decodeText(await readFile(path));
  } catch (error) {
    throw new Error(fileProblem(error), { cause: error });
  }
}

/** Reads a text as the scene at this path, with the files that it names. */
export function readSceneText(path: string, text: string): Promise<ReadResult> {
  return loadScene(text, formatOf(path), (name) => readText(resolve(dirname(path), name)));
}

export function formatDiagnostics(path: string, text: string, diagnostics: readonly Diagnostic[]): string[] {
  const lines = new LineIndex(diagnostics.length > 0 ? text : "");
  return diagnostics.map((diagnostic) => formatDiagnostic(path, lines, diagnostic));
}

/** A divergence, at the entry whose work caused it. */
export function formatFault(
  path: string,
  { text, source }: Scene,
  { constraint, node, message }: Fault,
  severity: "error" | "warning",
): string {
  const place = source.entryOf(
    constraint >= 0 ? { sort: "constraint", index: constraint } : { sort: "node", index: node },
  );
  const { start, end } = source.entries[place];
  return formatDiagnostics(path, text, [{ start, end, severity, message }])[0];
}

/** Prints a file's diagnostics, and ends the command if there is an error among them. Only `check` wants hints. */
export async function openScene(path: string, context: Context, { hints = false } = {}): Promise<Scene> {
  const text = await readText(path).catch((error: unknown) => {
    throw new Exit(Status.problem, `${path}:1:1: error: ${messageOf(error)}`);
  });
  const { scene, diagnostics } = await readSceneText(path, text);
  const shown = diagnostics.filter(({ severity }) => hints || severity !== "hint");
  for (const line of formatDiagnostics(path, text, shown)) context.err(line);
  if (!scene) throw new Exit(Status.problem);
  return scene;
}
