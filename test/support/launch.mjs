import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { openPage } from "../../scripts/lib/chromium.mjs";
import { startCodeServer, workbenchUrl } from "../../scripts/lib/code-server.mjs";
import { editorForTests } from "../../scripts/lib/find-editor.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { Profile, QUIET_SETTINGS } from "../../scripts/lib/profile.mjs";
import { writeVsix } from "../../scripts/lib/vsix.mjs";
import { temporaryFolder } from "./temporary-folder.mjs";

const WINDOW = { width: 1600, height: 1000 };

export const TEST_SETTINGS = {
  ...QUIET_SETTINGS,
  "workbench.editor.enablePreview": false,
  "workbench.localHistory.enabled": false,
  "workbench.reduceMotion": "on",
  "window.dialogStyle": "custom",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "files.autoSave": "off",
  "files.simpleDialog.enable": true,
  "git.enabled": false,
  "npm.autoDetect": "off",
  "debug.openDebug": "neverOpen",
  "debug.internalConsoleOptions": "neverOpen",
  "typescript.disableAutomaticTypeAcquisition": true,
  // Opening a solver would otherwise start a whole TypeScript project.
  "typescript.tsserver.useSyntaxServer": "always",
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.lightbulb.enabled": "off",
};

/** Packs what is built and installs it, with the driver, into a clean VS Code. Resolves to plain data. */
export async function prepareEditor({ trust = false, packed } = {}) {
  const editor = await editorForTests();
  const profile = new Profile(editor, temporaryFolder());
  cpSync(inRoot("test/support/driver"), join(profile.extensions, "tautline-tests.driver-1.0.0"), {
    recursive: true,
  });
  const vsix = packed ?? join(profile.folder, "tautline.vsix");
  const args = trust ? [] : ["--disable-workspace-trust"];
  if (!packed) await writeVsix(vsix);
  await profile.install(vsix);
  const server = editor.kind === "server" ? await startCodeServer(profile, { args }) : undefined;
  return {
    installed: { editor, folder: profile.folder, vsix, args, url: server?.url },
    stop: () => server?.stop(),
  };
}

/** Opens a window on a new empty folder. */
export async function openWindow({ editor, folder, args, url }, settings, scale = 1) {
  const profile = new Profile(editor, folder);
  profile.writeSettings({ ...TEST_SETTINGS, ...settings });
  const workspace = join(temporaryFolder(), "scenes");
  mkdirSync(workspace);

  if (editor.kind === "desktop") {
    const { _electron } = await import("playwright-core");
    const app = await _electron.launch({
      executablePath: editor.application,
      args: ["--no-sandbox", "--disable-updates", ...profile.args, ...args, workspace],
    });
    const page = await app.firstWindow();
    await page.setViewportSize(WINDOW);
    return { page, workspace, close: () => app.close() };
  }
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, close } = await openPage({ viewport: WINDOW, deviceScaleFactor: scale, permissions });
  await page.goto(workbenchUrl(url, workspace), { timeout: 100_000 });
  return { page, workspace, close };
}
