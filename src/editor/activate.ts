import * as vscode from "vscode";
import type { Platform } from "../platform/platform";
import { registerCodeLenses } from "./commands/code-lens";
import { registerSceneCommands } from "./commands/scene-commands";
import { registerDebugger } from "./debugging/register";
import { DocumentCache } from "./documents/document-cache";
import { registerLanguageFeatures } from "./language";
import { followFileMoves } from "./scenes/file-moves";
import { OpenScenes } from "./scenes/open-scenes";
import { showSceneContext } from "./scenes/scene-context";
import { onceThereIsAScene } from "./scenes/first-scene";
import { ViewRecords } from "./scenes/view-records";
import type { Services } from "./services";
import { registerTeaching } from "./teaching";
import { registerSolverLenses } from "./teaching/own-solver";
import { registerTesting } from "./testing";

export function activateEditor(context: vscode.ExtensionContext, platform: Platform): void {
  const log = vscode.window.createOutputChannel("Tautline", { log: true });
  const documents = new DocumentCache();
  const services: Services = {
    context,
    platform,
    documents,
    views: new ViewRecords(context.workspaceState),
    log,
  };
  const scenes = new OpenScenes(services);
  context.subscriptions.push(
    scenes,
    documents,
    registerLanguageFeatures({
      documents,
      live: ({ uri }) => {
        const scene = scenes.find(uri);
        return scene?.inUse ? scene.session : undefined;
      },
    }),
    followFileMoves(scenes),
    showSceneContext(scenes),
    registerDebugger(scenes, platform),
    registerSceneCommands(scenes, services),
    registerCodeLenses(),
    registerTeaching(scenes, services),
    onceThereIsAScene(() =>
      vscode.Disposable.from(registerTesting(scenes, services), registerSolverLenses()),
    ),
    log,
  );
  log.info(
    `Tautline ${context.extension.packageJSON.version} is running in a ${platform.kind} extension host.`,
  );
}
