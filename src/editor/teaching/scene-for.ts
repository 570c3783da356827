// Which scene a user's solver or trace goes with.
import * as vscode from "vscode";
import { FORMATS } from "../../formats/registry";
import { isSceneDocument } from "../documents/text";
import { baseName, folderOf, sameUri } from "../documents/uris";
import { askForFile, textAt } from "./files";

/** Those with a tab: the editor holds on to a document for some time after it is closed. */
function openScenes(): vscode.Uri[] {
  const inputs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input));
  return vscode.workspace.textDocuments
    .filter(isSceneDocument)
    .map(({ uri }) => uri)
    .filter((uri) => inputs.some((input) => input instanceof vscode.TabInputText && sameUri(input.uri, uri)));
}

/** `name.scene.json` or `name.pwe` beside `name.ts` or `name.jsonl`, if it is there. */
export async function matchingScene(file: vscode.Uri): Promise<vscode.Uri | undefined> {
  const stem = baseName(file).replace(/(\.trace)?\.[^.]*$/, "");
  const uris = Object.values(FORMATS).map(({ ending }) =>
    vscode.Uri.joinPath(folderOf(file), `${stem}${ending}`),
  );
  const texts = await Promise.all(uris.map(textAt));
  return uris.find((_, place) => texts[place] !== null);
}

/** Offers the scenes that are open, with the one on show first, and any other file. */
export async function askForScene(file: vscode.Uri, onShow?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const title = `The scene for ${baseName(file)}`;
  const browse = (): Promise<vscode.Uri | undefined> =>
    askForFile(title, { Scenes: ["json", "pwe"] }, folderOf(file));
  const uris = onShow ? [onShow, ...openScenes().filter((uri) => !sameUri(uri, onShow))] : openScenes();
  if (uris.length === 0) return browse();
  const items = uris.map((uri) => ({
    label: baseName(uri),
    description: uri === onShow ? "on show" : vscode.workspace.asRelativePath(folderOf(uri)),
    uri,
  }));
  const chosen = await vscode.window.showQuickPick([...items, { label: "Another file...", uri: undefined }], {
    title,
  });
  return chosen && (chosen.uri ?? browse());
}
