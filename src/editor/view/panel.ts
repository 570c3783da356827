import * as vscode from "vscode";
import type { ViewMessage } from "../../protocol";
import type { AttachedView, Session } from "../../session/session";
import { onSettingChange, setting } from "../settings";
import { Outbox } from "./outbox";
import { takeWholeWindow } from "./whole-window";

function freshNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** The view's page: empty but for our own script and styles, which are all that its policy lets in. */
export function viewPage(webview: vscode.Webview, dist: vscode.Uri, scene: vscode.Uri, id: string): string {
  const nonce = freshNonce();
  // A URI's string form escapes quotes and angle brackets, so it is safe in an attribute.
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    // The view draws its own SVG into a canvas to make a PNG.
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Tautline</title>
    <link rel="stylesheet" href="${asset("webview.css")}">
  </head>
  <body data-scene-uri="${scene.toString()}" data-view-id="${encodeURIComponent(id)}">
    <script nonce="${nonce}" src="${asset("webview.js")}"></script>
  </body>
</html>`;
}

export const VIEW_TYPE = "tautline.view";

export function titleFor(fileName: string): string {
  return `View ${fileName}`;
}

/** Beside the text, and in the column of another scene's view if there is one. */
function viewColumn(): vscode.ViewColumn {
  const isView = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW_TYPE);
  return (
    vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(isView))?.viewColumn ?? vscode.ViewColumn.Beside
  );
}

export function createPanel(): vscode.WebviewPanel {
  return vscode.window.createWebviewPanel(VIEW_TYPE, "Tautline", {
    viewColumn: viewColumn(),
    preserveFocus: true,
  });
}

type PageMessage =
  ViewMessage | { readonly type: "focus"; readonly focused: boolean; readonly typing: boolean };

/** What a page keeps for after a window reload: its view's id, and its scene when it was last on show. */
export interface PageState {
  readonly id?: string;
  readonly uri?: string;
}

/** A webview panel, tied to a session. */
export class ViewPanel {
  /** As the page tells it. The panel's `active` comes late, and ends when a stop shows a line of the text. */
  focused = false;
  /** Whether a field of the page holds typing that has not been entered. */
  typing = false;

  private readonly link: AttachedView;
  private readonly dist: vscode.Uri;
  /** A hidden webview is thrown away, and loads again when it is shown. */
  private loaded = false;
  private waiting: (() => void)[] = [];
  /** While the page presents, what gives the window back. */
  private giveBack: Promise<(() => Promise<void>) | null> = Promise.resolve(null);

  constructor(
    readonly id: string,
    readonly panel: vscode.WebviewPanel,
    private readonly session: Session,
    extension: vscode.Uri,
    stateChanged: () => void,
  ) {
    this.dist = vscode.Uri.joinPath(extension, "dist");
    panel.iconPath = vscode.Uri.joinPath(extension, "media", "icon.png");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.dist] };
    const { webview } = panel;
    const outbox = new Outbox((packet) => webview.postMessage(packet));
    this.link = session.attachView((message) => outbox.send(message).catch(session.host.logError));
    panel.webview.onDidReceiveMessage((message: PageMessage) => {
      if (message.type === "present") return this.makeRoom(message.on);
      if (message.type !== "focus") return this.receive(message);
      [this.focused, this.typing] = [message.focused, message.typing];
      stateChanged();
    });
    panel.onDidChangeViewState(() => {
      this.loaded &&= panel.visible;
      this.focused &&= panel.visible;
      this.typing &&= panel.visible;
      if (!panel.visible) this.makeRoom(false);
      stateChanged();
    });
    const watcher = onSettingChange("view.textSize", () => this.tellTextSize());
    panel.onDidDispose(() => {
      watcher.dispose();
      this.link.detach();
      this.makeRoom(false);
    });
  }

  load(scene: vscode.Uri): void {
    this.showName();
    this.panel.webview.html = viewPage(this.panel.webview, this.dist, scene, this.id);
  }

  showName(): void {
    this.panel.title = titleFor(this.session.fileName);
  }

  /** Resolves once the page can take messages; never, if it is closed first. */
  ready(): Promise<void> {
    return this.loaded ? Promise.resolve() : new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Takes a message from the page, or one that a command sends in its name. */
  receive(message: ViewMessage): void {
    try {
      this.link.receive(message);
    } catch (error) {
      this.session.reportFailure(error);
    }
    if (message.type !== "ready") return;
    this.loaded = true;
    this.tellTextSize();
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private tellTextSize(): void {
    this.session.views.post({ type: "textSize", size: setting("view.textSize") });
  }

  private makeRoom(presents: boolean): void {
    this.giveBack = this.giveBack
      .then(async (giveBack) =>
        presents ? (giveBack ?? takeWholeWindow(this.panel)) : (await giveBack?.(), null),
      )
      .catch((error: unknown) => (this.session.reportFailure(error), null));
  }
}
