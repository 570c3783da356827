import * as vscode from "vscode";
import type { ViewMessage } from "../../protocol";
import { startDebugging } from "../debugging/register";
import { openSceneDocument, refuseScript } from "../documents/open";
import { newGame } from "../games/new-game";
import type { OpenScene } from "../scenes/open-scene";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { goTo } from "./go-to";
import { registerCommand } from "./register";

/** A menu passes the file that it is on. The palette and keys pass nothing, and other menus something else. */
export function sceneMeant(scenes: OpenScenes, target: unknown): vscode.Uri {
  const uri = target instanceof vscode.Uri && target.scheme !== "webview-panel" ? target : scenes.current;
  if (!uri) throw new Error("Open a scene (*.scene.json), a joint file (*.pwe) or a game first.");
  return uri;
}

export function registerSceneCommands(scenes: OpenScenes, services: Services): vscode.Disposable {
  const { log } = services;
  const withScene = (name: string, run: (scene: OpenScene) => unknown): vscode.Disposable =>
    registerCommand(log, name, (target?: unknown) => scenes.open(sceneMeant(scenes, target), run));
  const withView = (name: string, run: (scene: OpenScene, detail?: string) => unknown): vscode.Disposable =>
    registerCommand(log, name, async (target?: unknown, detail?: unknown) =>
      run(await scenes.show(sceneMeant(scenes, target)), typeof detail === "string" ? detail : undefined),
    );
  const asView = (name: string, ...messages: ViewMessage[]): vscode.Disposable =>
    withView(name, ({ view }) => messages.forEach((message) => view?.receive(message)));

  return vscode.Disposable.from(
    registerCommand(log, "debug", (target?: unknown) => startDebugging(scenes, sceneMeant(scenes, target))),
    withScene("openView", async (scene) => {
      if (!scene.view) await scene.showText({ preserveFocus: false });
      scene.showView();
      scene.game?.warnOfUnsaved();
    }),
    registerCommand(log, "openAsScene", async (target = vscode.window.activeTextEditor?.document.uri) => {
      if (target instanceof vscode.Uri) await vscode.window.showTextDocument(await openSceneDocument(target));
    }),
    registerCommand(log, "newGame", (folder?: unknown) => newGame(services, folder)),
    registerCommand(log, "showLog", () => log.show()),
    withView("goTo", goTo),
    withScene("undo", ({ undo }) => undo.take("undo")),
    withScene("redo", ({ undo }) => undo.take("redo")),
    withScene("save", async (scene) => {
      await scene.session.editing.idle;
      // Only a save through its tab keeps a new scene's text open, under its new name.
      const document = await scene.document();
      await (document.isUntitled ? vscode.workspace.save(document.uri) : document.save());
    }),
    withView("explain", ({ session, view, game }) => {
      game?.warnOfUnsaved();
      session.views.post({ type: "showTab", tab: "explain" });
      view?.receive({ type: "explain" });
    }),
    withView("present", ({ session }) => session.views.post({ type: "present" })),
    asView("play", { type: "restart" }, { type: "play" }),
    registerCommand(log, "saveMoment", async (target?: unknown) => {
      const uri = sceneMeant(scenes, target);
      refuseScript(uri);
      (await scenes.show(uri)).view?.receive({ type: "saveMoment" });
    }),
    asView("exportHandout", { type: "export", format: "html" }),
    asView("exportTable", { type: "export", format: "csv" }),
  );
}
