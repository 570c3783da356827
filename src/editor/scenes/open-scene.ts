import * as vscode from "vscode";
import { Session } from "../../session/session";
import { BreakpointKeeper } from "../debugging/breakpoint-keeper";
import { columnFor, openSceneDocument, visibleEditor } from "../documents/open";
import { isSceneDocument } from "../documents/text";
import { baseName, sameUri, watchUri } from "../documents/uris";
import type { Services } from "../services";
import { setting } from "../settings";
import { createPanel, ViewPanel } from "../view/panel";
import { editorHost } from "./editor-host";

/** A scene that has a view or a debugger: its session, kept in step with its text. */
export class OpenScene {
  readonly session: Session;
  readonly breakpoints: BreakpointKeeper;
  view?: ViewPanel;
  debugSession?: vscode.DebugSession;

  private watcher?: vscode.Disposable;
  private disposed = false;

  constructor(
    public uri: vscode.Uri,
    private readonly services: Services,
    /** Called when a view or a debugger has come or gone, or the view's focus has changed. */
    private readonly changed: () => void,
  ) {
    this.session = new Session(baseName(uri), editorHost(this, services));
    this.breakpoints = new BreakpointKeeper(this);
    this.applySettings();
    this.watch();
  }

  get inUse(): boolean {
    return Boolean(this.view ?? this.debugSession);
  }

  get loadedDocument(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, this.uri));
  }

  /** The editor drops a document some time after its last tab closes, so this may have to load it again. */
  document(): Promise<vscode.TextDocument> {
    return openSceneDocument(this.uri);
  }

  /** Brings the session up to the text as it stands. */
  async refresh(): Promise<void> {
    const document = await this.document();
    await this.services.readings.ready(document);
    this.takeReading(document);
  }

  /** Like `refresh`, but a file that has gone leaves its last text on show. */
  async follow(): Promise<void> {
    await this.refresh().catch((error: unknown) => this.services.log.info(`Keeping the last text. ${error}`));
  }

  takeReading(document: vscode.TextDocument): void {
    if (this.disposed || !sameUri(document.uri, this.uri) || !isSceneDocument(document)) return;
    this.session.document.setReading(document.getText(), this.services.readings.of(document));
  }

  applySettings(): void {
    this.session.document.setHistoryBytes(Math.max(1, setting("history.megabytes")) * 2 ** 20);
  }

  setDebugSession(debugSession: vscode.DebugSession | undefined): void {
    this.debugSession = debugSession;
    this.breakpoints.sync();
    this.changed();
  }

  /** Opens the view, or brings it forward. The focus stays where it is. */
  showView(): ViewPanel {
    if (this.view && !this.view.panel.visible) this.view.panel.reveal(undefined, true);
    return this.view ?? this.adopt(createPanel());
  }

  adopt(panel: vscode.WebviewPanel): ViewPanel {
    const view = new ViewPanel(panel, this.session, this.services.context.extensionUri, this.changed);
    this.view = view;
    view.load(this.uri);
    panel.onDidDispose(() => {
      this.view = undefined;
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
    this.uri = uri;
    this.session.fileName = baseName(uri);
    this.view?.load(uri);
    this.watch();
    void this.follow();
  }

  /** Ends the view and the debugger, which lets go of the scene. */
  close(): void {
    if (this.debugSession) void vscode.debug.stopDebugging(this.debugSession);
    this.view?.panel.dispose();
  }

  dispose(): void {
    this.disposed = true;
    this.watcher?.dispose();
    this.breakpoints.dispose();
    this.session.dispose();
  }

  /** The editor reloads a document from disk only while it holds it, and something watches its folder. */
  private watch(): void {
    this.watcher?.dispose();
    if (this.uri.scheme !== "untitled") this.watcher = watchUri(this.uri, () => void this.follow());
  }
}
