import * as vscode from "vscode";
import type { Scene } from "../../compile/scene";
import { toSceneText } from "../../edits/convert";
import { planEdit } from "../../edits/plan-edit";
import { builderId } from "../../session/item-keys";
import { entryAt } from "../../session/offsets";
import type { DocumentCache } from "../documents/document-cache";
import { LANGUAGES, isSceneDocument, workspaceEdit } from "../documents/text";
import { baseName, homeOf } from "../documents/uris";
import { EMPTY, TEMPLATES, textOf } from "./templates";

export function registerCommands(documents: DocumentCache): vscode.Disposable {
  const onScene = (
    command: string,
    run: (scene: Scene, editor: vscode.TextEditor) => Promise<void>,
  ): vscode.Disposable =>
    vscode.commands.registerCommand(command, async () => {
      const editor = vscode.window.activeTextEditor;
      if (!editor || !isSceneDocument(editor.document)) return tell("Open a scene first.");
      const { scene } = await documents.ready(editor.document);
      return scene ? run(scene, editor) : tell("The file has errors. Fix them first.");
    });
  return vscode.Disposable.from(
    vscode.commands.registerCommand("tautline.newScene", newScene),
    onScene("tautline.expandBuilder", expandBuilder),
    onScene("tautline.convertToScene", (scene, { document: { uri } }) =>
      openUnsaved(homeOf(uri), baseName(uri).replace(/\.[^.]*$/, ""), toSceneText(scene)),
    ),
  );
}

/** `label` names a template, for a keybinding or a link that should not ask. */
async function newScene(label?: unknown): Promise<void> {
  const template =
    TEMPLATES.find((one) => one.label === label) ??
    (await vscode.window.showQuickPick(TEMPLATES, {
      title: "New Scene",
      placeHolder: "What should it start with?",
      matchOnDetail: true,
    }));
  if (!template) return;
  await openUnsaved(
    vscode.workspace.workspaceFolders?.[0]?.uri,
    template === EMPTY ? "new" : template.label.toLowerCase().replaceAll(" ", "-"),
    textOf(template),
  );
  if (template === EMPTY) await vscode.commands.executeCommand("tautline.openView");
}

/** The builder under the cursor, or the only one, or the one that the user picks. */
async function expandBuilder(scene: Scene, { document, selection }: vscode.TextEditor): Promise<void> {
  const builders = scene.source.entries.flatMap((entry, place) =>
    entry.sort === "builder" ? { label: builderId(scene, entry), place } : [],
  );
  if (builders.length === 0) return tell("This scene has no builder.");
  const under = entryAt(scene.source, document.offsetAt(selection.start));
  const chosen =
    builders.find(({ place }) => place === under || builders.length === 1) ??
    (await vscode.window.showQuickPick(builders, { title: "Expand Builder" }));
  if (!chosen || document.getText() !== scene.text) return;
  const plan = planEdit(scene, { type: "expandBuilder", entry: chosen.place });
  if ("splices" in plan) await vscode.workspace.applyEdit(workspaceEdit(document, plan.splices));
  else if ("refusal" in plan) tell(plan.refusal);
}

/** Opens a new scene that will be saved into `folder`, under a name that no file has. */
async function openUnsaved(folder: vscode.Uri | undefined, stem: string, content: string): Promise<void> {
  // A remote window brings back a named unsaved file twice after a reload, under two addresses.
  if (folder?.scheme !== "file" || vscode.env.remoteName) {
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: LANGUAGES.json, content }),
    );
    return;
  }
  for (let count = 1; ; count++) {
    const file = vscode.Uri.joinPath(folder, `${stem}${count > 1 ? `-${count}` : ""}.scene.json`);
    const exists = await vscode.workspace.fs.stat(file).then(Boolean, () => false);
    if (exists || vscode.workspace.textDocuments.some(({ uri }) => uri.path === file.path)) continue;
    const document = await vscode.workspace.openTextDocument(file.with({ scheme: "untitled" }));
    await vscode.workspace.applyEdit(workspaceEdit(document, [{ start: 0, end: 0, text: content }]));
    // The editor guessed its indentation while the document was still empty.
    (await vscode.window.showTextDocument(document)).options = { insertSpaces: true, tabSize: 2 };
    return;
  }
}

function tell(message: string): void {
  void vscode.window.showInformationMessage(message);
}
