import * as vscode from "vscode";
import { columnFor } from "../documents/open";
import { baseName, homeOf, sameUri } from "../documents/uris";
import type { OpenScene } from "./open-scene";

/** Asks where to put something made from a scene, and writes it there. A new scene is then opened. */
export async function saveBeside(
  scene: OpenScene,
  name: string,
  content: string | Uint8Array,
): Promise<void> {
  const home = homeOf(scene.uri);
  const target = await vscode.window.showSaveDialog({ defaultUri: home && vscode.Uri.joinPath(home, name) });
  if (!target) return;
  if (sameUri(target, scene.uri))
    throw new Error(`${baseName(target)} is the scene itself. Choose another name.`);

  await vscode.workspace.fs.writeFile(
    target,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
  scene.session.setNotice({ tone: "success", text: `Saved ${baseName(target)}.` });
  if (!name.endsWith(".scene.json")) return;
  const viewColumn = columnFor(scene.uri, scene.view?.panel.viewColumn);
  await vscode.window.showTextDocument(target, { viewColumn, preview: false });
}
