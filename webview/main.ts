import type { HostMessage } from "../src/protocol";
import { mountView } from "./view";

interface WebviewApi {
  postMessage(message: unknown): void;
  getState(): Readonly<Record<string, unknown>> | undefined;
  setState(state: Readonly<Record<string, unknown>>): void;
}
declare function acquireVsCodeApi(): WebviewApi;

const vscode = acquireVsCodeApi();
// After a reload, the extension finds the scene again by this.
vscode.setState({ ...vscode.getState(), uri: document.body.dataset.sceneUri });

mountView(
  document.body.appendChild(document.createElement("main")),
  {
    send: (message) => vscode.postMessage(message),
    listen: (listener) =>
      addEventListener("message", ({ data }: MessageEvent<HostMessage>) => listener(data)),
  },
  { read: () => vscode.getState(), write: (state) => vscode.setState(state) },
);
