import * as vscode from "vscode";
import type { Span, Splice } from "../../base/splices";
import { FORMAT_NAMES, type SceneFormat } from "../../formats/registry";

export const LANGUAGES: Readonly<Record<SceneFormat, string>> = {
  json: "tautline-scene",
  pwe: "tautline-pwe",
};

export const SCENE_SELECTOR: vscode.DocumentSelector = Object.values(LANGUAGES);

export function isSceneDocument({ languageId }: vscode.TextDocument): boolean {
  return Object.values(LANGUAGES).includes(languageId);
}

export function formatOf({ languageId }: vscode.TextDocument): SceneFormat {
  return FORMAT_NAMES.find((format) => LANGUAGES[format] === languageId) ?? "json";
}

export function rangeOf(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

export function workspaceEdit(
  document: vscode.TextDocument,
  splices: readonly Splice[],
): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const splice of splices) edit.replace(document.uri, rangeOf(document, splice), splice.text);
  return edit;
}
