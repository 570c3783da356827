import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ROOT } from "../../scripts/lib/paths.mjs";
import { DriverLink } from "./driver-link.mjs";
import { openWindow } from "./launch.mjs";
import { PATIENCE_MS, until } from "./until.mjs";

export const THEMES = {
  dark: { name: "Dark Modern", css: ".vs-dark" },
  light: { name: "Light Modern", css: ".vs" },
  contrast: { name: "Default High Contrast", css: ".hc-black" },
  "contrast-light": { name: "Default High Contrast Light", css: ".hc-light" },
};

/** A real VS Code window with the packaged extension installed. */
export class Workbench {
  #link = new DriverLink();
  #folders = 0;
  /** Uncaught errors and policy violations in the view, since the last reset. */
  viewErrors = [];

  static async open(installed, { settings, scale } = {}) {
    const workbench = new Workbench();
    const port = await workbench.#link.listen();
    const all = { "workbench.colorTheme": THEMES.dark.name, ...settings, "testDriver.port": port };
    const [window] = await Promise.all([openWindow(installed, all, scale), workbench.#link.nextConnection()]);
    Object.assign(workbench, window);
    workbench.page.setDefaultTimeout(PATIENCE_MS);
    workbench.page.on(
      "pageerror",
      ({ stack }) => stack?.includes("webview.js") && workbench.viewErrors.push(stack),
    );
    workbench.page.on("console", (message) => {
      const ours = message.type() === "error" && /\/dist\/webview\.js/.test(message.location().url);
      if (ours) workbench.viewErrors.push(message.text());
    });
    await workbench.command("workbench.action.closeSidebar");
    return workbench;
  }

  /** Runs `(vscode, argument, debug) => json` in the extension host. It cannot see the test's variables. */
  evaluate(fn, argument) {
    return this.#link.call(fn, argument);
  }

  /** Runs a command to its end. Do not await one that asks a question before you have answered it. */
  command(id, ...args) {
    return this.evaluate(
      (vscode, call) => vscode.commands.executeCommand(...call).then(() => {}),
      [id, ...args],
    );
  }

  /** Writes a file into a folder that is new after each reset, and returns its path. */
  write(name, content) {
    const path = join(this.workspace, String(this.#folders || ""), name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Writes a scene, given as text or as an object, and opens it with the focus in its text. */
  async openScene(scene, name = "test.scene.json") {
    const plain = typeof scene === "string" || scene instanceof Uint8Array;
    this.path = this.write(name, plain ? scene : JSON.stringify(scene, null, 2));
    await this.focusText();
    return this.path;
  }

  /** Opens a copy of a file, named from the project's root. */
  openCopy(path) {
    return this.openScene(readFileSync(resolve(ROOT, path)), basename(path));
  }

  async focusText() {
    await this.evaluate(async (vscode, path) => {
      await vscode.window.showTextDocument(vscode.Uri.file(path), { viewColumn: 1 });
    }, this.path);
    await this.page
      .locator(`.monaco-editor.focused[data-uri$="${encodeURI(basename(this.path))}"]`)
      .waitFor();
  }

  /** The text of the scene last opened, with its unsaved changes. */
  text() {
    return this.evaluate(
      async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(),
      this.path,
    );
  }

  /** Selects the first `part` of the scene's text that follows `after`, ready to be typed over. */
  async select(part, after = "") {
    await this.focusText();
    await this.evaluate(
      (vscode, { part, after }) => {
        const editor = vscode.window.activeTextEditor;
        const text = editor.document.getText();
        const start = text.indexOf(part, text.indexOf(after) + after.length);
        if (start < 0 || !text.includes(after)) throw new Error(`The text has no ${after}...${part}`);
        const at = (offset) => editor.document.positionAt(offset);
        editor.selection = new vscode.Selection(at(start), at(start + part.length));
        // Requests are served in order: once this one is answered, the selection is in place.
        return vscode.commands.executeCommand("noop");
      },
      { part, after },
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Does something that makes the debugger stop, and resolves to the stop once VS Code shows it. */
  async stopAfter(action) {
    const before = await this.evaluate((_vscode, _argument, debug) => debug.stops.length);
    await action();
    const stop = await until(() =>
      this.evaluate((vscode, before, debug) => {
        const chosen = debug.frames.includes(vscode.debug.activeStackItem?.frameId);
        return debug.shown > before && chosen && debug.stops.at(-1);
      }, before),
    );
    await this.page.locator(".codicon-debug-continue:visible").first().waitFor();
    return stop;
  }

  /** Waits until VS Code has shown the last of a burst of stops. Until then it drops F10. */
  async caughtUp() {
    const lastShown = () =>
      this.evaluate((vscode, _argument, { shown, stops, frames }) => {
        const { frameId } = vscode.debug.activeStackItem ?? {};
        return shown === stops.length && frames.includes(frameId) && `${shown} ${frameId}`;
      });
    await until(async () => {
      const first = await lastShown();
      await this.page.waitForTimeout(500);
      return first && first === (await lastShown());
    });
  }

  /** Presses debugger keys such as F5 and F10, waiting for the stop after each. Resolves to the last stop. */
  async step(...keys) {
    let stop;
    for (const key of keys) stop = await this.stopAfter(() => this.press(key));
    return stop;
  }

  /** Opens the view without a debug session. */
  async openView() {
    await this.command("tautline.openView");
    return this.view();
  }

  /** The Playwright frame of the view that is showing, once it has drawn its page. */
  view() {
    return until(async () => {
      for (const frame of this.page.frames().filter((each) => each.parentFrame()?.parentFrame())) {
        const drawn = await frame
          .locator("body[data-scene-uri] > :not(script)")
          .count()
          .catch(() => 0);
        if (drawn && (await this.#isShowing(frame).catch(() => false))) return frame;
      }
    });
  }

  async #isShowing(frame) {
    const [inner, outer] = await Promise.all([frame.frameElement(), frame.parentFrame().frameElement()]);
    return (await inner.getAttribute("id")) === "active-frame" && outer.isVisible();
  }

  /** Chooses the entry of a quick pick, or answers an input box. */
  async answer(text) {
    const input = this.page.locator(".quick-input-widget input.input:visible");
    await input.fill(text);
    await input.press("Enter");
  }

  /**
   * Answers the save dialog, until it closes or asks whether to replace the file. While it lists a folder it rewrites
   * its box and drops an Enter, and it gives no sure sign of that.
   */
  async saveAs(path) {
    const dialog = this.page.locator(".quick-input-widget:visible");
    const box = dialog.filter({ hasNotText: "already exists" }).locator("input.input");
    const typed = () => box.evaluateAll(([input]) => input?.value);
    await dialog.locator(".monaco-list-row").first().waitFor();
    await until(async () => {
      await dialog.locator(".monaco-progress-container.active").waitFor({ state: "detached" });
      const text = await typed();
      if (text === undefined) return true;
      if (text !== path) return void (await box.fill(path));
      await this.press("Enter");
      await box.waitFor({ state: "detached", timeout: 2000 }).catch(() => {});
      return (await typed()) === undefined;
    });
  }

  configure(key, value) {
    return this.evaluate(
      (vscode, { key, value }) => vscode.workspace.getConfiguration().update(key, value, true),
      { key, value },
    );
  }

  async setTheme(theme) {
    await this.configure("workbench.colorTheme", THEMES[theme].name);
    await this.page.locator(`.monaco-workbench${THEMES[theme].css}`).waitFor();
  }

  async setViewWidth(width) {
    const [text, view] = (
      await this.evaluate((vscode) => vscode.commands.executeCommand("vscode.getEditorLayout"))
    ).groups;
    const groups = [{ size: text.size + view.size - width }, { size: width }];
    await this.command("vscode.setEditorLayout", { orientation: 0, groups });
    const frame = await this.view();
    await frame.waitForFunction((width) => Math.abs(innerWidth - width) <= 2, width);
  }

  async reload() {
    const connected = this.#link.nextConnection();
    void this.command("workbench.action.reloadWindow").catch(() => {});
    await connected;
  }

  /** Ends debugging, and closes everything without saving. */
  async reset() {
    await this.press("Escape");
    await this.evaluate((vscode) => vscode.debug.stopDebugging());
    // Until the session has quite ended, F5 would go to it.
    await until(() => this.evaluate((vscode) => !vscode.debug.activeDebugSession));
    await this.evaluate(async (vscode) => {
      const run = vscode.commands.executeCommand;
      vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
      for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
        await vscode.window.showTextDocument(document, { viewColumn: 1 });
        await run("workbench.action.revertAndCloseActiveEditor");
      }
      for (const action of ["closeAllGroups", "closePanel", "closeSidebar"])
        await run(`workbench.action.${action}`);
      await run("notifications.clearAll");
    });
    this.#folders++;
    this.viewErrors = [];
  }
}
