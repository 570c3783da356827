import * as vscode from "vscode";
import { writeFile } from "../scenes/save";
import type { Services } from "../services";
import { requireText, shipped, textAt } from "./files";

const FILES = [
  { ending: "ts", template: "exercise.ts.txt" },
  { ending: "scene.json", template: "exercise.scene.json" },
];

async function chooseFolder(target: unknown): Promise<vscode.Uri | undefined> {
  if (target instanceof vscode.Uri) return target;
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 1) return folders[0].uri;
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  const options = { title: "A folder for the exercise", canSelectFolders: true, canSelectFiles: false };
  return (await vscode.window.showOpenDialog(options))?.[0];
}

/** Writes a starter and its scene under the first name that is free. It runs nothing. */
export async function newExercise(services: Services, target?: unknown): Promise<void> {
  const folder = await chooseFolder(target);
  for (let count = 1; folder; count++) {
    const stem = count === 1 ? "my-solver" : `my-solver-${count}`;
    const uris = FILES.map(({ ending }) => vscode.Uri.joinPath(folder, `${stem}.${ending}`));
    if ((await Promise.all(uris.map(textAt))).some((text) => text !== null)) continue;
    for (const [place, { template }] of FILES.entries()) {
      await writeFile(services, uris[place], await requireText(shipped(services, "lessons", template)));
    }
    const editor = await vscode.window.showTextDocument(uris[0], {
      viewColumn: vscode.ViewColumn.One,
      preview: false,
    });
    const start = editor.document.positionAt(editor.document.getText().indexOf("// Your code"));
    editor.selection = new vscode.Selection(start, editor.document.lineAt(start).range.end);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    return;
  }
}
