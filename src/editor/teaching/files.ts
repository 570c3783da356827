import * as vscode from "vscode";
import { decodeText } from "../../base/decode";
import type { Scene } from "../../compile/scene";
import { openSceneDocument } from "../documents/open";
import { baseName, sameUri } from "../documents/uris";
import { writeFile } from "../scenes/save";
import type { Services } from "../services";

/** A file's text as the user sees it, with its unsaved changes. Null if there is no such file. */
export async function textAt(uri: vscode.Uri): Promise<string | null> {
  const open = vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
  if (open?.isDirty) return open.getText();
  return vscode.workspace.fs.readFile(uri).then(decodeText, () => null);
}

export async function requireText(uri: vscode.Uri): Promise<string> {
  const text = await textAt(uri);
  if (text === null) throw new Error(`${baseName(uri)} cannot be read.`);
  return text;
}

export function shipped({ context }: Services, ...path: string[]): vscode.Uri {
  return vscode.Uri.joinPath(context.extensionUri, ...path);
}

/**
 * Puts files in a folder of the extension's storage, where they can be edited and saved like any others, and
 * returns the first. A copy that the user has changed is left as it is, and a new one is made.
 */
export async function editableCopy(
  services: Services,
  files: readonly [string, string][],
): Promise<vscode.Uri> {
  for (let copy = 1; ; copy++) {
    const uris = files.map(([name]) =>
      vscode.Uri.joinPath(services.context.globalStorageUri, "copies", String(copy), name),
    );
    const found = await Promise.all(uris.map(textAt));
    if (found.some((text, place) => text !== null && text !== files[place][1])) continue;
    await Promise.all(uris.map((uri, place) => found[place] ?? writeFile(services, uri, files[place][1])));
    return uris[0];
  }
}

export async function askForFile(
  title: string,
  filters: Record<string, string[]>,
  folder?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ title, filters, defaultUri: folder }))?.[0];
}

/** The folder that a command was given, else the workspace's. It asks if there are several, or none. */
export async function chooseFolder(title: string, target: unknown): Promise<vscode.Uri | undefined> {
  if (target instanceof vscode.Uri) return target;
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 1) return folders[0].uri;
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  return (await vscode.window.showOpenDialog({ title, canSelectFolders: true, canSelectFiles: false }))?.[0];
}

export async function readSceneAt({ documents }: Services, uri: vscode.Uri): Promise<Scene> {
  const document = await openSceneDocument(uri);
  const { scene, diagnostics } = await documents.ready(document);
  if (scene) return scene;
  const [{ start, message }] = diagnostics.filter(({ severity }) => severity === "error");
  throw new Error(`${baseName(uri)} has an error on line ${document.positionAt(start).line + 1}: ${message}`);
}
