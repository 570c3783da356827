import { drain } from "../base/slices";
import { applySplices, type Splice } from "../base/splices";
import { assemble } from "../compile/assemble";
import { CompileContext } from "../compile/context";
import { inspectScene, readDocument } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { Diagnostics, type Diagnostic } from "../formats/diagnostics";
import { writeScene } from "../formats/json/write";
import { VERSION } from "../model/limits";
import { adoptVerletToy } from "./verlet-toy";

/** The text of a scene file that gives the same model, in our own words. `relocate` gives its files' paths. */
export function toSceneText(
  scene: Pick<Scene, "text" | "format" | "files">,
  relocate = (name: string): string => name,
): string {
  const { format, files } = scene;
  if (format !== "json")
    return writeScene({ version: VERSION, ...drain(readDocument(scene.text, format))?.value });
  for (let text = scene.text; ;) {
    const { diagnostics, document, assembly } = inspectScene(text, { files, mostHints: Infinity });
    const splices = spellingFixes(diagnostics);
    const moved = (assembly?.builders ?? []).flatMap(({ place, keys: { file } }) =>
      typeof file === "string" && relocate(file) !== file
        ? { path: ["builders", place, "file"], set: relocate(file) }
        : [],
    );
    if (splices.length === 0) return applySplices(text, document?.splicesFor(moved) ?? []);
    text = applySplices(text, splices);
    // A fix that lies inside another waits for the next round.
    const hints = diagnostics.filter(({ severity }) => severity === "hint");
    if (splices.length === hints.length && moved.length === 0) return text;
  }
}

/** The text of a scene for a Verlet toy's save, or null after an error. The remarks point into the toy's own text. */
export function fromVerletToy(text: string): { text: string | null; diagnostics: Diagnostic[] } {
  const diagnostics = new Diagnostics();
  const document = drain(readDocument(text, "json", diagnostics));
  if (!document) return { text: null, diagnostics: diagnostics.list() };
  const context = new CompileContext(document, diagnostics, { files: new Map() });
  adoptVerletToy(document.value, context.report);
  // Checking fills in the defaults, so the text comes first.
  const adopted = writeScene({ version: VERSION, ...document.value });
  const sound = drain(assemble(context, {}))?.source;
  return {
    text: sound ? toSceneText({ text: adopted, format: "json", files: context.files }) : null,
    diagnostics: diagnostics.list(),
  };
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
    builders: [{ type: "mesh", id: "mesh", file, weld: true, pin: "top" }],
  });
}
