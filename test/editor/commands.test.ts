import assert from "node:assert/strict";
import * as vscode from "vscode";
import { openScene, test, until } from "../support/editor";
import { Debugger } from "../support/editor-debug";
import { TWO_RODS } from "../support/two-rods";

const run = vscode.commands.executeCommand;

test("every command that the manifest names is registered", async () => {
  const extension = vscode.extensions.getExtension("tautline.tautline")!;
  await extension.activate();
  const { commands, keybindings, menus } = extension.packageJSON.contributes;
  const named = [...commands, ...keybindings, ...Object.values(menus).flat()].map(({ command }) => command);
  const registered = await vscode.commands.getCommands();
  assert.deepEqual(
    named.filter((id) => !registered.includes(id)),
    [],
  );
});

test("a plain JSON file is left alone until it is opened as a scene", async () => {
  const { document } = await openScene(TWO_RODS.replace('"b": "P2"', '"b": "P7"'), "plain.json");
  const ours = () =>
    vscode.languages.getDiagnostics(document.uri).filter(({ message }) => message.includes("P7"));
  assert.deepEqual([document.languageId, ours()], ["json", []]);
  await run("tautline.openAsScene");
  await until(() => ours().length === 1);
  assert.equal(vscode.window.activeTextEditor!.document.languageId, "tautline-scene");
});

test("Go to takes the debugger to a pass, and back", async () => {
  const { document } = await openScene(TWO_RODS);
  const debug = await Debugger.start();
  await debug.stopAfter(() => run("tautline.goTo", document.uri, "5"));
  assert.equal(await debug.value("P1.x"), 1.0625);
  await debug.stopAfter(() => run("tautline.goTo", document.uri, "pass 2"));
  assert.equal(await debug.value("P1.x"), 1.5);
});

test("debugging a scene again replaces its debugger", async () => {
  const { document } = await openScene(TWO_RODS);
  const first = await Debugger.start();
  await first.step("next");
  const ended: string[] = [];
  const listener = vscode.debug.onDidTerminateDebugSession(({ id }) => ended.push(id));
  const second = await Debugger.start({ program: document.uri.fsPath });
  await until(() => ended.length);
  listener.dispose();
  assert.deepEqual([ended, await second.value("pass")], [[first.session.id], 0]);
});

test("the code lenses can be switched off", async () => {
  const { document } = await openScene(TWO_RODS);
  const titles = async () =>
    (await run<vscode.CodeLens[]>("vscode.executeCodeLensProvider", document.uri)).map(
      ({ command }) => command!.title,
    );
  const settings = vscode.workspace.getConfiguration("tautline");
  assert.deepEqual(await titles(), ["Debug", "Open view", "Explain"]);
  await settings.update("codeLens", false, true);
  const off = await titles();
  await settings.update("codeLens", undefined, true);
  assert.deepEqual(off, []);
});
