import type * as vscode from "vscode";
import { findCreateWorld } from "./create-world";

export const SCRIPT_LANGUAGES = ["javascript", "typescript"];

/** A script is opened as a game, and never as a scene. */
export function isScript({ path }: vscode.Uri): boolean {
  return /(?<!\.d)\.[cm]?[jt]s$/i.test(path);
}

const found = new WeakMap<vscode.TextDocument, { version: number; offset: number }>();

/** Null unless the document is a game: a script that exports `createWorld`. Nothing is run to find out. */
export function createWorldIn(document: vscode.TextDocument): vscode.Position | null {
  if (!isScript(document.uri)) return null;
  const { version } = document;
  let last = found.get(document);
  if (last?.version !== version)
    found.set(document, (last = { version, offset: findCreateWorld(document.getText()) }));
  return last.offset < 0 ? null : document.positionAt(last.offset);
}
