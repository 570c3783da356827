import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { DebugAdapter } from "../../debug/adapter";
import { RequestError, type DebugTarget } from "../../debug/target";
import { messageOf } from "../../scene/errors";
import { sameUri } from "../documents/uris";
import type { OpenScene } from "../scenes/open-scene";
import type { OpenScenes } from "../scenes/open-scenes";
import { setting } from "../settings";
import type { FocusKeeper } from "./focus";
import { programOf, uriOf } from "./program";

/** The debug adapter, run in the extension host on the same session as the view. */
export class InlineAdapter implements vscode.DebugAdapter {
  private readonly didSend = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  readonly onDidSendMessage = this.didSend.event;

  private scene?: OpenScene;
  private readonly adapter = new DebugAdapter(
    (program) => this.open(program),
    (message) => this.send(message),
  );

  constructor(
    private readonly debugSession: vscode.DebugSession,
    private readonly scenes: OpenScenes,
    private readonly focus: FocusKeeper,
  ) {}

  handleMessage(message: vscode.DebugProtocolMessage): void {
    this.adapter.handle(message as DebugProtocol.ProtocolMessage);
  }

  dispose(): void {
    this.adapter.dispose();
    this.release();
    this.didSend.dispose();
  }

  private send(message: DebugProtocol.ProtocolMessage): void {
    const { command, success, message: reason } = message as Partial<DebugProtocol.Response>;
    // The adapter's errors ask for no dialog, and without a word F5 would seem to do nothing.
    if (command === "launch" && !success) void vscode.window.showErrorMessage(reason ?? "");
    this.didSend.fire(this.scene ? this.focus.pass(this.scene, message) : message);
  }

  private async open(program: string): Promise<DebugTarget> {
    const { debugSession } = this;
    const locate = (path: string): vscode.Uri => uriOf(path, debugSession.workspaceFolder);
    const scene = await this.scenes
      .open(locate(program), (opened) => this.take(opened))
      .catch((error: unknown) => Promise.reject(new RequestError(messageOf(error))));
    return {
      session: scene.session,
      get path(): string {
        return programOf(scene.uri);
      },
      isSameFile: (path) => sameUri(locate(path), scene.uri),
      refresh: () => scene.follow(),
      close: () => this.release(),
    };
  }

  /** A scene has one cursor, so a new debugger replaces the one that it had. */
  private async take(scene: OpenScene): Promise<OpenScene> {
    if (scene.debugSession) await vscode.debug.stopDebugging(scene.debugSession);
    this.scene = scene;
    scene.setDebugSession(this.debugSession);
    await scene.showText({ preserveFocus: scene.view?.panel.active ?? false });
    const [error] = scene.session.document.errors;
    if (error) scene.session.host.reveal?.(error);
    else if (setting("view.openOnDebug")) scene.showView();
    return scene;
  }

  private release(): void {
    if (this.scene?.debugSession === this.debugSession) this.scene.setDebugSession(undefined);
    this.scene = undefined;
  }
}
