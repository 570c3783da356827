import * as vscode from "vscode";
import { SCENE_SELECTOR } from "../documents/text";
import { createWorldIn, SCRIPT_LANGUAGES } from "../games/game-document";
import { onSettingChange, setting } from "../settings";

function lensesAt(start: vscode.Position | null, uri: vscode.Uri, sort: "scene" | "game"): vscode.CodeLens[] {
  if (!start || !setting("codeLens")) return [];
  return [
    { command: "tautline.debug", title: "Debug", tooltip: `Step this ${sort} in Tautline (F5)` },
    { command: "tautline.openView", title: "Open view", tooltip: `Draw this ${sort} beside its text` },
    {
      command: "tautline.explain",
      title: "Explain",
      tooltip: "Measure why it sags or converges slowly, and try fixes",
    },
  ].map((lens) => new vscode.CodeLens(new vscode.Range(start, start), { ...lens, arguments: [uri] }));
}

export function registerCodeLenses(): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    onSettingChange("codeLens", () => changed.fire()),
    vscode.languages.registerCodeLensProvider(SCENE_SELECTOR, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: ({ uri }) => lensesAt(new vscode.Position(0, 0), uri, "scene"),
    }),
    vscode.languages.registerCodeLensProvider(SCRIPT_LANGUAGES, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => lensesAt(createWorldIn(document), document.uri, "game"),
    }),
  );
}
