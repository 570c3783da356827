import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Span } from "../scene/scene";
import type { Revision } from "../session/revision";
import type { Session } from "../session/session";
import type { Solver } from "../solver/solver";

/** An open scene, as the adapter's host gives it. */
export interface DebugTarget {
  readonly session: Session;
  /** What the client knows the file by: a path, or a URI. It may change when the file is renamed. */
  readonly path: string;
  isSameFile(path: string): boolean;
  /** Reads the file now. A client's breakpoints can arrive before a watcher has seen the text that they are in. */
  refresh?(): Promise<void>;
  /** The debugger has let go. */
  close(): void;
}

/** Rejects with a message for the user. By the time it resolves, the session has been given a reading. */
export type OpenTarget = (program: string) => Promise<DebugTarget>;

/** A request that cannot be met. Its message is shown as it is. */
export class RequestError extends Error {}

/** A launched target, with its client's way of counting lines and columns. */
export class Debuggee {
  readonly session: Session;
  stops = 0;

  constructor(
    readonly target: DebugTarget,
    readonly base: { readonly line: number; readonly column: number },
  ) {
    this.session = target.session;
  }

  get source(): DebugProtocol.Source {
    return { name: this.session.fileName, path: this.target.path };
  }

  /** Waits for steps and replays. During play the solver is taken as it stands. */
  async atRest(): Promise<{ revision: Revision; solver: Solver }> {
    const { session } = this;
    await session.settled();
    const { revision } = session;
    if (!revision) throw new RequestError("The scene has errors.");
    return { revision, solver: revision.runs.main.solver };
  }

  positionOf({ start }: Span): { line: number; column: number } {
    const { line, column } = this.session.document.trace(start);
    return { line: line + this.base.line, column: column + this.base.column };
  }
}
