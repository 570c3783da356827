import { writeScene } from "./json/write";
import { VERSION } from "./limits";
import { readDocument, readScene } from "./read-scene";
import type { Diagnostic, Scene, Splice } from "./scene";
import { drain } from "./slices";
import { applySplices } from "./splices";

/** The text of a scene file that gives the same model, in our own words. */
export function toSceneText(scene: Scene): string {
  const { format, files } = scene;
  if (format !== "json")
    return writeScene({ version: VERSION, ...drain(readDocument(scene.text, format))?.value });
  // A read shows only so many hints.
  for (let text = scene.text; ;) {
    const splices = spellingFixes(readScene(text, { files }).diagnostics);
    if (splices.length === 0) return text;
    text = applySplices(text, splices);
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
