import * as vscode from "vscode";
import { findPath, resolvePath } from "../documents/uris";

/** A scheme has two letters or more: one is a Windows drive. */
const HAS_SCHEME = /^[a-z][\w+.-]+:/i;

/** The protocol knows a file on disk by its path, and any other by its URI. */
export function programOf(uri: vscode.Uri): string {
  return uri.scheme === "file" ? uri.fsPath : uri.toString();
}

export function uriOf(program: string, folder = vscode.workspace.workspaceFolders?.[0]): vscode.Uri {
  if (HAS_SCHEME.test(program)) return vscode.Uri.parse(program);
  return resolvePath(folder?.uri ?? vscode.Uri.file("/"), program);
}

export async function findProgram(
  program: string,
  folder = vscode.workspace.workspaceFolders?.[0],
): Promise<vscode.Uri> {
  return folder && !HAS_SCHEME.test(program) ? findPath(folder.uri, program) : uriOf(program, folder);
}
