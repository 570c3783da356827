import * as vscode from "vscode";
import { similarPath } from "../../base/similar-path";
import { LIMITS } from "../../model/limits";
import { folderOf, resolvePath, sameUri } from "./uris";

const OUTSIDE = "it lies outside the workspace, which is not trusted";

/** A link could lead anywhere, so in an untrusted workspace no part of the path may be one. */
async function confine(uri: vscode.Uri): Promise<void> {
  const root = vscode.workspace.getWorkspaceFolder(uri)?.uri;
  if (!root) throw new Error(OUTSIDE);
  for (
    let part = uri;
    part.path.length > root.path.length && !sameUri(part, folderOf(part));
    part = folderOf(part)
  ) {
    const { type } = await vscode.workspace.fs.stat(part);
    if (type & vscode.FileType.SymbolicLink) {
      throw new Error("it is reached through a symbolic link, and the workspace is not trusted");
    }
  }
}

/** The names in other folders are not an untrusted scene's to know. */
async function hintFor(home: vscode.Uri, written: string): Promise<string> {
  const list = async (folder: string): Promise<string[]> =>
    (await vscode.workspace.fs.readDirectory(resolvePath(home, folder))).map(([name]) => name);
  const meant = vscode.workspace.isTrusted && (await similarPath(written.replaceAll("\\", "/"), list));
  return meant ? `; did you mean "${meant}"?` : "";
}

/** Reads a file that a scene names, as `written` from `home`. An error's message says why it cannot be read. */
export async function readNamedFile(uri: vscode.Uri, home: vscode.Uri, written: string): Promise<Uint8Array> {
  try {
    if (!vscode.workspace.isTrusted) await confine(uri);
    const { type, size } = await vscode.workspace.fs.stat(uri);
    if (!(type & vscode.FileType.File)) throw new Error("it is not a file");
    if (size > LIMITS.characters) throw new Error(`it is larger than ${LIMITS.characters / 1e6} MB`);
    return await vscode.workspace.fs.readFile(uri);
  } catch (error) {
    const missing = error instanceof vscode.FileSystemError && error.code === "FileNotFound";
    throw missing ? new Error(`there is no such file${await hintFor(home, written)}`) : error;
  }
}
