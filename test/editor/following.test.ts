import assert from "node:assert/strict";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { openScene, openViewOnDebug, replace, test, until, write } from "../support/editor";
import { Debugger } from "../support/editor-debug";
import { TWO_RODS } from "../support/two-rods";

const MOVED = TWO_RODS.replace("[4, 0]", "[6, 0]");
const tabLabels = () => vscode.window.tabGroups.all.map(({ tabs }) => tabs.map(({ label }) => label));

test("F5 needs no launch.json, and opens the view beside the text", async () => {
  await openViewOnDebug();
  await openScene(TWO_RODS);
  const debug = await Debugger.start();
  assert.equal(await debug.value("P1.x"), 2);
  await until(() => tabLabels().length === 2 && tabLabels()[1].length === 1);
  assert.deepEqual(tabLabels(), [["test.scene.json"], ["View test.scene.json"]]);
});

test("the session follows unsaved text to the same pass, and keeps the last good scene", async () => {
  const { document } = await openScene(TWO_RODS);
  const debug = await Debugger.start();
  await debug.step("next");
  await replace(document, "[4, 0]", "[6, 0]");
  await debug.reaches("P1.x", 3);
  await replace(document, "[6, 0]", "[6, ");
  await until(() => vscode.languages.getDiagnostics(document.uri).length);
  assert.deepEqual([await debug.value("P1.x"), await debug.value("pass")], [3, 1]);
});

test("a file outside the workspace is followed through a rewrite, a deletion and its return", async () => {
  const path = join(
    mkdtempSync(`${vscode.workspace.workspaceFolders![0].uri.fsPath}-outside`),
    "a.scene.json",
  );
  writeFileSync(path, TWO_RODS);
  const debug = await Debugger.start({ program: path });
  await debug.step("next");
  // A watcher takes a moment to start, and says nothing when it has.
  const saveUntil = (text: string, x: number) =>
    until(async () => {
      if ((await debug.value("P1.x")) === x) return true;
      writeFileSync(`${path}.new`, text);
      renameSync(`${path}.new`, path);
      await new Promise((resolve) => setTimeout(resolve, 400));
    });
  await saveUntil(MOVED, 3);

  rmSync(path);
  await debug.step("next");
  assert.equal(await debug.value("P1.x"), 2);
  await saveUntil(TWO_RODS, 1.5);
});

test("a renamed scene keeps its debugger, its place and its view", async () => {
  await openViewOnDebug();
  const { document } = await openScene(TWO_RODS);
  const debug = await Debugger.start();
  await debug.step("next");
  const renamed = vscode.Uri.joinPath(document.uri, "../renamed.scene.json");
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(document.uri, renamed);
  await vscode.workspace.applyEdit(edit);

  await until(() => tabLabels().flat().includes("View renamed.scene.json"));
  assert.equal((await debug.topFrame()).source.name, "renamed.scene.json");
  await replace(await vscode.workspace.openTextDocument(renamed), "[4, 0]", "[6, 0]");
  await debug.reaches("P1.x", 3);
});

test("a mesh is watched, from before it exists", async () => {
  const { document } = await openScene(
    '{ "builders": [{ "type": "mesh", "id": "m", "file": "parts\\\\m.obj" }] }',
  );
  const problems = () => vscode.languages.getDiagnostics(document.uri);
  await until(() => problems().some(({ message }) => message.includes("no such file")));
  await write("parts/m.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
  await until(() => problems().length === 0);

  const debug = await Debugger.start();
  assert.equal(await debug.value("m[1].x"), 1);
  await write("parts/m.obj", "v 0 0 0\nv 2.5 0 0\nl 1 2\n");
  await debug.reaches("m[1].x", 2.5);
});

test("for a mesh that is not there, the one that was probably meant is named", async () => {
  await write("Parts/Sail.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
  const { document } = await openScene(
    '{ "builders": [{ "type": "mesh", "id": "m", "file": "parts/sail.ob" }] }',
  );
  await until(() =>
    vscode.languages
      .getDiagnostics(document.uri)
      .some(({ message }) => message.includes('did you mean "Parts/Sail.obj"?')),
  );
});

test("two scenes are debugged at once, each with its own place", async () => {
  await openViewOnDebug();
  const [a, b] = [await write("a.scene.json", TWO_RODS), await write("b.scene.json", MOVED)];
  const first = await Debugger.start({ program: a.fsPath, name: "a" });
  const second = await Debugger.start({ program: b.fsPath, name: "b", startAt: { pass: 2 } });
  await first.step("next");
  assert.deepEqual([await first.value("pass"), await second.value("pass")], [1, 2]);
  assert.deepEqual([await first.value("P2.x"), await second.value("P2.x")], [3, 3]);
  assert.deepEqual(tabLabels()[1], ["View a.scene.json", "View b.scene.json"]);
});

test("a UTF-16 scene with CRLF, an untitled scene and a joint file all debug", async () => {
  await openScene(Buffer.from(`\ufeff${TWO_RODS.replaceAll("\n", "\r\n")}`, "utf16le"));
  assert.equal(await (await Debugger.start()).value("P2.x"), 4);
  await vscode.debug.stopDebugging();

  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: "tautline-scene", content: MOVED }),
  );
  assert.equal(await (await Debugger.start()).value("P2.x"), 6);
  await vscode.debug.stopDebugging();

  const joints = `world { entity a { position = (0, 0, 0) dynamic = false } entity b { position = (3, 0, 0) } }
    systems { joint { on = a; other = b; type = distance; length = 1 } }`;
  await openScene(joints, "pair.pwe");
  const debug = await Debugger.start();
  await debug.step("next");
  assert.equal(await debug.value("b.x"), 1);
});

test("a scene and its mesh are read from a virtual file system", async () => {
  const files = {
    "/m.obj": "v 0 0 0\nv 3 0 0\nl 1 2\n",
    "/a.scene.json": '{ "builders": [{ "type": "mesh", "id": "m", "file": "m.obj" }] }',
  };
  const provider = {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => vscode.Disposable.from(),
    stat: ({ path }) => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: files[path].length }),
    readFile: ({ path }) => Buffer.from(files[path]),
    readDirectory: () => [],
    ...Object.fromEntries(
      ["createDirectory", "writeFile", "delete", "rename"].map((name) => [name, assert.fail]),
    ),
  };
  vscode.workspace.registerFileSystemProvider("memory", provider as never, { isReadonly: true });
  await vscode.window.showTextDocument(vscode.Uri.parse("memory:/a.scene.json"));
  const debug = await Debugger.start();
  assert.equal(await debug.value("m[1].x"), 3);
  assert.equal((await debug.topFrame()).source.path, "memory:/a.scene.json");
});
