// What the tests in test/editor are written with. They run inside the extension host, and assert with node:assert.
import * as vscode from "vscode";

export { until } from "./until.mjs";

const HANG_MS = 60_000;
/** After so many the cause is likely a common one, and the rest would each wait out their limit. */
const MOST_FAILURES = 3;
const tests: { name: string; body: () => unknown }[] = [];
let current = 0;

export function test(name: string, body: () => unknown) {
  tests.push({ name, body });
}

/** Writes a file into a folder that belongs to the running test. */
export async function write(name: string, content: string | Uint8Array) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, String(current), name);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
  return uri;
}

export async function openScene(content: string | Uint8Array, name = "test.scene.json") {
  return vscode.window.showTextDocument(await write(name, content), { viewColumn: vscode.ViewColumn.One });
}

/** Replaces the first `part` of a document, as typing would, without saving. */
export async function replace(document: vscode.TextDocument, part: string, text: string) {
  const start = document.getText().indexOf(part);
  if (start < 0) throw new Error(`The text has no ${part}`);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    document.uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + part.length)),
    text,
  );
  await vscode.workspace.applyEdit(edit);
}

const OPEN_VIEW = "tautline.view.openOnDebug";

/** For the rest of this test, debugging opens the view, as it does by default. */
export function openViewOnDebug() {
  return vscode.workspace.getConfiguration().update(OPEN_VIEW, undefined, true);
}

async function reset() {
  const settings = vscode.workspace.getConfiguration();
  if (settings.get(OPEN_VIEW)) await settings.update(OPEN_VIEW, false, true);
  await vscode.debug.stopDebugging();
  vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await vscode.commands.executeCommand("workbench.action.closeAllGroups");
}

/** VS Code calls this, and exits with a failure if it throws. */
export async function run() {
  let failed = 0;
  for (const { name, body } of tests) {
    current++;
    const hang = new Promise((_, reject) => setTimeout(() => reject(new Error("The test hung.")), HANG_MS));
    try {
      await Promise.race([body(), hang]);
      console.log(`ok ${name}`);
    } catch (error) {
      failed++;
      console.log(`not ok ${name}\n${(error as Error).stack}`);
    }
    if (failed === MOST_FAILURES) break;
    await reset();
  }
  if (failed) throw new Error(`${failed} of ${tests.length} tests failed.`);
}
