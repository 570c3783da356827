import * as vscode from "vscode";
import { SCENE_SELECTOR } from "../documents/text";
import { onSettingChange, setting } from "../settings";

const LENSES: readonly vscode.Command[] = [
  { command: "tautline.debug", title: "Debug", tooltip: "Step this scene pass by pass (F5)" },
  { command: "tautline.openView", title: "Open view", tooltip: "Draw this scene beside its text" },
  {
    command: "tautline.explain",
    title: "Explain",
    tooltip: "Measure why it sags or converges slowly, and try remedies",
  },
];

export function registerCodeLenses(): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const top = new vscode.Range(0, 0, 0, 0);
  return vscode.Disposable.from(
    changed,
    onSettingChange("codeLens", () => changed.fire()),
    vscode.languages.registerCodeLensProvider(SCENE_SELECTOR, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: ({ uri }) =>
        setting("codeLens")
          ? LENSES.map((lens) => new vscode.CodeLens(top, { ...lens, arguments: [uri] }))
          : [],
    }),
  );
}
