import * as vscode from "vscode";
import type { Platform } from "../platform/platform";
import { registerCodeLenses } from "./commands/code-lens";
import { registerSceneCommands } from "./commands/scene-commands";
import { registerDebugger } from "./debugging/register";
import { Readings } from "./documents/readings";
import { registerLanguageFeatures } from "./language";
import { OpenScenes } from "./scenes/open-scenes";
import type { Services } from "./services";
import { registerTeaching } from "./teaching";

export function activateEditor(context: vscode.ExtensionContext, platform: Platform): void {
  const log = vscode.window.createOutputChannel("Tautline", { log: true });
  const readings = new Readings();
  const services: Services = { context, platform, readings, log };
  const scenes = new OpenScenes(services);
  context.subscriptions.push(
    scenes,
    readings,
    registerLanguageFeatures({ readings, live: ({ uri }) => scenes.find(uri)?.session }),
    registerDebugger(scenes),
    registerSceneCommands(scenes, services),
    registerCodeLenses(),
    registerTeaching(scenes, services),
    log,
  );
  log.info(
    `Tautline ${context.extension.packageJSON.version} is running in a ${platform.kind} extension host.`,
  );
}
