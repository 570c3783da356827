import * as vscode from "vscode";
import type { ViewMessage } from "../../protocol";
import { startDebugging } from "../debugging/register";
import { openSceneDocument } from "../documents/open";
import type { OpenScene } from "../scenes/open-scene";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { goTo } from "./go-to";
import { registerCommand } from "./register";

/** A menu passes the file that it is on. The palette and keys pass nothing, and other menus something else. */
export function sceneMeant(scenes: OpenScenes, target: unknown): vscode.Uri {
  const uri = target instanceof vscode.Uri && target.scheme !== "webview-panel" ? target : scenes.current;
  if (!uri) throw new Error("Open a scene (*.scene.json) or a joint file (*.pwe) first.");
  return uri;
}

/** The view's edits are in the text's undo stack, which answers only while the text has the focus. */
async function inText(scene: OpenScene, command: "undo" | "redo"): Promise<void> {
  await scene.showText({ preserveFocus: false });
  await vscode.commands.executeCommand(command);
  scene.view?.panel.reveal();
}

export function registerSceneCommands(scenes: OpenScenes, { log }: Services): vscode.Disposable {
  const withView = (name: string, run: (scene: OpenScene, detail?: string) => unknown): vscode.Disposable =>
    registerCommand(log, name, async (target?: unknown, detail?: unknown) =>
      run(await scenes.show(sceneMeant(scenes, target)), typeof detail === "string" ? detail : undefined),
    );
  const asView = (name: string, ...messages: ViewMessage[]): vscode.Disposable =>
    withView(name, ({ view }) => messages.forEach((message) => view?.receive(message)));

  return vscode.Disposable.from(
    registerCommand(log, "debug", (target?: unknown) => startDebugging(sceneMeant(scenes, target))),
    registerCommand(log, "openView", (target?: unknown) =>
      scenes.open(sceneMeant(scenes, target), async (scene) => {
        if (!scene.view) await scene.showText({ preserveFocus: false });
        scene.showView();
      }),
    ),
    registerCommand(log, "openAsScene", async (target = vscode.window.activeTextEditor?.document.uri) => {
      if (target instanceof vscode.Uri) await vscode.window.showTextDocument(await openSceneDocument(target));
    }),
    registerCommand(log, "showLog", () => log.show()),
    withView("goTo", goTo),
    withView("undo", (scene) => inText(scene, "undo")),
    withView("redo", (scene) => inText(scene, "redo")),
    withView("explain", ({ session, view }) => {
      session.post({ type: "showTab", tab: "explain" });
      view?.receive({ type: "explain" });
    }),
    asView("play", { type: "restart" }, { type: "play" }),
    asView("saveMoment", { type: "saveMoment" }),
    asView("exportHandout", { type: "export", format: "html" }),
    asView("exportTable", { type: "export", format: "csv" }),
  );
}
