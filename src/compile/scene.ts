import type { Sliced } from "../base/slices";
import type { Span } from "../base/splices";
import type { ModuleSources, Site } from "../base/user-module";
import type { Diagnostic } from "../formats/diagnostics";
import type { SceneFormat } from "../formats/registry";
import type { Item, Model } from "../model/model";
import type { RunSource } from "../solver/run-source";

/** One written particle, body, constraint or builder, and the items that it makes. */
export interface Entry extends Span {
  readonly sort: "particle" | "body" | "constraint" | "builder";
  /** Its place in its own list. */
  readonly place: number;
  /** Its id, if one is written. A default id shifts with every insert, so it identifies nothing. */
  readonly writtenId: string | null;
  readonly firstNode: number;
  readonly nodeCount: number;
  readonly firstConstraint: number;
  readonly constraintCount: number;
}

export interface SourceMap {
  /** In the order of the text. */
  readonly entries: readonly Entry[];
  /** The place in `entries` of what made this item. */
  entryOf(item: Item): number;
  /** Where `solver` and `world` are written, if they are. */
  readonly solver: Span | null;
  readonly world: Span | null;
}

/** One of a scene's `compare` list, as written. */
export interface Variant {
  readonly title?: string;
  readonly solver?: Readonly<Record<string, unknown>>;
  readonly world?: Readonly<Record<string, unknown>>;
  /** Keys to override, by id. */
  readonly set?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

/** What must be true at the end of each frame, or pass of a still solve, from `from` to `to`. */
export interface Expectation {
  readonly that: string;
  readonly from?: number;
  readonly to?: number;
}

export interface WrittenExpectation extends Span {
  /** Null if it has a mistake, which a warning tells. */
  readonly expectation: Expectation | null;
}

/** An expression to draw against frames or passes. */
export interface Plot {
  readonly title: string;
  readonly y: string;
  /** Its place in the scene's `plots`. */
  readonly place: number;
}

/** The contents of the files that a scene names, by the path as written, or why one cannot be read. */
export type SceneFiles = ReadonlyMap<string, string | { readonly problem: string }>;

export interface ReadOptions {
  readonly format?: SceneFormat;
  readonly files?: SceneFiles;
  /** Read the scene with these overrides. */
  readonly variant?: Variant;
  /** In place of the limit on hints, for a caller that makes their fixes. */
  readonly mostHints?: number;
}

export interface Scene {
  readonly text: string;
  readonly format: SceneFormat;
  readonly files: SceneFiles;
  readonly model: Model;
  readonly source: SourceMap;
  readonly compare: readonly Variant[];
  readonly expect: readonly WrittenExpectation[];
  readonly plots: readonly Plot[];
  /** For a world in another engine. Then `text` is the first file of its module, and no scene's. */
  readonly game?: GameScene;
}

export interface GameScene {
  readonly sources: ModuleSources;
  /** A run of it, at the start. */
  open(): RunSource;
  /** The lines that were at work when an item was made, innermost first. An engine of one's own tells none. */
  sitesOf(item: Item): readonly Site[];
  /** Its first so many frames, as a recording for a page. */
  pack(frames: number): Sliced<string>;
  /** Sentences on what cannot be shown of it. More may come as it runs. */
  readonly caveats: readonly string[];
}

/** A scene as a worker gets it: it reads the text again. */
export type SceneSource = Pick<Scene, "text" | "format" | "files">;

export interface ReadResult {
  /** Null if there is an error. */
  readonly scene: Scene | null;
  readonly diagnostics: readonly Diagnostic[];
  /** The files that the text names. If `files` lacked one, fetch it and read again. */
  readonly fileNames: readonly string[];
}
