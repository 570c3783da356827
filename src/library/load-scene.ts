import { findNodeAtOffset, getNodePath, parseTree } from "jsonc-parser";
import { LineIndex } from "../base/lines";
import { readScene } from "../compile/read-scene";
import type { Diagnostic } from "../formats/diagnostics";
import { isFormat } from "../formats/registry";
import { TautlineError } from "./error";
import { located, shown, tagOf, toPlain } from "./plain";
import { RunningScene } from "./running-scene";
import type { LoadOptions, Problem, Simulation } from "./types";

const FILE_NAME = /^[^\n{}"]*\.(json|pwe)$/i;

/** Reads a scene, from its text or from an object with the same keys, and stands at its start. */
export function loadScene(source: string | object, options?: LoadOptions): Simulation {
  if (typeof options === "string") refuse(`the options are an object, such as { format: "${options}" }`);
  const { format = "json", files } = options ?? {};
  if (!isFormat(format)) refuse(`the format is "json" or "pwe", not "${shown(format)}"`);
  const text = textOf(source);
  // The reader asks for a path with / in it, however the scene writes it.
  const written = Object.entries(files ?? {});
  const given = new Map([
    ...written.map(([path, file]) => [path.replaceAll("\\", "/"), file] as const),
    ...written,
  ]);
  const { scene, diagnostics, fileNames } = readScene(text, { format, files: given });
  const missing = fileNames.find((name) => typeof given.get(name) !== "string");
  if (missing !== undefined) {
    refuse(`the scene names the file "${missing}"; pass its text as a string, in the object "files"`);
  }

  const lines = new LineIndex(diagnostics.length > 0 ? text : "");
  // The caller has never seen the text that an object became, so its messages name keys in place of lines.
  const tree = typeof source === "string" || diagnostics.length === 0 ? undefined : parseTree(text);
  const problemsOf = (wanted: Diagnostic["severity"]): Problem[] =>
    diagnostics
      .filter(({ severity }) => severity === wanted)
      .map(({ message, start }) => {
        const { line, column } = lines.positionAt(start);
        const node = tree && findNodeAtOffset(tree, start);
        return {
          message: located(node ? getNodePath(node) : [], message),
          line: line + 1,
          column: column + 1,
        };
      });
  if (scene) return new RunningScene(scene.model, problemsOf("warning"));
  const errors = problemsOf("error");
  const messages = errors.map(({ line, column, message }) =>
    tree ? message : `${line}:${column}: ${message}`,
  );
  throw new TautlineError("bad-scene", messages.join("\n"), errors);
}

function textOf(source: unknown): string {
  if (typeof source === "string") {
    return FILE_NAME.test(source) ? refuse(`loadScene reads no file; pass the text of "${source}"`) : source;
  }
  if (tagOf(source) !== "Object") {
    refuse(`loadScene takes the text of a scene, or an object with its keys; it was given: ${tagOf(source)}`);
  }
  return JSON.stringify(toPlain(source, "bad-argument"), null, 2);
}

function refuse(message: string): never {
  throw new TautlineError("bad-argument", message);
}
