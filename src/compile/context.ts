import type { Diagnostics } from "../formats/diagnostics";
import type { SceneDocument } from "../formats/document";
import { Checker } from "./checker";
import { Ids, type Mention } from "./ids";
import { Overrides } from "./overrides";
import { Reporter } from "./reporter";
import type { SceneFiles } from "./scene";

export interface CompileOptions {
  readonly files: SceneFiles;
  readonly overrides?: Overrides;
  /** Receives every mention, for edits and for the editor. */
  readonly mentions?: Mention[];
}

/** What the stages of one read share. */
export class CompileContext {
  readonly report: Reporter;
  readonly checker: Checker;
  readonly ids: Ids;
  readonly files: SceneFiles;
  readonly overrides: Overrides;
  readonly fileNames: string[] = [];
  /** Nodes with an error. Constraints on them are not compiled, since their complaints would be echoes. */
  readonly unsoundNodes = new Set<number>();

  constructor(
    readonly document: SceneDocument,
    diagnostics: Diagnostics,
    options: CompileOptions,
  ) {
    this.report = new Reporter(document, diagnostics);
    this.checker = new Checker(this.report);
    this.ids = new Ids(this.report, options.mentions);
    this.files = options.files;
    this.overrides = options.overrides ?? new Overrides({});
  }
}
