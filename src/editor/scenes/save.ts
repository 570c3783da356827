import * as vscode from "vscode";
import { fileProblem } from "../../base/errors";
import { exportHandout } from "../../session/handouts/export-handout";
import type { SessionHost } from "../../session/host";
import { pump } from "../../session/pump";
import type { Session } from "../../session/session";
import { fileKey, isHidden } from "../documents/file-key";
import { columnFor } from "../documents/open";
import { baseName, folderOf, homeOf } from "../documents/uris";
import type { Services } from "../services";
import type { ViewPanel } from "../view/panel";

/** The scene that a file is made from. */
export interface SavedScene {
  readonly uri: vscode.Uri;
  readonly session: Session;
  readonly view?: ViewPanel;
  readonly inUse: boolean;
}

function exists(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(Boolean, () => false);
}

/** Where a dialog about a scene starts: beside it, unless it is an example or a lesson in the editor's storage. */
export function folderToOffer({ context, platform }: Services, scene?: vscode.Uri): vscode.Uri | undefined {
  const own = scene && !isHidden(scene, context.globalStorageUri) ? homeOf(scene) : undefined;
  const home = platform.homeFolder === undefined ? undefined : vscode.Uri.file(platform.homeFolder);
  return own ?? vscode.workspace.workspaceFolders?.[0]?.uri ?? home;
}

/** On the disk, a failure leaves the old file as it was. The editor's own rename would close that file's tab. */
export async function writeFile(
  { platform }: Services,
  uri: vscode.Uri,
  content: string | Uint8Array,
): Promise<void> {
  const { fs } = vscode.workspace;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  try {
    await fs.createDirectory(folderOf(uri));
    if (uri.scheme === "file" && platform.writeWhole) await platform.writeWhole(uri.fsPath, bytes);
    else await fs.writeFile(uri, bytes);
  } catch (cause) {
    throw new Error(`${baseName(uri)} could not be written: ${fileProblem(cause)}`, { cause });
  }
}

/** Asks where to put something made from a scene, and writes it there. A new scene is then opened. */
async function saveAs(
  scene: SavedScene,
  services: Services,
  name: string,
  content: string | Uint8Array,
): Promise<void> {
  const folder = folderToOffer(services, scene.uri);
  const target = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
  });
  if (!target) return;
  // Where letter case counts, a name that differs only in case is a new file.
  if (fileKey(target) === fileKey(scene.uri) && (await exists(target)))
    throw new Error(`${baseName(target)} is the scene itself. Choose another name.`);

  await writeFile(services, target, content);
  scene.session.setNotice({ tone: "success", text: `Saved ${baseName(target)}.` });
  if (!name.endsWith(".scene.json")) return;
  const viewColumn = columnFor(scene.uri, scene.view?.panel.viewColumn);
  await vscode.window.showTextDocument(target, { viewColumn, preview: false });
}

async function saveBeside(
  scene: SavedScene,
  services: Services,
  nameFor: (attempt: number) => string,
  text: string,
): Promise<void> {
  const uriFor = (attempt: number): vscode.Uri => vscode.Uri.joinPath(folderOf(scene.uri), nameFor(attempt));
  let attempt = 1;
  while (await exists(uriFor(attempt))) attempt++;
  await writeFile(services, uriFor(attempt), text);
  scene.session.setNotice({ tone: "success", text: `Saved ${nameFor(attempt)}. The game is unchanged.` });
  const viewColumn = columnFor(scene.uri, scene.view?.panel.viewColumn);
  await vscode.window.showTextDocument(uriFor(attempt), { viewColumn, preview: false });
}

/** How a session's exports reach the user's files. */
export function savingHost(
  scene: SavedScene,
  services: Services,
): Pick<SessionHost, "save" | "saveBeside" | "exportHandout"> {
  return {
    save: (name, content) => saveAs(scene, services, name, content),
    saveBeside: (nameFor, text) => saveBeside(scene, services, nameFor, text),
    exportHandout: (format) =>
      exportHandout(scene.session, format, {
        readAsset: services.platform.readAsset,
        finish: async (work) =>
          vscode.window.withProgress(
            {
              location: vscode.ProgressLocation.Notification,
              title: "Preparing the export",
              cancellable: true,
            },
            (_, token) => pump(work, () => scene.inUse && !token.isCancellationRequested),
          ),
        ask: ({ prompt, value, problemWith }) =>
          vscode.window.showInputBox({
            title: "Export a Range",
            prompt,
            value,
            validateInput: problemWith,
            ignoreFocusOut: true,
          }),
      }),
  };
}
