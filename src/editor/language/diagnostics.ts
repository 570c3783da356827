import * as vscode from "vscode";
import type { Diagnostic } from "../../formats/diagnostics";
import type { DocumentCache } from "../documents/document-cache";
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

export function publishDiagnostics(documents: DocumentCache): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("tautline");
  return vscode.Disposable.from(
    collection,
    documents.onDidRead((document) => {
      collection.set(
        document.uri,
        documents.of(document).diagnostics.map((one) => toDiagnostic(document, one)),
      );
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  );
}
