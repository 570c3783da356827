import * as vscode from "vscode";
import { fileKey } from "./file-key";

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

export function exists(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(Boolean, () => false);
}

/** A path as users write it: relative or absolute, with either kind of slash. A drive or a share is on the disk. */
export function resolvePath(home: vscode.Uri, written: string): vscode.Uri {
  const path = written.replaceAll("\\", "/");
  if (/^([a-z]:\/|\/\/[^/])/i.test(path)) return vscode.Uri.joinPath(vscode.Uri.file(path), ".");
  return vscode.Uri.joinPath(path.startsWith("/") ? home.with({ path: "/" }) : home, path);
}

/** In a virtual workspace, a path from the root may be the workspace's or the disk's. */
export async function findPath(home: vscode.Uri, written: string): Promise<vscode.Uri> {
  const uri = resolvePath(home, written);
  if (uri.scheme === "file" || !written.startsWith("/") || (await exists(uri))) return uri;
  const onDisk = vscode.Uri.file(uri.path);
  return (await exists(onDisk)) ? onDisk : uri;
}

/** Calls back when a file is written, made or deleted, inside the workspace or not. */
export function watchUri(uri: vscode.Uri, onChange: (deleted: boolean) => void): vscode.Disposable {
  // The name itself may hold glob characters.
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(uri), "*"));
  for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
    event((changed) => fileKey(changed) === fileKey(uri) && onChange(event === watcher.onDidDelete));
  }
  return watcher;
}

/** Where a file is after it, or a folder above it, has been renamed. Undefined if that did not move it. */
export function movedUri(uri: vscode.Uri, from: vscode.Uri, to: vscode.Uri): vscode.Uri | undefined {
  if (sameUri(uri, from)) return to;
  const inside = uri.toString().startsWith(`${from}/`);
  return inside ? vscode.Uri.joinPath(to, uri.path.slice(from.path.length)) : undefined;
}
