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
 */
export class FocusKeeper {
  private stops = 0;
  private frameOwed = false;

  constructor(private readonly isOnlyDebugger: () => boolean) {}

  /** Sees each message on its way to VS Code, and may change it. */
  pass(scene: OpenScene, message: DebugProtocol.ProtocolMessage): DebugProtocol.ProtocolMessage {
    const { event, command, body } = message as Partial<DebugProtocol.Event & DebugProtocol.Response>;
    if (command === "stackTrace" && this.frameOwed) {
      this.frameOwed = false;
      void this.chooseFrame(scene, this.stops);
    }
    if (event !== "stopped") return message;

    this.stops++;
    const panel = scene.view?.panel;
    // With no text on show there is no line to highlight, and opening it would cover the view.
    const quiet = Boolean(panel?.active) && (this.isOnlyDebugger() || !visibleEditor(scene.uri));
    this.frameOwed = quiet && visibleEditor(scene.uri) !== undefined;
    if (panel?.active && !quiet) giveFocusBack(panel);
    return quiet
      ? ({ ...message, body: { ...body, preserveFocusHint: true } } as DebugProtocol.Event)
      : message;
  }

  /** Given no session, this command takes the first that is stopped, and shows its frame without the focus. */
  private async chooseFrame(scene: OpenScene, stop: number): Promise<void> {
    for (let tries = 0; tries < TRIES && stop === this.stops && scene.debugSession; tries++) {
      // VS Code has not always taken in the stack yet.
      await new Promise((resolve) => setTimeout(resolve, tries && RETRY_MS));
      await vscode.commands.executeCommand("workbench.action.debug.focusProcess", null);
      if (vscode.debug.activeStackItem instanceof vscode.DebugStackFrame) return;
    }
  }
}

function giveFocusBack(panel: vscode.WebviewPanel): void {
  const listener = panel.onDidChangeViewState(() => {
    if (panel.active) return;
    listener.dispose();
    panel.reveal();
  });
  setTimeout(() => listener.dispose(), GIVE_BACK_MS);
}
