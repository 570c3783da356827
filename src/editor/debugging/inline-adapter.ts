import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import { DebugAdapter } from "../../debug/adapter";
import { RequestError, type DebugTarget } from "../../debug/target";
import type { Platform } from "../../platform/platform";
import { visibleEditor } from "../documents/open";
import { findPath, homeOf, sameUri } from "../documents/uris";
import type { OpenScene } from "../scenes/open-scene";
import type { OpenScenes } from "../scenes/open-scenes";
import { setting } from "../settings";
import { requireText } from "../teaching/files";
import { showInlineValues } from "./inline-values";
import { findProgram, programOf, uriOf } from "./program";
import { QuietStops } from "./quiet-stops";

/** The debug adapter, run in the extension host on the same session as the view. */
export class InlineAdapter implements vscode.DebugAdapter {
  private readonly didSend = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  readonly onDidSendMessage = this.didSend.event;

  private held?: { scene: OpenScene; stops: QuietStops; inlineValues: vscode.Disposable };
  private readonly adapter = new DebugAdapter(
    (program) => this.open(program),
    (message) => this.send(message),
  );

  constructor(
    private readonly debugSession: vscode.DebugSession,
    private readonly scenes: OpenScenes,
    private readonly platform: Platform,
  ) {}

  handleMessage(message: vscode.DebugProtocolMessage): void {
    this.held?.stops.hear(message as DebugProtocol.ProtocolMessage);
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
    if (this.held) this.held.stops.pass(message);
    else this.didSend.fire(message);
  }

  private async open(program: string): Promise<DebugTarget> {
    const { workspaceFolder } = this.debugSession;
    const scene = await this.scenes
      .open(await findProgram(program, workspaceFolder), (opened) => this.take(opened))
      .catch((error: unknown) => Promise.reject(new RequestError(messageOf(error))));
    const resumes = scene.interrupted;
    scene.interrupted = false;
    return {
      session: scene.session,
      resumes,
      get path(): string {
        return programOf(scene.uri);
      },
      isSameFile: (path) => path === programOf(scene.uri) || sameUri(uriOf(path, workspaceFolder), scene.uri),
      refresh: () => scene.follow(),
      loadTrace: async (path, source) => {
        const trace = await requireText(await findPath(homeOf(scene.uri) ?? vscode.Uri.file("/"), path));
        return this.platform.runJob("loadTrace", { scene: source, trace });
      },
      close: () => this.release(),
    };
  }

  /** A scene has one cursor, so a new debugger replaces the one that it had. */
  private async take(scene: OpenScene): Promise<OpenScene> {
    if (scene.debugSession) await vscode.debug.stopDebugging(scene.debugSession);
    const stops = new QuietStops(scene, (message) => this.didSend.fire(message));
    this.held = { scene, stops, inlineValues: showInlineValues(scene) };
    scene.setDebugSession(this.debugSession);
    const fromView = scene.view?.panel.active ?? false;
    // Showing a text that is already on show would restore a maximised view.
    if (!fromView || !visibleEditor(scene.uri)) await scene.showText({ preserveFocus: fromView });
    const hasErrors = scene.session.document.errors.length > 0;
    // A game's fault is known only while something keeps the game open.
    if (setting("view.openOnDebug") && (scene.game || !hasErrors)) scene.showView();
    if (hasErrors) scene.session.revealError();
    return scene;
  }

  private release(): void {
    const { held } = this;
    this.held = undefined;
    held?.stops.dispose();
    held?.inlineValues.dispose();
    if (held?.scene.debugSession === this.debugSession) held.scene.setDebugSession(undefined);
  }
}
