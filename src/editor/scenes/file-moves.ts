import * as vscode from "vscode";
import { formatByName } from "../../formats/registry";
import { copyOf, sourceBreakpoints } from "../debugging/breakpoints";
import { movedUri, sameUri } from "../documents/uris";
import type { OpenScene } from "./open-scene";
import type { OpenScenes } from "./open-scenes";

type Moves = vscode.FileRenameEvent["files"];

/** Takes a scene's run, view and breakpoints along when its file is renamed, moved, or saved under a new name. */
export function followFileMoves(scenes: OpenScenes): vscode.Disposable {
  const { workspace, window } = vscode;
  /** VS Code may drop the old name's breakpoints before it says that the rename is done. */
  let beforeRename: vscode.SourceBreakpoint[] = [];
  /** There is no event for Save As. VS Code gives the text to a document that is not on show, and saves that. */
  const copies = new WeakMap<vscode.TextDocument, OpenScene>();

  function move(moves: Moves, markers: readonly vscode.SourceBreakpoint[]): void {
    const moved = (uri: vscode.Uri): vscode.Uri | undefined =>
      moves.map(({ oldUri, newUri }) => movedUri(uri, oldUri, newUri)).find(Boolean);
    const old: vscode.Breakpoint[] = [];
    // By place, since a marker that was dropped may have been put back meanwhile.
    const carried = new Map<string, vscode.Breakpoint>();
    for (const marker of markers) {
      const { uri, range } = marker.location;
      const [scene, to] = [scenes.find(uri), moved(uri)];
      if (!to || !(scene ?? formatByName(uri.path))) continue;
      const copy = copyOf(marker, new vscode.Location(to, range));
      scene?.breakpoints.inherit(copy, marker);
      old.push(marker);
      carried.set(`${to}:${range.start.line}:${range.start.character}`, copy);
    }
    vscode.debug.removeBreakpoints(old);
    scenes.move(moved);
    vscode.debug.addBreakpoints([...carried.values()]);
  }

  function noteCopy(document: vscode.TextDocument): void {
    const active = window.activeTextEditor?.document;
    if (document === active || document.isUntitled) return;
    const original = scenes.all.find(
      ({ uri, loadedDocument: source }) =>
        source &&
        (source === active || source.isUntitled) &&
        !sameUri(uri, document.uri) &&
        sameLines(source, document),
    );
    if (original) copies.set(document, original);
  }

  return vscode.Disposable.from(
    workspace.onWillRenameFiles(() => (beforeRename = sourceBreakpoints())),
    workspace.onDidRenameFiles(({ files }) =>
      move(files, [...beforeRename.splice(0), ...sourceBreakpoints()]),
    ),
    workspace.onDidOpenTextDocument(noteCopy),
    workspace.onDidChangeTextDocument(({ document }) => noteCopy(document)),
    window.onDidChangeActiveTextEditor((editor) => editor && copies.delete(editor.document)),
    workspace.onDidSaveTextDocument((document) => {
      const original = copies.get(document);
      copies.delete(document);
      if (original) move([{ oldUri: original.uri, newUri: document.uri }], sourceBreakpoints());
    }),
  );
}

/** A file that is written over keeps its own line ends. */
function sameLines(a: vscode.TextDocument, b: vscode.TextDocument): boolean {
  return a.lineCount === b.lineCount && a.getText().replaceAll("\r", "") === b.getText().replaceAll("\r", "");
}
