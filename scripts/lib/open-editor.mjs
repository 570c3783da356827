// The three ways in which `npm start` shows the extension on a folder of examples.
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startCodeServer, workbenchUrl } from "./code-server.mjs";
import { inRoot, ROOT } from "./paths.mjs";
import { Profile, QUIET_SETTINGS } from "./profile.mjs";
import { output, succeeds } from "./programs.mjs";

function open({ command }, folder, ...flags) {
  if (!succeeds(command, [...flags, folder, join(folder, "two-rods.scene.json")]))
    throw new Error(`${command} did not start.`);
}

export function openDesktop(editor, folder) {
  open(editor, folder, `--extensionDevelopmentPath=${ROOT}`);
}

/** The `code` of a remote window ignores --extensionDevelopmentPath, but it can install a package. */
export async function openRemote(editor, folder, vsix) {
  await output(editor.command, ["--force", "--install-extension", vsix]);
  // It exits with 0 whatever happens.
  const installed = await output(editor.command, ["--list-extensions"]);
  if (!installed.includes("tautline.tautline"))
    throw new Error(`${editor.command} did not install ${vsix}. Install it from the Extensions view.`);
  open(editor, folder);
}

/** Resolves to the address, its password, and what stops the server. The profile is kept in `home`. */
export async function serve(editor, folder, vsix, home) {
  const firstTime = !existsSync(join(home, "data"));
  const profile = new Profile(editor, home);
  if (firstTime) profile.writeSettings(QUIET_SETTINGS);
  cpSync(inRoot("scripts/first-visit"), join(profile.extensions, "tautline-start.first-visit-1.0.0"), {
    recursive: true,
  });
  // Without its list, VS Code takes every extension that it finds in the folder.
  rmSync(join(profile.extensions, "extensions.json"), { force: true });
  await profile.install(vsix);

  const password = randomBytes(12).toString("base64url");
  const { url, stop } = await startCodeServer(profile, { password, args: ["--disable-workspace-trust"] });
  return { address: workbenchUrl(url, folder), password, stop };
}
