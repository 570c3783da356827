import type * as vscode from "vscode";
import type { Session } from "../../session/session";
import type { RunState } from "../../solver/run-source";

/** The document's session, if it has one. */
export type Live = (document: vscode.TextDocument) => Session | undefined;

/** The session's solver, if it is at rest and runs the text as it stands. */
export function liveSolver(session: Session | undefined, document: vscode.TextDocument): RunState | null {
  return session?.revision?.scene.text === document.getText() ? session.state : null;
}
