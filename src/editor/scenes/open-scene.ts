import * as vscode from "vscode";
import { Session } from "../../session/session";
import { BreakpointKeeper } from "../debugging/breakpoint-keeper";
import { columnFor, openSceneOrGame, visibleEditor } from "../documents/open";
import { isSceneDocument } from "../documents/text";
import { baseName, sameUri, watchUri } from "../documents/uris";
import { isScript } from "../games/game-document";
import { OpenGame } from "../games/open-game";
import type { Services } from "../services";
import { setting } from "../settings";
import { createPanel, ViewPanel } from "../view/panel";
import { editorHost } from "./editor-host";
import { ViewUndo } from "./view-undo";

/** How often play notes its place, for after a window reload. */
const NOTE_MS = 1000;

/** A scene's or a game's session, kept in step with its text, and its view and debugger if it has them. */
export class OpenScene {
  readonly session: Session;
  readonly breakpoints: BreakpointKeeper;
  readonly undo: ViewUndo;
  readonly game?: OpenGame;
  view?: ViewPanel;
  debugSession?: vscode.DebugSession;
  /** Whether it has ever had a view or a debugger. */
  wasUsed = false;
  /** Another scene has taken its debugger, or the window has reloaded. The next debugger starts where the run stands. */
  interrupted = false;

  private notedAt = 0;
  private watcher?: vscode.Disposable;
  private disposed = false;

  constructor(
    public uri: vscode.Uri,
    private readonly services: Services,
    /** Called when a view or a debugger has come or gone, or the view's focus has changed. */
    private readonly changed: () => void,
  ) {
    this.session = new Session(baseName(uri), editorHost(this, services));
    if (isScript(uri)) this.game = new OpenGame(this, services);
    this.breakpoints = new BreakpointKeeper(this);
    this.undo = new ViewUndo(this.session, () => this.view?.focused === true);
    this.applySettings();
    this.watch();
    this.session.events.on(({ type }) => {
      const due = type === "shown" && performance.now() > this.notedAt + NOTE_MS;
      if (due || type === "stopped" || type === "scene") this.notePlace();
    });
  }

  get inUse(): boolean {
    return Boolean(this.view ?? this.debugSession);
  }

  get loadedDocument(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, this.uri));
  }

  /** The editor drops a document some time after its last tab closes, so this may have to load it again. */
  async document(): Promise<vscode.TextDocument> {
    const asked = this.uri;
    const document = await openSceneOrGame(asked);
    // Where letter case does not count, the editor may answer in another spelling.
    if (this.uri === asked) this.uri = document.uri;
    return document;
  }

  /** Brings the session up to the text as it stands. */
  async refresh(): Promise<void> {
    if (this.game) return this.game.refresh();
    const document = await this.document();
    await this.services.documents.ready(document);
    this.takeCompiled(document);
  }

  /** Like `refresh`, but a file that has gone leaves its last text on show. */
  async follow(): Promise<void> {
    await this.refresh().catch((error: unknown) => this.services.log.info(`Keeping the last text. ${error}`));
  }

  takeCompiled(document: vscode.TextDocument): void {
    if (this.disposed || !sameUri(document.uri, this.uri) || !isSceneDocument(document)) return;
    this.undo.history.record(document.getText(), "edit");
    this.session.loader.textCompiled(document.getText(), this.services.documents.of(document));
  }

  takeChange(event: vscode.TextDocumentChangeEvent): void {
    this.session.loader.textChanged(event.document.getText(), this.undo.note(event) === "undo");
  }

  applySettings(): void {
    this.session.loader.setHistoryBytes(Math.max(1, setting("history.megabytes")) * 2 ** 20);
  }

  setDebugSession(debugSession: vscode.DebugSession | undefined): void {
    [this.debugSession, this.wasUsed] = [debugSession, true];
    this.breakpoints.sync();
    this.changed();
  }

  /** Opens the view, or brings it forward. The focus stays where it is. */
  showView(): ViewPanel {
    if (this.view && !this.view.panel.visible) this.view.panel.reveal(undefined, true);
    return this.view ?? this.adopt(createPanel());
  }

  adopt(panel: vscode.WebviewPanel, id: string = crypto.randomUUID()): ViewPanel {
    const view = new ViewPanel(id, panel, this.session, this.services.context.extensionUri, this.changed);
    [this.view, this.wasUsed] = [view, true];
    view.load(this.uri);
    this.notePlace();
    panel.onDidDispose(() => {
      this.view = undefined;
      if (!this.disposed) this.services.views.set(id);
      this.changed();
    });
    this.changed();
    return view;
  }

  /** Shows the text without covering the view. */
  async showText({ preserveFocus }: { preserveFocus: boolean }): Promise<vscode.TextEditor> {
    const viewColumn =
      visibleEditor(this.uri)?.viewColumn ??
      columnFor(this.uri, this.view?.panel.viewColumn) ??
      vscode.ViewColumn.Beside;
    return vscode.window.showTextDocument(await this.document(), {
      viewColumn,
      preserveFocus,
      preview: false,
    });
  }

  moveTo(uri: vscode.Uri): void {
    const { session, debugSession } = this;
    if (debugSession?.name === session.fileName) debugSession.name = baseName(uri);
    [this.uri, session.document.fileName] = [uri, baseName(uri)];
    this.view?.showName();
    this.watch();
    void this.follow();
  }

  /** Ends the view and the debugger, which lets go of the scene. */
  close(): void {
    this.interrupted = false;
    if (this.debugSession) void vscode.debug.stopDebugging(this.debugSession);
    this.view?.panel.dispose();
  }

  dispose(): void {
    this.disposed = true;
    this.watcher?.dispose();
    this.game?.dispose();
    this.breakpoints.dispose();
    this.session.dispose();
  }

  /** The editor reloads a document from disk only while it holds it, and something watches its folder. */
  private watch(): void {
    this.watcher?.dispose();
    if (this.uri.scheme !== "untitled" && !this.game)
      this.watcher = watchUri(this.uri, (deleted) => {
        if (deleted) this.breakpoints.fileDeleted();
        void this.follow();
      });
  }

  private notePlace(): void {
    const { view, uri, session, services } = this;
    if (!view) return;
    const place = session.loader.place ?? services.views.get(view.id)?.place;
    services.views.set(view.id, { uri: uri.toString(), place });
    this.notedAt = performance.now();
  }
}
