import * as vscode from "vscode";
import { FORMATS } from "../../formats/registry";
import { isSceneDocument } from "../documents/text";

export const SCENE_FILES = `**/*${FORMATS.json.ending}`;

/**
 * Any script starts the extension, as it may be a game. What would show in a project that has no use for it, such as
 * the Testing icon, waits until a scene is opened or is found in the workspace.
 */
export function onceThereIsAScene(register: () => vscode.Disposable): vscode.Disposable {
  const { workspace } = vscode;
  if (workspace.textDocuments.some(isSceneDocument)) return register();
  let waiting = true;
  const start = (): void => {
    if (!waiting) return;
    dispose();
    held = register();
  };
  const dispose = (): void => {
    waiting = false;
    held.dispose();
  };
  const watcher = workspace.createFileSystemWatcher(SCENE_FILES, false, true, true);
  let held = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(start),
    workspace.onDidOpenTextDocument((document) => isSceneDocument(document) && start()),
  );
  void workspace.findFiles(SCENE_FILES, "**/node_modules/**", 1).then(([found]) => found && start());
  return { dispose };
}
