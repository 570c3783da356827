import * as vscode from "vscode";
import { formatOf } from "../../formats/registry";
import { isSceneDocument, LANGUAGES } from "./text";
import { baseName, exists, sameUri } from "./uris";

/** Opens a file as a scene, whatever its name. */
export async function openSceneDocument(uri: vscode.Uri): Promise<vscode.TextDocument> {
  let document: vscode.TextDocument;
  try {
    document = await vscode.workspace.openTextDocument(uri);
  } catch (cause) {
    const why = (await exists(uri))
      ? "it is not a text file, or is too large for the editor"
      : "there is no such file";
    throw new Error(`Cannot open ${baseName(uri)}: ${why}.`, { cause });
  }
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
