import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import { placeOf } from "../../session/place";
import { ORIGIN } from "../../solver/cursor";
import { lineBreakpoints } from "../debugging/breakpoints";
import { openSceneOrGame } from "../documents/open";
import { isSceneDocument } from "../documents/text";
import { sameUri } from "../documents/uris";
import { createWorldIn, isScript } from "../games/game-document";
import { checkMayRun } from "../games/open-game";
import type { Services } from "../services";
import { onSettingChange } from "../settings";
import { VIEW_TYPE, type PageState } from "../view/panel";
import { OpenScene } from "./open-scene";

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/** One session for each scene that has a view or a debugger, or breakpoints, drags or a place to look after. */
export class OpenScenes {
  private readonly scenes = new Set<OpenScene>();
  /** How many callers are between asking for a scene and giving it a view or a debugger. */
  private opening = 0;
  private readonly didChange = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;

  /** Fires when a view or a debugger has come, gone or moved, or the focus has. */
  readonly onDidChange = this.didChange.event;

  constructor(private readonly services: Services) {
    const { workspace, window } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.didChange,
      services.documents.onDidRead((document) => {
        this.find(document.uri)?.takeCompiled(document);
        this.guardBreakpoints(document);
      }),
      vscode.debug.onDidChangeBreakpoints(() =>
        workspace.textDocuments.forEach((document) => this.guardBreakpoints(document)),
      ),
      workspace.onDidChangeTextDocument((event) => {
        if (isSceneDocument(event.document)) this.find(event.document.uri)?.takeChange(event);
      }),
      workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
        if (isUntitled && isClosed) this.find(uri)?.close();
        this.changed();
      }),
      window.onDidChangeTextEditorSelection((event) => this.followCursor(event)),
      window.onDidChangeActiveTextEditor(() => this.changed()),
      workspace.onDidOpenTextDocument(() => this.changed()),
      onSettingChange("history.megabytes", () => this.scenes.forEach((scene) => scene.applySettings())),
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: PageState) => this.restore(panel, state),
      }),
    );
  }

  get all(): OpenScene[] {
    return [...this.scenes];
  }

  find(uri: vscode.Uri): OpenScene | undefined {
    return this.all.find((scene) => sameUri(scene.uri, uri));
  }

  /** The scene that the debugger's controls act on. */
  get debugged(): OpenScene | undefined {
    const id = vscode.debug.activeDebugSession?.id;
    return this.all.find(({ debugSession }) => debugSession && debugSession.id === id);
  }

  /** The scene that a command is about: that of the active view or text, else the one being debugged. */
  get current(): vscode.Uri | undefined {
    const { all } = this;
    const document = vscode.window.activeTextEditor?.document;
    return (
      all.find(({ view }) => view?.focused) ??
      all.find(({ view }) => view?.panel.active) ??
      (document && (isSceneDocument(document) || createWorldIn(document)) ? document : undefined) ??
      this.debugged ??
      all.find(({ view }) => view?.panel.visible)
    )?.uri;
  }

  /** The same, for what cannot take a game. */
  get currentScene(): vscode.Uri | undefined {
    const { current } = this;
    return current && isScript(current) ? undefined : current;
  }

  /** Reads a scene and hands it to `use`. It stays open if that gives it a view or a debugger. */
  async open<Result>(uri: vscode.Uri, use: (scene: OpenScene) => Result | Promise<Result>): Promise<Result> {
    this.opening++;
    try {
      if (isScript(uri)) checkMayRun(this.services, uri);
      // Where letter case does not count, the document says which spelling the editor goes by.
      const spelt = this.find(uri)?.inUse ? uri : (await openSceneOrGame(uri)).uri;
      const scene = this.find(spelt) ?? this.add(spelt);
      scene.game?.allowRetry();
      await (scene.inUse ? scene.follow() : scene.refresh());
      return await use(scene);
    } finally {
      this.opening--;
      this.changed();
    }
  }

  /** Opens a scene with its view, and resolves once that has loaded and the session is at rest. */
  async show(uri: vscode.Uri): Promise<OpenScene> {
    const [scene, view] = await this.open(uri, (scene) => [scene, scene.showView()] as const);
    await view.ready();
    await scene.session.settled();
    return scene;
  }

  /** `moved` says where a file has gone, if it has. A scene whose file was written over ends. */
  move(moved: (uri: vscode.Uri) => vscode.Uri | undefined): void {
    this.services.views.move(moved);
    for (const scene of this.all) {
      const uri = moved(scene.uri);
      if (!uri) continue;
      const replaced = this.find(uri);
      if (replaced && replaced !== scene) this.remove(replaced).close();
      scene.moveTo(uri);
    }
    this.changed();
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const scene of this.all) this.remove(scene);
  }

  private add(uri: vscode.Uri): OpenScene {
    const scene = new OpenScene(uri, this.services, () => this.changed());
    this.scenes.add(scene);
    this.services.log.info(`Opened ${uri}`);
    return scene;
  }

  private remove(scene: OpenScene): OpenScene {
    this.scenes.delete(scene);
    scene.dispose();
    return scene;
  }

  private guardBreakpoints(document: vscode.TextDocument): void {
    const { uri } = document;
    if (isSceneDocument(document) && !this.find(uri) && lineBreakpoints(uri).length > 0)
      void this.add(uri).follow();
  }

  private changed(): void {
    for (const scene of this.opening > 0 ? [] : this.all.filter(({ inUse }) => !inUse)) {
      const { uri, loadedDocument, interrupted, wasUsed, breakpoints, session } = scene;
      const place = session.loader.place ?? (session.revision && placeOf(session.revision.runs.main));
      // A game runs only while it is looked at.
      const needed =
        !scene.game && loadedDocument && (interrupted || breakpoints.holdsAny || place?.drags.length);
      if (needed && (interrupted || !wasUsed)) continue;
      this.remove(scene);
      if (!needed) continue;
      // A run that nobody sees is not worth its memory, or a replay at each keystroke.
      const fresh = this.add(uri);
      fresh.session.loader.returnTo({ ...place, cursor: ORIGIN });
      void fresh.follow();
    }
    this.didChange.fire();
  }

  private async restore(panel: vscode.WebviewPanel, state?: PageState): Promise<void> {
    const { views } = this.services;
    const id = state?.id ?? views.idByTitle(panel.title);
    const { uri = state?.uri, place } = views.get(id ?? "") ?? {};
    try {
      await this.open(vscode.Uri.parse(uri ?? "", true), (scene) => {
        if (scene.view) return panel.dispose();
        if (!scene.wasUsed) scene.session.loader.returnTo(place);
        scene.interrupted ||= !scene.wasUsed && place !== undefined;
        scene.adopt(panel, id);
      });
    } catch (error) {
      void vscode.window.showWarningMessage(`"${panel.title}" was closed. ${messageOf(error)}`);
      panel.dispose();
    }
  }

  /** The debugger moves the text cursor at every stop, and that is no choice of the user's. */
  private followCursor({
    textEditor: { document },
    selections,
    kind,
  }: vscode.TextEditorSelectionChangeEvent): void {
    const scene = this.find(document.uri);
    const chosen = kind === Keyboard || kind === Mouse || (kind !== undefined && !scene?.debugSession);
    if (chosen && !(scene?.game && document.isDirty))
      scene?.session.selector.selectAt(document.offsetAt(selections[0].start));
  }
}
