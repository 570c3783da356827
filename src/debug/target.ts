import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Span } from "../base/splices";
import type { Site } from "../base/user-module";
import type { SceneSource } from "../compile/scene";
import { traceOffset } from "../session/offsets";
import type { Revision } from "../session/revision";
import type { Session } from "../session/session";
import type { RunState } from "../solver/run-source";
import type { Attempt } from "../verify/problem";
import type { Recording } from "../verify/recording";
import { fileAtPath, pathOfFile } from "./game-files";

/** What a client has said of itself. */
export type Client = Partial<DebugProtocol.InitializeRequestArguments>;

/** A revision, and its main run as it stands. */
export interface Paused {
  readonly revision: Revision;
  readonly state: RunState;
  /** The constraint that is next. Where a game's work is hidden, the one that the stop is about. Else -1. */
  readonly constraint: number;
  /** Before a step that solves all at once, the id of the contact that the stop is about. */
  readonly contact?: number;
}

/** An open scene, as the adapter's host gives it. */
export interface DebugTarget {
  readonly session: Session;
  /** What the client knows the file by: a path, or a URI. It may change when the file is renamed. */
  readonly path: string;
  /** Whether the first stop is where the run stands, rather than at its start. */
  readonly resumes?: boolean;
  isSameFile(path: string): boolean;
  /** Reads the file now. A client's breakpoints can arrive before a watcher has seen the text that they are in. */
  refresh?(): Promise<void>;
  /** Reads a trace of the scene. A relative path starts at the scene's folder. */
  loadTrace?(path: string, scene: SceneSource): Promise<Attempt<Recording>>;
  /** The debugger has let go. */
  close(): void;
}

/** Rejects with a message for the user. By the time it resolves, the session has been given a compiled text. */
export type OpenTarget = (program: string, client: Client) => Promise<DebugTarget>;

/** A request that cannot be met. Its message is shown as it is. */
export class RequestError extends Error {}

/** A launched target, with its client's way of counting lines and columns. */
export class Debuggee {
  readonly session: Session;
  readonly base: { readonly line: number; readonly column: number };
  stops = 0;

  constructor(
    readonly target: DebugTarget,
    readonly client: Client,
  ) {
    this.base = {
      line: client.linesStartAt1 === false ? 0 : 1,
      column: client.columnsStartAt1 === false ? 0 : 1,
    };
    this.session = target.session;
  }

  get source(): DebugProtocol.Source {
    return { name: this.session.fileName, path: this.target.path };
  }

  /** Waits for steps and replays. During play the run is taken as it stands. */
  async atRest(): Promise<Paused> {
    const { session } = this;
    await session.settled();
    const { revision } = session;
    if (!revision) throw new RequestError("The scene has errors.");
    const state = revision.runs.main.source;
    const subject = state.hidesWork || state.nextSolvesAll ? session.controller.lastStop?.subject : undefined;
    return {
      revision,
      state,
      constraint: subject?.sort === "constraint" ? subject.index : state.nextConstraint,
      contact: subject?.sort === "contact" ? subject.index : undefined,
    };
  }

  /** Where a frame points. If the text has errors and has lost that line, it points nowhere. */
  locationOf(span: Span): Pick<DebugProtocol.StackFrame, "source" | "line" | "column"> {
    const { revision, document } = this.session;
    const lost = revision && traceOffset(revision.scene.text, document.text, span.start) === null;
    return lost ? { line: 0, column: 0 } : { source: this.source, ...this.positionOf(span) };
  }

  /** The same for a game's line, as it now stands. */
  locationOfSite({ file, line }: Site): Pick<DebugProtocol.StackFrame, "source" | "line" | "column"> {
    if (!line) return { line: 0, column: 0 };
    const { document } = this.session;
    const isFirst = file === document.revision?.scene.game?.sources.entry;
    const imported = { name: file.replace(/.*\//, ""), path: pathOfFile(this.target.path, file) };
    const indent = document.gameLines.textOf(file).split("\n", line)[line - 1]?.search(/\S|$/) ?? 0;
    return {
      source: isFirst ? this.source : imported,
      line: line - 1 + this.base.line,
      column: indent + this.base.column,
    };
  }

  /** Which of a game's files this is, if it is one. */
  gameFileAt(path = ""): string | undefined {
    const { target } = this;
    const sources = this.session.revision?.scene.game?.sources;
    return sources && (target.isSameFile(path) ? sources.entry : fileAtPath(sources, target.path, path));
  }

  positionOf({ start }: Span): { line: number; column: number } {
    const { line, column } = this.session.document.trace(start);
    return { line: line + this.base.line, column: column + this.base.column };
  }
}
