import * as vscode from "vscode";
import { writeFile } from "../scenes/save";
import type { Services } from "../services";
import { chooseFolder, requireText, shipped, textAt } from "./files";

const FILES = [
  { ending: "ts", template: "exercise.ts.txt" },
  { ending: "scene.json", template: "exercise.scene.json" },
];

/** Writes a starter and its scene under the first name that is free. It runs nothing. */
export async function newExercise(services: Services, target?: unknown): Promise<void> {
  const folder = await chooseFolder("A folder for the exercise", target);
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
