import { Unpacker } from "../src/protocol/wire/unpack";
import { mountView } from "./view";

interface WebviewApi {
  postMessage(message: unknown): void;
  getState(): Readonly<Record<string, unknown>> | undefined;
  setState(state: Readonly<Record<string, unknown>>): void;
}
declare function acquireVsCodeApi(): WebviewApi;

const vscode = acquireVsCodeApi();
// After a reload, the extension finds the scene and its place again by these.
const { sceneUri, viewId } = document.body.dataset;
vscode.setState({ ...vscode.getState(), uri: sceneUri, id: viewId });

// VS Code polls for a webview's focus and loses track of it at a stop, so the extension is told directly.
const tellFocus = (focused: boolean, typing = false): void =>
  vscode.postMessage({ type: "focus", focused, typing });
addEventListener("focus", () => tellFocus(true));
addEventListener("blur", () => tellFocus(false));
tellFocus(document.hasFocus());
// Until what is typed in a field has been entered, Undo belongs to that field.
addEventListener("input", (event) => tellFocus(true, event instanceof InputEvent), true);
for (const ending of ["change", "focusout"])
  addEventListener(ending, () => tellFocus(document.hasFocus()), true);
addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && tellFocus(true), true);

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
