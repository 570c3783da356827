import * as vscode from "vscode";
import type { Platform } from "../../platform/platform";
import { SCENE_SELECTOR } from "../documents/text";
import { baseName } from "../documents/uris";
import type { OpenScenes } from "../scenes/open-scenes";
import { InlineAdapter } from "./inline-adapter";
import { programOf, uriOf } from "./program";

const TYPE = "tautline";

function configurationFor(uri: vscode.Uri): vscode.DebugConfiguration {
  // An empty Debug Console would take a third of the view's height.
  const internalConsoleOptions = "neverOpen";
  return {
    type: TYPE,
    request: "launch",
    name: baseName(uri),
    program: programOf(uri),
    internalConsoleOptions,
  };
}

/**
 * `launch` holds more keys of a launch configuration, such as `startAt`. Other scenes lose their debuggers,
 * though not their views or their places: VS Code would go on sending F10 to the one that was paused first.
 */
export async function startDebugging(
  scenes: OpenScenes,
  uri: vscode.Uri,
  launch: object = {},
): Promise<boolean> {
  for (const scene of scenes.all) {
    if (!scene.debugSession) continue;
    scene.interrupted = scene !== scenes.find(uri);
    await vscode.debug.stopDebugging(scene.debugSession);
  }
  return vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri), {
    ...configurationFor(uri),
    ...launch,
  });
}

function configurationProvider(scenes: OpenScenes): vscode.DebugConfigurationProvider {
  return {
    /** F5 with no launch.json brings an empty configuration. `${file}` means nothing while a view is active. */
    resolveDebugConfiguration(_folder, configuration): vscode.DebugConfiguration | undefined {
      const { program, ...others } = configuration;
      const { current } = scenes;
      if (program && (program !== "${file}" || !current)) return configuration;
      if (current) return { ...configurationFor(current), ...others };
      void vscode.window.showInformationMessage(
        "Open a scene (*.scene.json), a joint file (*.pwe) or a script that exports createWorld to debug it.",
      );
      return undefined;
    },

    /** Run Without Debugging plays the scene in the view. */
    resolveDebugConfigurationWithSubstitutedVariables(
      folder,
      configuration,
    ): vscode.DebugConfiguration | undefined {
      if (!configuration.noDebug) return configuration;
      void vscode.commands.executeCommand("tautline.play", uriOf(String(configuration.program), folder));
      return undefined;
    },
  };
}

export function registerDebugger(scenes: OpenScenes, platform: Platform): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(TYPE, configurationProvider(scenes)),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterInlineImplementation(new InlineAdapter(session, scenes, platform)),
    }),
    // We draw the inline values. With no provider, VS Code would add guesses of its own from Variables.
    vscode.languages.registerInlineValuesProvider(SCENE_SELECTOR, { provideInlineValues: () => [] }),
  );
}
