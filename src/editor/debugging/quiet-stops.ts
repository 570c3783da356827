import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { delay } from "../../session/pump";
import { visibleEditor } from "../documents/open";
import type { OpenScene } from "../scenes/open-scene";
import { uriOf } from "./program";

type Message = DebugProtocol.ProtocolMessage;
type Stopped = DebugProtocol.StoppedEvent;

/** Beyond the ids of the adapter's own frames. */
const FIRST_SCENE_FRAME = 2 ** 30;
const RETRY_MS = 20;
/** A busy window can take seconds to ask for the stack. */
const MOST_TRIES = 1500;

/**
 * Tells VS Code of a stop without moving the text cursor, the focus or the layout.
 *
 * VS Code redraws the yellow line and Call Stack at any stop, but fills Variables only for a chosen frame, and
 * choosing a frame opens its source. So every stack ends in a frame that stands for the scene and has no source.
 * A quiet stop asks for no frame to be chosen, and then that one is.
 */
export class QuietStops {
  private last?: Stopped;
  private textAtLast?: string;
  /** Counts stops and resumptions, so that the work for one ends when the next comes. */
  private turn = 0;
  /** VS Code's own requests for the stack that have not been answered, by their numbers. */
  private readonly asked = new Set<number>();
  /** Set at a quiet stop. */
  private quiet?: { readonly scrolls: boolean };
  private sceneFrameId = FIRST_SCENE_FRAME;
  private hidesSources = false;

  constructor(
    private readonly scene: OpenScene,
    private readonly post: (message: Message) => void,
  ) {}

  /** Takes each message from VS Code. Its own requests for the stack say how many levels they want. */
  hear(message: Message): void {
    const { command, arguments: args } = message as Partial<DebugProtocol.StackTraceRequest>;
    if (command === "stackTrace" && args?.levels) this.asked.add(message.seq);
  }

  /** Takes each message on its way to VS Code. */
  pass(message: Message): void {
    const { event, command, success } = message as Partial<DebugProtocol.Event & DebugProtocol.Response>;
    if (event === "stopped") return this.stopped(message as Stopped);
    // VS Code answers this by repeating the last stop, aloud if it was so before.
    if (event === "invalidated" && this.last) return this.stopped(this.last, true);
    if (event === "continued") this.dispose();
    const isStack = command === "stackTrace" && success;
    this.post(isStack ? this.withSceneFrame(message as DebugProtocol.StackTraceResponse) : message);
  }

  /** Ends the work for the last stop. */
  dispose(): void {
    this.turn++;
    this.quiet = undefined;
  }

  private stopped(stop: Stopped, edited = stop.body.preserveFocusHint): void {
    const { view, session } = this.scene;
    const { text } = session.document;
    const typing = edited || (text !== (this.textAtLast ?? text) && stop.body.reason !== "pause");
    [this.last, this.textAtLast, this.hidesSources] = [stop, text, false];
    this.dispose();
    if (typing || view?.focused || view?.panel.active) void this.stopQuietly(stop, !typing);
    else this.post(stop);
  }

  private async stopQuietly(stop: Stopped, scrolls: boolean): Promise<void> {
    // Choosing a frame needs a chosen thread, and only a plain stop chooses one.
    if (!vscode.debug.activeStackItem) {
      this.hidesSources = true;
      this.post({ ...stop, body: { ...stop.body, preserveFocusHint: false } } as Stopped);
      if (!(await this.retry(() => vscode.debug.activeStackItem))) return;
      this.hidesSources = false;
    }
    this.quiet = { scrolls };
    this.post({ ...stop, body: { ...stop.body, preserveFocusHint: true } } as Stopped);
  }

  /** For each stack that VS Code is given: the next one replaces it, and is not drawn until a frame is chosen. */
  private async chooseSceneFrame([top]: readonly DebugProtocol.StackFrame[], id: number): Promise<void> {
    const { debug, commands } = vscode;
    const { scene, quiet } = this;
    const chosen = await this.retry(async () => {
      const active = debug.activeStackItem?.session.id;
      if (id !== this.sceneFrameId || (active && active !== scene.debugSession?.id)) return true;
      await commands.executeCommand("workbench.action.debug.callStackBottom");
      return (debug.activeStackItem as vscode.DebugStackFrame | undefined)?.frameId === id;
    });
    if (!chosen || !quiet?.scrolls || top.line < 1) return;
    const line = new vscode.Range(top.line - 1, 0, top.line - 1, 0);
    visibleEditor(top.source?.path ? uriOf(top.source.path) : scene.uri)?.revealRange(
      line,
      vscode.TextEditorRevealType.InCenterIfOutsideViewport,
    );
  }

  /** Resolves to false if the stop has ended meanwhile. */
  private async retry(done: () => unknown): Promise<boolean> {
    const { turn } = this;
    for (let tries = 0; tries < MOST_TRIES && turn === this.turn && !(await done()); tries++)
      await delay(RETRY_MS);
    return turn === this.turn;
  }

  private withSceneFrame(response: DebugProtocol.StackTraceResponse): DebugProtocol.StackTraceResponse {
    if (!this.asked.delete(response.request_seq)) return response;
    const sceneFrame: DebugProtocol.StackFrame = {
      id: ++this.sceneFrameId,
      name: this.scene.session.fileName,
      line: 0,
      column: 0,
      presentationHint: "label",
      canRestart: false,
    };
    const stack = [...(this.hidesSources ? [] : response.body.stackFrames), sceneFrame];
    if (this.quiet) void delay(0).then(() => this.chooseSceneFrame(stack, sceneFrame.id));
    return { ...response, body: { stackFrames: stack, totalFrames: stack.length } };
  }
}
