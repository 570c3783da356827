// What Windows, macOS and remote windows give the extension, as inputs.
import assert from "node:assert/strict";
import * as vscode from "vscode";
import { uriOf } from "../../src/editor/debugging/program";
import { findPath } from "../../src/editor/documents/uris";
import { replace, test, write } from "../support/editor";
import { Debugger } from "../support/editor-debug";
import { TWO_RODS } from "../support/two-rods";

/** A file system that holds one scene, under any spelling. */
function mount(scheme: string) {
  const provider = {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => vscode.Disposable.from(),
    stat({ path }) {
      if (path.toLowerCase() !== "/chain.scene.json") throw vscode.FileSystemError.FileNotFound();
      return { type: vscode.FileType.File, ctime: 0, mtime: 0, size: TWO_RODS.length };
    },
    readFile: () => Buffer.from(TWO_RODS),
    readDirectory: () => [],
    ...Object.fromEntries(
      ["createDirectory", "writeFile", "delete", "rename"].map((name) => [name, assert.fail]),
    ),
  };
  vscode.workspace.registerFileSystemProvider(scheme, provider as never, { isCaseSensitive: false });
}

test("a program in other letter case debugs the scene that is open", async () => {
  mount("caseless");
  const { document } = await vscode.window.showTextDocument(vscode.Uri.parse("caseless:/Chain.scene.json"));
  const debug = await Debugger.start({ program: "caseless:/chain.scene.json" });
  assert.equal((await debug.topFrame()).source.path, "caseless:/Chain.scene.json");
  await replace(document, "[4, 0]", "[6, 0]");
  await debug.reaches("P2.x", 6);
});

test("a drive or a share is on the disk, wherever the workspace is", () => {
  for (const [folder, program, expected] of [
    ["file://wsl.localhost/Ubuntu/home", "c:\\scenes\\a.scene.json", "file:///c%3A/scenes/a.scene.json"],
    ["vscode-vfs://github/some/repo", "C:/scenes/../a.scene.json", "file:///c%3A/a.scene.json"],
    ["file:///c%3A/work", "\\\\nas\\share\\m.obj", "file://nas/share/m.obj"],
    [
      "file://wsl.localhost/Ubuntu/home",
      "parts\\a.scene.json",
      "file://wsl.localhost/Ubuntu/home/parts/a.scene.json",
    ],
  ])
    assert.equal(String(uriOf(program, { uri: vscode.Uri.parse(folder), name: "", index: 0 })), expected);
});

test("in a virtual folder, a path from the root is the folder's if it is there, and else the disk's", async () => {
  mount("virtual");
  const [home, onDisk] = [vscode.Uri.parse("virtual:/"), await write("a.scene.json", TWO_RODS)];
  assert.equal(String(await findPath(home, "/chain.scene.json")), "virtual:/chain.scene.json");
  assert.equal(String(await findPath(home, onDisk.fsPath)), String(onDisk));
});
