import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { delay } from "../../session/pump";
import { visibleEditor } from "../documents/open";
import type { OpenScene } from "../scenes/open-scene";

type Message = DebugProtocol.ProtocolMessage;
type Stopped = DebugProtocol.StoppedEvent;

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
  /** The latest stack that VS Code has been given for this stop. */
  private stack?: readonly DebugProtocol.StackFrame[];
  private hidesSources = false;

  constructor(
    private readonly scene: OpenScene,
    private readonly post: (message: Message) => void,
  ) {}

  /** Takes each message on its way to VS Code. */
  pass(message: Message): void {
    const { event, command, success } = message as Partial<DebugProtocol.Event & DebugProtocol.Response>;
    if (event === "stopped") return this.stopped(message as Stopped);
    // VS Code answers this by repeating the last stop, aloud if it was so before.
    if (event === "invalidated" && this.last) return this.stopped(this.last, true);
    if (event === "continued") this.turn++;
    const isStack = command === "stackTrace" && success;
    this.post(isStack ? this.withSceneFrame(message as DebugProtocol.StackTraceResponse) : message);
  }

  dispose(): void {
    this.turn++;
  }

  private stopped(stop: Stopped, edited = stop.body.preserveFocusHint): void {
    const { view, session } = this.scene;
    const { text } = session.document;
    const typing = edited || (text !== (this.textAtLast ?? text) && stop.body.reason !== "pause");
    [this.last, this.textAtLast, this.hidesSources] = [stop, text, false];
    this.turn++;
    if (typing || view?.focused || view?.panel.active) void this.stopQuietly(stop, !typing);
    else this.post(stop);
  }

  private async stopQuietly(stop: Stopped, scrolls: boolean): Promise<void> {
    const { turn, scene } = this;
    const { debug, commands } = vscode;
    const retry = async (done: () => Promise<unknown> | unknown): Promise<boolean> => {
      for (let tries = 0; tries < MOST_TRIES && turn === this.turn && !(await done()); tries++)
        await delay(RETRY_MS);
      return turn === this.turn;
    };

    // The command below needs a chosen thread, and only a plain stop chooses one.
    if (!debug.activeStackItem) {
      this.hidesSources = true;
      this.post({ ...stop, body: { ...stop.body, preserveFocusHint: false } } as Stopped);
      if (!(await retry(() => debug.activeStackItem))) return;
      this.hidesSources = false;
    }
    this.stack = undefined;
    this.post({ ...stop, body: { ...stop.body, preserveFocusHint: true } } as Stopped);
    await retry(async () => {
      if (!this.stack) return false;
      if (debug.activeStackItem?.session.id !== scene.debugSession?.id) return true;
      await commands.executeCommand("workbench.action.debug.callStackBottom");
      return (
        (debug.activeStackItem as vscode.DebugStackFrame | undefined)?.frameId === this.stack?.at(-1)?.id
      );
    });
    if (scrolls && turn === this.turn) this.scrollToTopFrame();
  }

  private scrollToTopFrame(): void {
    const line = (this.stack?.[0].line ?? 0) - 1;
    if (line < 0) return;
    const { InCenterIfOutsideViewport } = vscode.TextEditorRevealType;
    visibleEditor(this.scene.uri)?.revealRange(new vscode.Range(line, 0, line, 0), InCenterIfOutsideViewport);
  }

  private withSceneFrame(response: DebugProtocol.StackTraceResponse): DebugProtocol.StackTraceResponse {
    const { stackFrames, totalFrames } = response.body;
    if (stackFrames.length !== totalFrames) return response;
    const sceneFrame: DebugProtocol.StackFrame = {
      id: stackFrames[totalFrames - 1].id + 1,
      name: this.scene.session.fileName,
      line: 0,
      column: 0,
      presentationHint: "label",
      canRestart: false,
    };
    const stack = [...(this.hidesSources ? [] : stackFrames), sceneFrame];
    this.stack = stack;
    return { ...response, body: { stackFrames: stack, totalFrames: stack.length } };
  }
}
