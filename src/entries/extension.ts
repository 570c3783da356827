import type * as vscode from "vscode";
import { activateEditor } from "../editor/activate";
import { nodePlatform } from "../platform/node";

export function activate(context: vscode.ExtensionContext): void {
  activateEditor(context, nodePlatform(context.asAbsolutePath("dist")));
}
