import * as vscode from "vscode";

const run = vscode.commands.executeCommand;

/** Gives a panel the whole window, and resolves to what gives it back. Zen Mode remembers the bars that it hides. */
export async function takeWholeWindow(panel: vscode.WebviewPanel): Promise<() => Promise<void>> {
  const layout = await run("vscode.getEditorLayout");
  const isShared = vscode.window.tabGroups.all.length > 1;
  panel.reveal();
  await run("workbench.action.exitZenMode");
  await run("workbench.action.toggleZenMode");
  if (isShared) await run("workbench.action.maximizeEditorHideSidebar");
  if (vscode.workspace.getConfiguration("zenMode").get("centerLayout"))
    await run("workbench.action.toggleCenteredLayout");
  panel.reveal();
  return async () => {
    await run("workbench.action.exitZenMode");
    if (isShared && vscode.window.tabGroups.all.length > 1) await run("vscode.setEditorLayout", layout);
  };
}
