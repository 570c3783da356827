import * as vscode from "vscode";
import { baseName } from "../documents/uris";

export interface Marker {
  readonly uri: vscode.Uri;
  /** From 1. */
  readonly line?: number;
  readonly column?: number;
  readonly message: string;
  readonly isWarning?: boolean;
}

/** "solver.ts:12: ...". */
export function describeMarker({ uri, line, message }: Marker): string {
  return `${baseName(uri)}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** Squiggles for what the last check found. They go when the text changes, as they may no longer be true. */
export class Markers {
  private readonly collection = vscode.languages.createDiagnosticCollection("tautline-verify");
  private readonly watcher = vscode.workspace.onDidChangeTextDocument(
    ({ document, contentChanges }) => contentChanges.length > 0 && this.collection.delete(document.uri),
  );

  show(markers: readonly Marker[]): void {
    const distinct = new Map(markers.map((marker) => [describeMarker(marker), marker]));
    this.collection.clear();
    this.collection.set(
      [...distinct.values()].map(({ uri, line = 1, column = 1, message, isWarning }) => {
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(line - 1, column - 1, line - 1, Number.MAX_SAFE_INTEGER),
          message,
          isWarning ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Error,
        );
        diagnostic.source = "Tautline";
        return [uri, [diagnostic]];
      }),
    );
  }

  /** Marks one problem, and returns the error that tells the user of it. */
  fail(marker: Marker): Error {
    this.show([marker]);
    return new Error(describeMarker(marker));
  }

  dispose(): void {
    this.watcher.dispose();
    this.collection.dispose();
  }
}
