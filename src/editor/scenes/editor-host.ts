import * as vscode from "vscode";
import type { Span, Splice } from "../../base/splices";
import type { SessionHost } from "../../session/host";
import { toggleLineBreakpoint, toggleNamedBreakpoint } from "../debugging/breakpoints";
import { visibleEditor } from "../documents/open";
import { rangeOf, workspaceEdit } from "../documents/text";
import { isScript } from "../games/game-document";
import type { OpenGame } from "../games/open-game";
import type { Services } from "../services";
import { savingHost, type SavedScene } from "./save";

interface HostedScene extends SavedScene {
  readonly game?: OpenGame;
  document(): Promise<vscode.TextDocument>;
  refresh(): Promise<void>;
  showText(options: { preserveFocus: boolean }): Promise<vscode.TextEditor>;
}

async function applyEdit(scene: HostedScene, base: string, splices: readonly Splice[]): Promise<boolean> {
  const document = await scene.document();
  // The edit is stamped with the version that was compared here, so a keystroke still on its way refuses it.
  if (document.getText() !== base || !(await vscode.workspace.applyEdit(workspaceEdit(document, splices))))
    return false;
  await scene.refresh();
  return true;
}

async function reveal(scene: HostedScene, span: Span): Promise<void> {
  // Showing a text would restore a maximised view, so a click does that only to mend it.
  const { stale } = scene.session.document;
  const editor = stale ? await scene.showText({ preserveFocus: true }) : visibleEditor(scene.uri);
  if (!editor) return;
  const range = rangeOf(editor.document, span);
  editor.selection = new vscode.Selection(range.start, range.start);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** What a session can ask of VS Code. */
export function editorHost(scene: HostedScene, services: Services): SessionHost {
  const { log, platform } = services;
  const report = (work: Promise<void>): void =>
    void work.catch((error) => scene.session.reportFailure(error));
  return {
    yieldToHost: platform.yieldToHost,
    runJob: platform.runJob,
    startGame: platform.startGame,
    applyEdit: isScript(scene.uri) ? undefined : (base, splices) => applyEdit(scene, base, splices),
    confirm: async (question, action) =>
      (await vscode.window.showInformationMessage(question, { modal: true }, action)) === action,
    reveal: (span) => report(reveal(scene, span)),
    revealSite: (site, opens) => scene.game && report(scene.game.reveal(site, opens)),
    toggleBreakpoint: (target) =>
      "id" in target
        ? toggleNamedBreakpoint(target.id)
        : report(scene.document().then((document) => toggleLineBreakpoint(document, target.span))),
    ...savingHost(scene, services),
    logError: (error) => log.error(scene.session.fileName, error),
  };
}
