import * as vscode from "vscode";
import type { Diagnostic } from "../../formats/diagnostics";
import type { Readings } from "../documents/readings";
import { rangeOf } from "../documents/text";

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function toDiagnostic(document: vscode.TextDocument, diagnostic: Diagnostic): vscode.Diagnostic {
  const shown = new vscode.Diagnostic(
    rangeOf(document, diagnostic),
    diagnostic.message,
    SEVERITIES[diagnostic.severity],
  );
  shown.source = "Tautline";
  return shown;
}

export function publishDiagnostics(readings: Readings): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("tautline");
  return vscode.Disposable.from(
    collection,
    readings.onDidRead((document) => {
      collection.set(
        document.uri,
        readings.of(document).diagnostics.map((one) => toDiagnostic(document, one)),
      );
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  );
}
