import type { Sliced } from "../base/slices";
import type { Diagnostics } from "./diagnostics";
import type { SceneDocument } from "./document";
import { readJson } from "./json/document";
import { readPwe } from "./pwe/document";

interface Format {
  /** Of a file's name. */
  readonly ending: string;
  /** Whether it can say every value that a scene may have. */
  readonly complete: boolean;
  /** The text's values, unchecked. Null if it is too broken to have any. */
  read(text: string, diagnostics: Diagnostics): Sliced<SceneDocument | null>;
}

export const FORMATS = {
  json: { ending: ".scene.json", complete: true, read: readJson },
  pwe: { ending: ".pwe", complete: false, read: readPwe },
} satisfies Record<string, Format>;

export type SceneFormat = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as SceneFormat[];

export function isFormat(name: unknown): name is SceneFormat {
  return FORMAT_NAMES.some((format) => format === name);
}

export function formatByName(fileName: string): SceneFormat | undefined {
  return FORMAT_NAMES.find((format) => fileName.toLowerCase().endsWith(FORMATS[format].ending));
}

/** By a file's name. If its ending says nothing, by what its text `looksLike`, and else JSON. */
export function formatOf(fileName: string, looksLike?: string): SceneFormat {
  return formatByName(fileName) ?? (isFormat(looksLike) ? looksLike : "json");
}
