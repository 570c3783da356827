import * as vscode from "vscode";
import type { Readings } from "../documents/readings";
import { registerCodeActions } from "./code-actions";
import { registerCommands } from "./commands";
import { registerCompletion } from "./completion";
import { publishDiagnostics } from "./diagnostics";
import { registerFormatting } from "./formatting";
import { registerHover } from "./hover";
import type { Live } from "./live";
import { registerNavigation } from "./navigation";
import { registerOutline } from "./outline";
import { SymbolCache } from "./symbol-cache";

export function registerLanguageFeatures({
  readings,
  live,
}: {
  readings: Readings;
  live: Live;
}): vscode.Disposable {
  const cache = new SymbolCache(readings);
  return vscode.Disposable.from(
    publishDiagnostics(readings),
    registerCodeActions(readings),
    registerCommands(readings),
    registerCompletion(cache),
    registerFormatting(),
    registerHover(readings, cache, live),
    registerNavigation(cache),
    registerOutline(cache),
  );
}
