import * as vscode from "vscode";
import { resolvePath } from "../documents/uris";

/** The protocol knows a file on disk by its path, and any other by its URI. */
export function programOf(uri: vscode.Uri): string {
  return uri.scheme === "file" ? uri.fsPath : uri.toString();
}

export function uriOf(program: string, folder = vscode.workspace.workspaceFolders?.[0]): vscode.Uri {
  // A scheme has two letters or more: one is a Windows drive.
  if (/^[a-z][\w+.-]+:/i.test(program)) return vscode.Uri.parse(program);
  const share = program.startsWith("\\\\");
  return folder && !share ? resolvePath(folder.uri, program) : vscode.Uri.file(program);
}
