import { dirname } from "node:path";
import { messageOf } from "../base/errors";
import { LineIndex } from "../base/lines";
import { loadScene } from "../compile/load-scene";
import type { ReadResult, Scene } from "../compile/scene";
import { formatDiagnostic, type Diagnostic } from "../formats/diagnostics";
import { recognise } from "../formats/recognise";
import { formatOf } from "../formats/registry";
import type { Fault } from "../timeline/describe-fault";
import type { Problem } from "../verify/problem";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { readText, STDIN } from "./input-file";
import { printable } from "./print";

/** Reads a text as the scene at this path, with the files that it names. */
export function readSceneText(path: string, text: string, format = formatOf(path)): Promise<ReadResult> {
  return loadScene(text, format, (name) => readText(name, dirname(path)));
}

export function formatDiagnostics(path: string, text: string, diagnostics: readonly Diagnostic[]): string[] {
  const lines = new LineIndex(diagnostics.length > 0 ? text : "");
  return diagnostics.map((diagnostic) => printable(formatDiagnostic(path, lines, diagnostic)));
}

/** A divergence, at the entry whose work caused it. */
export function formatFault(
  path: string,
  { text, source }: Scene,
  { constraint, node, message }: Pick<Fault, "constraint" | "node" | "message">,
  severity: "error" | "warning",
): string {
  const place = source.entryOf(
    constraint >= 0 ? { sort: "constraint", index: constraint } : { sort: "node", index: node },
  );
  const { start, end } = source.entries[place];
  return formatDiagnostics(path, text, [{ start, end, severity, message }])[0];
}

export function formatProblem(
  path: string,
  { line = 1, column = 1, message }: Pick<Problem, "line" | "column" | "message">,
  severity = "error",
): string {
  return printable(`${path}:${line}:${column}: ${severity}: ${message}`);
}

/** Ends the command, for a reason that concerns the whole file. */
export function fileError(path: string, message: string): Exit {
  return new Exit(Status.problem, formatProblem(path, { message }));
}

export function openText(path: string): Promise<string> {
  return readText(path).catch((error: unknown) => {
    throw fileError(path, messageOf(error));
  });
}

/** Only `check` wants hints. */
export function printDiagnostics(
  context: Context,
  path: string,
  text: string,
  diagnostics: readonly Diagnostic[],
  { hints = false } = {},
): void {
  const shown = diagnostics.filter(({ severity }) => hints || severity !== "hint");
  for (const line of formatDiagnostics(path, text, shown)) context.err(line);
}

/** Prints a file's diagnostics, and ends the command if there is an error among them. */
export async function openScene(
  path: string,
  context: Context,
  options?: { hints: boolean },
): Promise<Scene> {
  const text = await openText(path);
  const format = formatOf(path, path === STDIN ? recognise(text) : undefined);
  const { scene, diagnostics } = await readSceneText(path, text, format);
  printDiagnostics(context, path, text, diagnostics, options);
  if (!scene) throw new Exit(Status.problem);
  return scene;
}
