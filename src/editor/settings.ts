import * as vscode from "vscode";

/** The manifest declares these, with their defaults. */
interface Settings {
  readonly "history.megabytes": number;
  readonly "view.openOnDebug": boolean;
  readonly "view.textSize": number;
  readonly codeLens: boolean;
}

/** A value of the wrong type, which the settings editor only warns of, counts as the default. */
export function setting<Key extends keyof Settings>(key: Key): Settings[Key] {
  const settings = vscode.workspace.getConfiguration("tautline");
  const [value, fallback] = [settings.get(key), settings.inspect(key)?.defaultValue];
  return (typeof value === typeof fallback ? value : fallback) as Settings[Key];
}

export function onSettingChange(key: keyof Settings, listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(
    (change) => change.affectsConfiguration(`tautline.${key}`) && listener(),
  );
}
