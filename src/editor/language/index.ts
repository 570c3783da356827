import * as vscode from "vscode";
import type { DocumentCache } from "../documents/document-cache";
import { registerCodeActions } from "./code-actions";
import { registerCommands } from "./commands";
import { registerCompletion } from "./completion";
import { publishDiagnostics } from "./diagnostics";
import { registerFormatting } from "./formatting";
import { registerHover } from "./hover";
import { registerNavigation } from "./navigation";
import { registerOutline } from "./outline";
import { SymbolCache } from "./symbol-cache";
import type { Live } from "./values";

export function registerLanguageFeatures({
  documents,
  live,
}: {
  documents: DocumentCache;
  live: Live;
}): vscode.Disposable {
  const cache = new SymbolCache(documents);
  return vscode.Disposable.from(
    publishDiagnostics(documents),
    registerCodeActions(documents),
    registerCommands(documents),
    registerCompletion(cache),
    registerFormatting(),
    registerHover(documents, cache, live),
    registerNavigation(cache),
    registerOutline(cache),
  );
}
