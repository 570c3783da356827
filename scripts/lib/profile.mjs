import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output } from "./programs.mjs";

/** Settings that leave nothing in the window but the work. */
export const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "debug.toolBarLocation": "commandCenter",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "remote.autoForwardPorts": false,
  "git.openRepositoryInParentFolders": "never",
};

/** An editor's settings and extensions in a folder of their own, apart from the user's. */
export class Profile {
  constructor(editor, folder) {
    this.editor = editor;
    this.folder = folder;
    this.extensions = join(folder, "extensions");
    this.args = [`--user-data-dir=${join(folder, "data")}`, `--extensions-dir=${this.extensions}`];
    this.env = { ...process.env, ...editor.env, EXTENSIONS_GALLERY: "{}" };
    if (editor.kind === "server") {
      this.args = [...editor.args, `--config=${join(folder, "config.yaml")}`, ...this.args];
      // In a VS Code terminal, this would make code-server hand its arguments to that window.
      delete this.env.VSCODE_IPC_HOOK_CLI;
    }
    mkdirSync(this.extensions, { recursive: true });
  }

  writeSettings(settings) {
    const user = join(this.folder, "data", "User");
    mkdirSync(user, { recursive: true });
    writeFileSync(join(user, "settings.json"), JSON.stringify(settings, null, 2));
  }

  install(vsix) {
    return output(this.editor.command, [...this.args, "--force", "--install-extension", vsix], {
      env: this.env,
    });
  }
}
