import { LineIndex } from "../scene/lines";
import { readScene } from "../scene/read-scene";
import type { Diagnostic } from "../scene/scene";
import { TautlineError } from "./error";
import { RunningScene } from "./running-scene";
import type { LoadOptions, Problem, Simulation } from "./types";

/** Reads a scene, from its text or from an object with the same keys, and stands at its start. */
export function loadScene(source: string | object, options: LoadOptions = {}): Simulation {
  if (
    source === null ||
    (typeof source !== "string" && typeof source !== "object") ||
    ArrayBuffer.isView(source)
  ) {
    throw new TautlineError(
      "bad-argument",
      "loadScene takes the text of a scene, or an object with its keys",
    );
  }
  const text = typeof source === "string" ? source : toText(source);
  const given = new Map(Object.entries(options.files ?? {}));
  const { scene, diagnostics, fileNames } = readScene(text, { format: options.format, files: given });
  const missing = fileNames.find((name) => !given.has(name));
  if (missing !== undefined) {
    throw new TautlineError(
      "bad-argument",
      `the scene names the file "${missing}"; pass its text in the option "files"`,
    );
  }

  const lines = new LineIndex(diagnostics.length > 0 ? text : "");
  const problemsOf = (wanted: Diagnostic["severity"]): Problem[] =>
    diagnostics
      .filter(({ severity }) => severity === wanted)
      .map(({ message, start }) => {
        const { line, column } = lines.positionAt(start);
        return { message, line: line + 1, column: column + 1 };
      });
  if (scene) return new RunningScene(scene.model, problemsOf("warning"));
  const errors = problemsOf("error");
  const message = errors.map(({ line, column, message }) => `${line}:${column}: ${message}`).join("\n");
  throw new TautlineError("bad-scene", message, errors);
}

/** JSON would write NaN and Infinity as null, which a scene reads as "use the default". */
function toText(source: object): string {
  const finite = (key: string, value: unknown): unknown => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new TautlineError(
      "bad-argument",
      `the scene has ${value} at the key "${key}"; every number must be finite`,
    );
  };
  return JSON.stringify(source, finite, 2);
}
