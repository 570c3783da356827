import * as vscode from "vscode";

/**
 * Wakes VS Code's JSON support, which completes a scene's keys from the schema but starts by itself only
 * for JSON files. Declaring it as a dependency would make our activation wait for its server.
 */
export function wakeJsonSupport(): void {
  void vscode.extensions.getExtension("vscode.json-language-features")?.activate();
}
