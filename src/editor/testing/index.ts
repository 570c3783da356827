import * as vscode from "vscode";
import { registerCommand } from "../commands/register";
import { startDebugging } from "../debugging/register";
import { LANGUAGES } from "../documents/text";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { runTests, type Failure } from "./run-tests";
import { TestTree } from "./test-tree";

/** Expectations in the Test Explorer, and over each one that has failed, a link to the debugger. */
export function registerTesting(scenes: OpenScenes, services: Services): vscode.Disposable {
  const controller = vscode.tests.createTestController("tautline", "Tautline");
  const tree = new TestTree(controller, services.documents);
  /** Only those of the texts as they now are. */
  const failures = new WeakMap<vscode.TestItem, Failure>();
  const lensesChanged = new vscode.EventEmitter<void>();

  async function run(request: vscode.TestRunRequest): Promise<Failure[]> {
    const found = await runTests(controller, tree, services, request);
    for (const failure of found) if (failure.isCurrent()) failures.set(failure.item, failure);
    lensesChanged.fire();
    return found;
  }

  async function debug(failure: Failure | undefined): Promise<void> {
    if (!failure)
      return void vscode.window.showInformationMessage(
        "No expectation failed, so there is no frame to debug.",
      );
    const { uri, startAt } = failure;
    await startDebugging(scenes, uri, { startAt });
    if (scenes.find(uri)?.session.revision?.runs.main.inputs.length) {
      void vscode.window.showWarningMessage(
        "The debugger plays your recorded drags, and the test did not. Discard them in the view to see the failure.",
      );
    }
  }

  const { Run, Debug } = vscode.TestRunProfileKind;
  controller.createRunProfile("Run", Run, async (request) => void (await run(request)), true);
  controller.createRunProfile(
    "Debug the first failure",
    Debug,
    async (request) => debug((await run(request))[0]),
    true,
  );

  return vscode.Disposable.from(
    controller,
    tree,
    lensesChanged,
    tree.onDidChange((file) => {
      file.children.forEach((item) => failures.delete(item));
      controller.invalidateTestResults(file);
      lensesChanged.fire();
    }),
    registerCommand(services.log, "debugFailure", debug),
    vscode.languages.registerCodeLensProvider(LANGUAGES.json, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: ({ uri }) =>
        [...(controller.items.get(uri.toString())?.children ?? [])].flatMap(([, test]) => {
          const failure = failures.get(test);
          if (!failure || !test.range) return [];
          const tooltip = `Open the debugger where ${test.label} first fails`;
          const command = "tautline.debugFailure";
          return new vscode.CodeLens(test.range, {
            title: `Debug at ${failure.moment}`,
            tooltip,
            command,
            arguments: [failure],
          });
        }),
    }),
  );
}
