import * as vscode from "vscode";
import { baseName } from "../documents/uris";
import type { OpenScenes } from "../scenes/open-scenes";
import { FocusKeeper } from "./focus";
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

/** Every debug session in the window, of any type, oldest first. */
const running = new Map<string, vscode.DebugSession>();

/**
 * `launch` holds more keys of a launch configuration, such as `startAt`. Other scenes lose their debuggers,
 * though not their views or their places: VS Code would go on sending F10 to the one that was paused first.
 */
export async function startDebugging(uri: vscode.Uri, launch: object = {}): Promise<boolean> {
  const ours = [...running.values()].filter(({ type }) => type === TYPE);
  await Promise.all(ours.map((session) => vscode.debug.stopDebugging(session)));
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
        "Open a scene (*.scene.json) or a joint file (*.pwe) to debug it.",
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

export function registerDebugger(scenes: OpenScenes): vscode.Disposable {
  const isOldest = ({ id }: vscode.DebugSession): boolean => ([...running.keys()][0] ?? id) === id;
  return vscode.Disposable.from(
    vscode.debug.onDidStartDebugSession((session) => running.set(session.id, session)),
    vscode.debug.onDidTerminateDebugSession(({ id }) => running.delete(id)),
    vscode.debug.registerDebugConfigurationProvider(TYPE, configurationProvider(scenes)),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterInlineImplementation(
          new InlineAdapter(session, scenes, new FocusKeeper(() => isOldest(session))),
        ),
    }),
  );
}
