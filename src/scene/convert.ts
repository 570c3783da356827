import { writeScene } from "./json/write";
import { VERSION } from "./limits";
import { inspectScene, readDocument } from "./read-scene";
import type { Diagnostic, Scene, Splice } from "./scene";
import { drain } from "./slices";
import { applySplices } from "./splices";

/** The text of a scene file that gives the same model, in our own words. `relocate` gives its files' paths. */
export function toSceneText(scene: Scene, relocate = (name: string): string => name): string {
  const { format, files } = scene;
  if (format !== "json")
    return writeScene({ version: VERSION, ...drain(readDocument(scene.text, format))?.value });
  // A read shows only so many hints, and some fixes lie inside others.
  for (let text = scene.text; ;) {
    const { diagnostics, document, assembly } = inspectScene(text, { files });
    const splices = spellingFixes(diagnostics);
    if (splices.length > 0) {
      text = applySplices(text, splices);
      continue;
    }
    const moved = (assembly?.builders ?? []).flatMap(({ place, keys: { file } }) =>
      typeof file === "string" && relocate(file) !== file
        ? { path: ["builders", place, "file"], set: relocate(file) }
        : [],
    );
    return applySplices(text, document?.splicesFor(moved) ?? []);
  }
}

/** The fixes of all hints on spelling, which change no result, as far as they can be made in one go. */
export function spellingFixes(diagnostics: readonly Diagnostic[]): Splice[] {
  const splices: Splice[] = [];
  for (const { severity, fixes } of diagnostics) {
    const [splice, ...more] =
      severity === "hint" && fixes?.[0].title.startsWith("Write ") ? fixes[0].splices : [];
    if (splice && more.length === 0 && splice.start >= (splices.at(-1)?.end ?? 0)) splices.push(splice);
  }
  return splices;
}

/** A scene in which a mesh hangs as a cloth. `file` is relative to where the scene will be. */
export function sceneForMesh(file: string, title: string): string {
  return writeScene({
    version: VERSION,
    title,
    solver: { passes: 4, substeps: 8 },
    world: { drag: 1 },
    builders: [{ type: "mesh", id: "mesh", file, pin: "top" }],
  });
}
