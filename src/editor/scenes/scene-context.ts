import * as vscode from "vscode";
import { createWorldIn } from "../games/game-document";
import type { OpenScenes } from "./open-scenes";

/** Tells the keys and menus which scene is meant, and the user which one the debugger's controls act on. */
export function showSceneContext(scenes: OpenScenes): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("debugged", vscode.StatusBarAlignment.Left);
  item.name = "Tautline: Debugged Scene";
  item.tooltip = "The scene that the debugger's controls act on. Click to show it.";

  const gamePaths = (): string[] =>
    vscode.window.visibleTextEditors.flatMap(({ document }) =>
      createWorldIn(document) ? [document.uri.path, document.uri.fsPath] : [],
    );
  let games: string[] = [];
  const updateGames = (): unknown => String(gamePaths()) !== String(games) && update();

  function update(): void {
    games = gamePaths();
    const { all, current, debugged } = scenes;
    const keys = {
      hasScene: current !== undefined,
      games,
      otherScene: Boolean(current && debugged && !scenes.find(current)?.debugSession),
      debuggedPaths: all.flatMap(({ debugSession, uri }) => (debugSession ? [uri.path, uri.fsPath] : [])),
      viewFocused: all.some(({ view }) => view?.focused),
      typingInView: all.some(({ view }) => view?.typing),
    };
    for (const [key, value] of Object.entries(keys))
      void vscode.commands.executeCommand("setContext", `tautline.${key}`, value);
    if (!debugged) return item.hide();
    // In a status bar item, `$(name)` is an icon unless it is escaped.
    item.text = `Debugging ${debugged.session.fileName.replaceAll("$(", () => "\\$(")}`;
    if (keys.otherScene) item.text += ", not this scene";
    item.command = { title: "Show", command: "tautline.openView", arguments: [debugged.uri] };
    item.show();
  }

  update();
  return vscode.Disposable.from(
    item,
    scenes.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(updateGames),
    vscode.workspace.onDidChangeTextDocument(updateGames),
    vscode.debug.onDidChangeActiveDebugSession(update),
  );
}
