import * as vscode from "vscode";
import { activateEditor } from "../editor/activate";
import { webPlatform } from "../platform/web";

export function activate(context: vscode.ExtensionContext): void {
  const readAsset = async (name: string): Promise<string> =>
    new TextDecoder().decode(
      await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, "dist", name)),
    );
  activateEditor(context, webPlatform(readAsset));
}
