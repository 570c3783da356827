import * as vscode from "vscode";
import { isSceneDocument } from "../documents/text";
import { movedUri, sameUri } from "../documents/uris";
import type { Services } from "../services";
import { onSettingChange } from "../settings";
import { VIEW_TYPE } from "../view/panel";
import { OpenScene } from "./open-scene";

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/** One session for each scene that has a view or a debugger. A scene that is only being edited has none. */
export class OpenScenes {
  private readonly scenes = new Set<OpenScene>();
  /** How many callers are between asking for a scene and giving it a view or a debugger. */
  private opening = 0;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly services: Services) {
    const { workspace, window } = vscode;
    this.subscriptions = vscode.Disposable.from(
      services.readings.onDidRead((document) => this.find(document.uri)?.takeReading(document)),
      workspace.onDidChangeTextDocument(({ document, reason }) => {
        if (isSceneDocument(document))
          this.find(document.uri)?.session.document.textChanged(
            document.getText(),
            reason === vscode.TextDocumentChangeReason.Undo,
          );
      }),
      workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
        if (isUntitled && isClosed) this.find(uri)?.close();
      }),
      workspace.onDidRenameFiles((event) => this.followRenames(event)),
      window.onDidChangeTextEditorSelection((event) => this.followCursor(event)),
      window.onDidChangeActiveTextEditor(() => this.changed()),
      workspace.onDidOpenTextDocument(() => this.changed()),
      onSettingChange("history.megabytes", () => this.scenes.forEach((scene) => scene.applySettings())),
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: { uri?: string }) => this.restore(panel, state?.uri),
      }),
    );
    this.changed();
  }

  find(uri: vscode.Uri): OpenScene | undefined {
    return [...this.scenes].find((scene) => sameUri(scene.uri, uri));
  }

  /** The scene that a command is about: that of the active view or text, else the one being debugged. */
  get current(): vscode.Uri | undefined {
    const scenes = [...this.scenes];
    const document = vscode.window.activeTextEditor?.document;
    const debugged = vscode.debug.activeDebugSession?.id;
    return (
      scenes.find(({ view }) => view?.focused) ??
      scenes.find(({ view }) => view?.panel.active) ??
      (document && isSceneDocument(document) ? document : undefined) ??
      scenes.find(({ debugSession }) => debugSession && debugSession.id === debugged) ??
      scenes.find(({ view }) => view?.panel.visible)
    )?.uri;
  }

  /** Reads a scene and hands it to `use`. It stays open if that gives it a view or a debugger. */
  async open<Result>(uri: vscode.Uri, use: (scene: OpenScene) => Result | Promise<Result>): Promise<Result> {
    const known = this.find(uri);
    const scene = known ?? new OpenScene(uri, this.services, () => this.changed());
    this.scenes.add(scene);
    this.opening++;
    try {
      if (known?.inUse) {
        await scene.follow();
      } else {
        await scene.refresh();
        this.services.log.info(`Opened ${uri}`);
      }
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

  dispose(): void {
    this.subscriptions.dispose();
    for (const scene of this.scenes) scene.dispose();
  }

  private changed(): void {
    for (const scene of this.scenes) {
      if (scene.inUse || this.opening > 0) continue;
      this.scenes.delete(scene);
      scene.dispose();
    }
    const keys = {
      hasScene: this.current !== undefined,
      viewFocused: [...this.scenes].some(({ view }) => view?.focused),
    };
    for (const [key, value] of Object.entries(keys)) {
      void vscode.commands.executeCommand("setContext", `tautline.${key}`, value);
    }
  }

  private async restore(panel: vscode.WebviewPanel, uri = ""): Promise<void> {
    try {
      await this.open(vscode.Uri.parse(uri, true), (scene) =>
        scene.view ? panel.dispose() : scene.adopt(panel),
      );
    } catch (error) {
      this.services.log.info(`Closing a view whose scene has gone. ${error}`);
      panel.dispose();
    }
  }

  private followRenames({ files }: vscode.FileRenameEvent): void {
    for (const scene of this.scenes) {
      const uri = files.map(({ oldUri, newUri }) => movedUri(scene.uri, oldUri, newUri)).find(Boolean);
      if (uri) scene.moveTo(uri);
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
    if (chosen) scene?.session.selector.selectAt(document.offsetAt(selections[0].start));
  }
}
