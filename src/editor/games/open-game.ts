import * as vscode from "vscode";
import { decodeText } from "../../base/decode";
import type { ModuleSources, Site } from "../../base/user-module";
import { gatherSources } from "../../platform/modules/sources";
import type { Session } from "../../session/session";
import { fileKey } from "../documents/file-key";
import { columnFor, visibleEditor } from "../documents/open";
import { baseName, folderOf } from "../documents/uris";
import type { Services } from "../services";
import { Markers } from "../teaching/markers";
import type { ViewPanel } from "../view/panel";

interface GameOwner {
  readonly uri: vscode.Uri;
  readonly session: Session;
  readonly view?: ViewPanel;
  readonly debugSession?: vscode.DebugSession;
}

/** A save of many files, or a checkout, is one change. */
const GATHER_MS = 100;

/** Every run of a game starts after this. */
export function checkMayRun({ platform }: Services, uri: vscode.Uri): void {
  if (!vscode.workspace.isTrusted)
    throw new Error("A game is code, so it runs only in a trusted workspace. Use Manage Workspace Trust.");
  if (!platform.startGame)
    throw new Error(
      "A game needs Node, which a browser does not have. Use VS Code on the desktop or with a remote.",
    );
  if (uri.scheme !== "file") throw new Error(`Save ${baseName(uri)} to disk first: a game runs from there.`);
}

/** Keeps a session on a game's files as they are saved. Typing in them only moves its lines. */
export class OpenGame {
  /** The sources that the session was last given, as text. */
  private loaded?: string;
  private loading: Promise<void> = Promise.resolve();
  private reads = 0;
  /** Every path that the last reading asked for, by its file's key. One that is missing may yet come. */
  private paths = new Map<string, string>();
  private watchers: vscode.Disposable[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  /** What the markers were made from. */
  private marked: unknown[] = [];
  private readonly markers = new Markers();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly owner: GameOwner,
    private readonly services: Services,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.markers,
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.fileChanged(uri)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.noteTyping(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.noteTyping(document)),
      {
        dispose: owner.session.events.on((event) => {
          if (event.type === "status") this.mark();
          if (event.type === "output" && !owner.debugSession) services.log.info(event.text);
        }),
      },
    );
  }

  /** Runs the files on the disk, if they have changed. */
  async refresh(): Promise<void> {
    const read = ++this.reads;
    const { sources, paths } = await this.read();
    if (read === this.reads) this.take(sources, paths);
    // A later save may overtake this one.
    for (let awaited; awaited !== this.loading;) await (awaited = this.loading);
  }

  /** A fault may have been mended outside the game's files, as by installing a package. */
  allowRetry(): void {
    if (this.owner.session.games.fault) this.loaded = undefined;
  }

  /** For a command that the user may take to be about the text on show. */
  warnOfUnsaved(): void {
    const unsaved = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && this.fileOf(uri));
    if (unsaved)
      void vscode.window.showWarningMessage(
        `The game runs as it was saved, and ${baseName(unsaved.uri)} has unsaved changes.`,
      );
  }

  /** Shows a line of one of its files. A file that is not on show is opened only if `opens`. */
  async reveal({ file, line = 1 }: Site, opens: boolean): Promise<void> {
    const uri = this.uriOf(file);
    const viewColumn = columnFor(uri, this.owner.view?.panel.viewColumn) ?? vscode.ViewColumn.Beside;
    const editor =
      visibleEditor(uri) ??
      (opens ? await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true }) : undefined);
    if (!editor) return;
    editor.selection = new vscode.Selection(line - 1, 0, line - 1, 0);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  /** Undefined for a file that is not the game's. */
  fileOf(uri: vscode.Uri): string | undefined {
    return this.paths.get(fileKey(uri));
  }

  dispose(): void {
    this.reads++;
    clearTimeout(this.timer);
    vscode.Disposable.from(this.subscriptions, ...this.watchers).dispose();
  }

  private uriOf(file: string): vscode.Uri {
    return vscode.Uri.joinPath(folderOf(this.owner.uri), file);
  }

  private async read(): Promise<{ sources: ModuleSources; paths: string[] }> {
    const { uri } = this.owner;
    checkMayRun(this.services, uri);
    const paths: string[] = [];
    const read = async (path: string): Promise<string | null> => {
      paths.push(path);
      return vscode.workspace.fs.readFile(this.uriOf(path)).then(decodeText, () => null);
    };
    const text = await read(baseName(uri));
    if (text === null) throw new Error(`Cannot open ${baseName(uri)}: there is no such file.`);
    return { sources: await gatherSources(baseName(uri), text, read, folderOf(uri).fsPath), paths };
  }

  private take(sources: ModuleSources, paths: readonly string[]): void {
    const { session } = this.owner;
    const text = JSON.stringify(sources);
    if (text === this.loaded) return this.mark();
    this.loaded = text;
    this.watch(paths);
    vscode.workspace.textDocuments.forEach((document) => this.noteTyping(document));
    this.loading = session.games.load(sources);
    const progress = { location: vscode.ProgressLocation.Window, title: `Starting ${sources.entry}` };
    void vscode.window.withProgress(progress, () => this.loading);
  }

  private watch(paths: readonly string[]): void {
    this.paths = new Map(paths.map((path) => [fileKey(this.uriOf(path)), path]));
    const folders = new Map(
      paths.map((path) => folderOf(this.uriOf(path))).map((uri) => [uri.toString(), uri]),
    );
    const old = this.watchers;
    this.watchers = [...folders.values()].map((folder) => {
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
      for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete])
        event((uri) => this.fileChanged(uri));
      return watcher;
    });
    vscode.Disposable.from(...old).dispose();
  }

  private fileChanged(uri: vscode.Uri): void {
    if (this.fileOf(uri) === undefined) return;
    // Typing takes a mark away, though what is saved may be the same as before.
    this.marked = [];
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.refresh().catch((error) => this.services.log.info(`Keeping the last run. ${error}`)),
      GATHER_MS,
    );
  }

  private noteTyping(document: vscode.TextDocument): void {
    const file = this.fileOf(document.uri);
    if (file !== undefined)
      this.owner.session.document.gameLines.type(file, document.isClosed ? null : document.getText());
  }

  private mark(): void {
    const { games, document } = this.owner.session;
    const [{ fault }, { result }] = [games, document];
    if (fault === this.marked[0] && result === this.marked[1]) return;
    this.marked = [fault, result];
    const warnings = (result?.scene ? result.diagnostics : []).map(({ start, message }) => ({
      file: document.fileName,
      line: document.lines.positionAt(start).line + 1,
      message,
      isWarning: true,
    }));
    this.markers.show(
      [...(fault ? [fault] : []), ...warnings].map((found) => ({
        ...found,
        ...document.gameLines.ofSaved(found),
        uri: this.uriOf(found.file),
      })),
    );
  }
}
