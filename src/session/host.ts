import type { Span, Splice } from "../base/splices";
import type { Site } from "../base/user-module";
import type { Sweep } from "../explain/explanation";
import type { ExplainRequest, ExplainResult, SweepRequest } from "../explain/jobs";
import type { Progress } from "../explain/work";
import type { StartGame } from "../game/messages";

type RunJob<Name, Data, Result> = (
  name: Name,
  data: Data,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<Result>;

/** Runs an analysis away from the editor's thread. */
export type RunAnalysis = RunJob<"explain", ExplainRequest, ExplainResult> &
  RunJob<"sweep", SweepRequest, Sweep>;

/** What a session needs from its surroundings. It goes without the features whose parts are missing. */
export interface SessionHost {
  /** Lets waiting messages through. The default is a zero timer, which a browser stretches to 4 ms. */
  yieldToHost?(): Promise<void>;

  /** Makes one undoable edit, unless the text is no longer `base`. The new text comes back through `textCompiled`. */
  applyEdit?(base: string, splices: readonly Splice[]): Promise<boolean>;
  confirm?(question: string, action: string): Promise<boolean>;
  reveal?(span: Span): void;
  /** Shows a line of a game. With `opens`, even if its file is not on show. */
  revealSite?(site: Site, opens: boolean): void;
  /** Adds a breakpoint to the editor's list, or removes it. Without this, the session keeps its own. */
  toggleBreakpoint?(target: { readonly span: Span } | { readonly id: string }): void;

  readonly startGame?: StartGame;
  readonly runJob?: RunAnalysis;
  /** `name` is a suggestion. */
  save?(name: string, content: string | Uint8Array): Promise<void>;
  /** Writes a new file beside the scene's, under the first of the names for attempts 1, 2 and so on that is free. */
  saveBeside?(nameFor: (attempt: number) => string, text: string): Promise<void>;
  exportHandout?(format: "csv" | "html"): Promise<void>;
  /** For a fault of our own. The user sees one sentence; this gets the rest. */
  logError?(error: unknown): void;
}
