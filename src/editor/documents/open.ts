import * as vscode from "vscode";
import { formatOf } from "../../formats/registry";
import { isScript } from "../games/game-document";
import { isSceneDocument, LANGUAGES } from "./text";
import { baseName, exists, sameUri } from "./uris";

async function openText(uri: vscode.Uri): Promise<vscode.TextDocument> {
  try {
    return await vscode.workspace.openTextDocument(uri);
  } catch (cause) {
    const why = (await exists(uri))
      ? "it is not a text file, or is too large for the editor"
      : "there is no such file";
    throw new Error(`Cannot open ${baseName(uri)}: ${why}.`, { cause });
  }
}

export function refuseScript(uri: vscode.Uri): void {
  if (isScript(uri))
    throw new Error(
      `This works on a scene, and not on a game. "tautline import" makes a scene of ${baseName(uri)}.`,
    );
}

/** A script as it is, since it is a game. Any other file as a scene. */
export function openSceneOrGame(uri: vscode.Uri): Promise<vscode.TextDocument> {
  return isScript(uri) ? openText(uri) : openSceneDocument(uri);
}

/** Opens a file as a scene, whatever its name, unless that is a script's. */
export async function openSceneDocument(uri: vscode.Uri): Promise<vscode.TextDocument> {
  refuseScript(uri);
  const document = await openText(uri);
  if (isSceneDocument(document)) return document;
  return vscode.languages.setTextDocumentLanguage(document, LANGUAGES[formatOf(uri.path)]);
}

export function visibleEditor(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => sameUri(document.uri, uri));
}

/** Where a text can be shown without covering the column to `avoid`: where it has a tab, else next door. */
export function columnFor(uri: vscode.Uri, avoid?: vscode.ViewColumn): vscode.ViewColumn | undefined {
  const groups = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== avoid);
  const hasText = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && sameUri(input.uri, uri);
  return (groups.find(({ tabs }) => tabs.some(hasText)) ?? groups[0])?.viewColumn;
}
