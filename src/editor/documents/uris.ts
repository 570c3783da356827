import * as vscode from "vscode";

export function sameUri(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

export function baseName({ path }: vscode.Uri): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, "..");
}

/** The folder that a scene's relative paths start from. An untitled scene borrows the workspace's. */
export function homeOf(scene: vscode.Uri): vscode.Uri | undefined {
  return scene.scheme === "untitled" ? vscode.workspace.workspaceFolders?.[0]?.uri : folderOf(scene);
}

/** A path as users write it: relative or absolute, with either kind of slash. */
export function resolvePath(home: vscode.Uri, written: string): vscode.Uri {
  const path = written.replaceAll("\\", "/").replace(/^(?=[a-z]:\/)/i, "/");
  return vscode.Uri.joinPath(path.startsWith("/") ? home.with({ path: "/" }) : home, path);
}

/** Calls back when a file is written, made or deleted, inside the workspace or not. */
export function watchUri(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The name itself may hold glob characters.
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(uri), "*"));
  for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
    event((changed) => sameUri(changed, uri) && onChange());
  }
  return watcher;
}

/** Where a file is after it, or a folder above it, has been renamed. Undefined if that did not move it. */
export function movedUri(uri: vscode.Uri, from: vscode.Uri, to: vscode.Uri): vscode.Uri | undefined {
  if (sameUri(uri, from)) return to;
  const inside = uri.toString().startsWith(`${from}/`);
  return inside ? vscode.Uri.joinPath(to, uri.path.slice(from.path.length)) : undefined;
}
