import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { visibleEditor } from "../documents/open";
import type { OpenScene } from "../scenes/open-scene";

const TRIES = 20;
const RETRY_MS = 25;
/** How long after a stop VS Code may still be opening the text. */
const GIVE_BACK_MS = 2000;

/**
 * VS Code answers every stop by focusing the text. Taking the focus back is not enough: a second press of
 * Space, meant for the view's button, would be typed into the scene. So the stop asks for the focus to be
 * left alone, which also leaves no frame chosen and Variables empty, and then the frame is chosen quietly.
 * That can be done only for the oldest debug session; a later one has to take the focus back.
 */
export class FocusKeeper {
  private stops = 0;
  private frameOwed = false;

  constructor(private readonly isOldestSession: () => boolean) {}

  /** Sees each message on its way to VS Code, and may change it. */
  pass(scene: OpenScene, message: DebugProtocol.ProtocolMessage): DebugProtocol.ProtocolMessage {
    const { event, command } = message as Partial<DebugProtocol.Event & DebugProtocol.Response>;
    if (command === "stackTrace" && this.frameOwed) void this.chooseFrame(scene);
    if (event !== "stopped" || !this.keepsQuiet(scene)) return message;
    const { body } = message as DebugProtocol.StoppedEvent;
    return { ...message, body: { ...body, preserveFocusHint: true } } as DebugProtocol.Event;
  }

  private keepsQuiet({ view, uri }: OpenScene): boolean {
    this.stops++;
    this.frameOwed = false;
    if (!view?.focused && !view?.panel.active) return false;
    // With no text on show there is no line to highlight, and opening it would cover the view.
    if (!visibleEditor(uri)) return true;
    this.frameOwed = this.isOldestSession();
    if (!this.frameOwed) giveFocusBack(view.panel);
    return this.frameOwed;
  }

  /** Given no session, this command takes the first that is stopped, and shows its frame without the focus. */
  private async chooseFrame(scene: OpenScene): Promise<void> {
    const stop = this.stops;
    this.frameOwed = false;
    for (let tries = 0; tries < TRIES && stop === this.stops && scene.debugSession; tries++) {
      // VS Code has not always taken in the stack yet.
      await new Promise((resolve) => setTimeout(resolve, tries && RETRY_MS));
      await vscode.commands.executeCommand("workbench.action.debug.focusProcess", null);
      if (vscode.debug.activeStackItem instanceof vscode.DebugStackFrame) return;
    }
  }
}

function giveFocusBack(panel: vscode.WebviewPanel): void {
  const listeners = vscode.Disposable.from(
    vscode.debug.onDidChangeActiveStackItem((item) => {
      if (!(item instanceof vscode.DebugStackFrame)) return;
      listeners.dispose();
      panel.reveal();
    }),
    panel.onDidDispose(() => listeners.dispose()),
  );
  setTimeout(() => listeners.dispose(), GIVE_BACK_MS);
}
