import type * as vscode from "vscode";
import { Readings } from "./documents/readings";
import { wakeJsonSupport } from "./json-support";
import { registerLanguageFeatures } from "./language";

export function activateEditor(context: vscode.ExtensionContext): void {
  const readings = new Readings();
  context.subscriptions.push(readings, registerLanguageFeatures({ readings, live: () => undefined }));
  wakeJsonSupport();
}
