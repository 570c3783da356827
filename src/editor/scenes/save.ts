import * as vscode from "vscode";
import { messageOf } from "../../scene/errors";
import { exportHandout } from "../../session/handouts/export-handout";
import type { SessionHost } from "../../session/host";
import { inSlices } from "../../session/in-slices";
import { columnFor } from "../documents/open";
import { baseName, folderOf, homeOf } from "../documents/uris";
import type { Services } from "../services";
import { fileKey, isHidden } from "./file-key";
import type { OpenScene } from "./open-scene";

function statOf(uri: vscode.Uri): Thenable<vscode.FileStat | null> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => null);
}

/** Where a dialog about a scene starts: beside it, unless it is an example or a lesson in the editor's storage. */
export function folderToOffer({ context, platform }: Services, scene?: vscode.Uri): vscode.Uri | undefined {
  const own = scene && !isHidden(scene, context.globalStorageUri) ? homeOf(scene) : undefined;
  const home = platform.homeFolder === undefined ? undefined : vscode.Uri.file(platform.homeFolder);
  return own ?? vscode.workspace.workspaceFolders?.[0]?.uri ?? home;
}

/** Writes a file under another name and then renames it, so that a failure leaves the old one as it was. */
export async function writeWhole(uri: vscode.Uri, content: string | Uint8Array): Promise<void> {
  const { fs } = vscode.workspace;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const old = await statOf(uri);
  // A rename would replace a link or a device, and the API cannot say where a link leads.
  const inPlace = old && old.type !== vscode.FileType.File;
  const draft = vscode.Uri.joinPath(folderOf(uri), `.tautline-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    if (inPlace) return await fs.writeFile(uri, bytes);
    // A copy is the only way to give the draft the old file's permissions.
    if (old) await fs.copy(uri, draft);
    await fs.writeFile(draft, bytes);
    await fs.rename(draft, uri, { overwrite: true });
  } catch (cause) {
    await fs.delete(draft).then(undefined, () => undefined);
    const why = messageOf(cause).replaceAll(baseName(draft), () => baseName(uri));
    throw new Error(`${baseName(uri)} could not be written. ${why}`, { cause });
  }
}

/** Asks where to put something made from a scene, and writes it there. A new scene is then opened. */
async function saveAs(
  scene: OpenScene,
  name: string,
  content: string | Uint8Array,
  folder: vscode.Uri | undefined,
): Promise<void> {
  const target = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
  });
  if (!target) return;
  // Where letter case counts, a name that differs only in case is a new file.
  if (fileKey(target) === fileKey(scene.uri) && (await statOf(target)))
    throw new Error(`${baseName(target)} is the scene itself. Choose another name.`);

  await writeWhole(target, content);
  scene.session.setNotice({ tone: "success", text: `Saved ${baseName(target)}.` });
  if (!name.endsWith(".scene.json")) return;
  const viewColumn = columnFor(scene.uri, scene.view?.panel.viewColumn);
  await vscode.window.showTextDocument(target, { viewColumn, preview: false });
}

/** How a session's exports reach the user's files. */
export function savingHost(
  scene: OpenScene,
  services: Services,
): Pick<SessionHost, "save" | "exportHandout"> {
  return {
    save: (name, content) => saveAs(scene, name, content, folderToOffer(services, scene.uri)),
    exportHandout: (format) =>
      exportHandout(scene.session, format, {
        readAsset: services.platform.readAsset,
        finish: (work) => inSlices(work, () => scene.inUse),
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
