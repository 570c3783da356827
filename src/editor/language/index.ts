import * as vscode from "vscode";
import type { Readings } from "../documents/readings";
import { publishDiagnostics } from "./diagnostics";

export interface LanguageHost {
  readonly readings: Readings;
  /** The document's session, if it has one. */
  live(document: vscode.TextDocument): unknown;
}

export function registerLanguageFeatures({ readings }: LanguageHost): vscode.Disposable {
  return vscode.Disposable.from(publishDiagnostics(readings));
}
