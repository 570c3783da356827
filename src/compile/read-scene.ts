import { drain, type Sliced } from "../base/slices";
import { fold } from "../base/words";
import { Diagnostics, type Diagnostic } from "../formats/diagnostics";
import type { Keys, SceneDocument } from "../formats/document";
import { looksBinary, mistakenFormat, NO_SCENE } from "../formats/recognise";
import { FORMATS, type SceneFormat } from "../formats/registry";
import { LIMITS } from "../model/limits";
import { assemble, type Assembly } from "./assemble";
import { CompileContext } from "./context";
import { scene as sceneKeys } from "./definitions/scene";
import { shapeOf } from "./definitions/shape";
import { grouped } from "./describe";
import type { Mention } from "./ids";
import { Overrides } from "./overrides";
import type { ReadOptions, ReadResult } from "./scene";

/** A read with its intermediate results, for edits and for the editor. */
export interface Inspection extends ReadResult {
  /** Null if the text is too broken to have values. */
  readonly document: SceneDocument | null;
  readonly assembly: Assembly | null;
}

export function readScene(text: string, options?: ReadOptions): ReadResult {
  return drain(readSceneSliced(text, options));
}

export function* readSceneSliced(text: string, options?: ReadOptions): Sliced<ReadResult> {
  const { scene, diagnostics, fileNames } = yield* inspectSliced(text, options);
  return { scene, diagnostics, fileNames };
}

/** `mentions` receives every place that names an item. */
export function inspectScene(text: string, options?: ReadOptions, mentions?: Mention[]): Inspection {
  return drain(inspectSliced(text, options, mentions));
}

export function* inspectSliced(
  text: string,
  options: ReadOptions = {},
  mentions?: Mention[],
): Sliced<Inspection> {
  const { format = "json", files = new Map(), variant = {} } = options;
  const diagnostics = new Diagnostics(options.mostHints);
  const document = yield* readDocument(text, format, diagnostics);
  const foreign = document && !hasOnlyOurKeys(document.value);
  const context =
    document &&
    new CompileContext(document, diagnostics, { files, overrides: new Overrides(variant), mentions });
  const assembly = context && (yield* assemble(context, variant));
  const scene = assembly?.source
    ? {
        text,
        format,
        files,
        model: assembly.model,
        source: assembly.source,
        compare: assembly.compare,
        expect: assembly.expect,
        plots: assembly.plots,
      }
    : null;
  // A file of another kind gets one remark that says so, in place of one for each of its keys.
  const message = scene?.model.nodes.count
    ? undefined
    : (mistakenFormat(text, format) ?? (scene && foreign ? NO_SCENE : undefined));
  const told: Diagnostic[] = message
    ? [{ start: 0, end: 1, severity: scene ? "warning" : "error", message }]
    : diagnostics.list();
  return { scene, diagnostics: told, fileNames: context?.fileNames ?? [], document, assembly };
}

/** The text's values, unchecked. Null if it is too broken to have any. */
export function* readDocument(
  text: string,
  format: SceneFormat,
  diagnostics = new Diagnostics(),
): Sliced<SceneDocument | null> {
  const refusal = looksBinary(text)
    ? "this is a binary file, not a scene; a scene is text, in UTF-8 or UTF-16"
    : text.length > LIMITS.characters &&
      `this file has ${grouped(text.length)} characters; a scene may have ${grouped(LIMITS.characters)}`;
  if (!refusal) return yield* FORMATS[format].read(text, diagnostics);
  diagnostics.addSyntax("error", { start: 0, end: 1 }, refusal);
  return null;
}

function hasOnlyOurKeys(top: Keys): boolean {
  return Object.keys(top).every((key) => shapeOf(sceneKeys).spellings.has(fold(key)));
}
