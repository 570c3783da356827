import { Unpacker } from "../src/protocol/wire/unpack";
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

// VS Code polls for a webview's focus and loses track of it at a stop, so the extension is told directly.
const tellFocus = (focused: boolean): void => vscode.postMessage({ type: "focus", focused });
addEventListener("focus", () => tellFocus(true));
addEventListener("blur", () => tellFocus(false));
tellFocus(document.hasFocus());

mountView(
  document.body.appendChild(document.createElement("main")),
  {
    send: (message) => vscode.postMessage(message),
    listen(listener) {
      const unpacker = new Unpacker();
      addEventListener("message", ({ data }) => {
        const message = unpacker.unpack(data);
        if (message) listener(message);
      });
    },
  },
  { read: () => vscode.getState(), write: (state) => vscode.setState(state) },
);
