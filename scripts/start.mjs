// Builds, and opens VS Code with the extension on an example.
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { startCodeServer, workbenchUrl } from "./lib/code-server.mjs";
import { build, ensureDependencies } from "./lib/dependencies.mjs";
import { editorForUser } from "./lib/find-editor.mjs";
import { inRoot, ROOT } from "./lib/paths.mjs";
import { Profile, QUIET_SETTINGS } from "./lib/profile.mjs";
import { main, succeeds } from "./lib/programs.mjs";
import { writeVsix } from "./lib/vsix.mjs";

const HOME = inRoot(".cache", "start");
// A copy, so that trying things out leaves the checkout's examples as the tests know them.
const FOLDER = join(HOME, "examples");
const EXAMPLE = join(FOLDER, "two-rods.scene.json");
const HOW = "Press F5 in the scene, then F10 for each pass.";

function openDesktop(editor) {
  if (!succeeds(editor.command, [`--extensionDevelopmentPath=${ROOT}`, FOLDER, EXAMPLE])) {
    throw new Error(`${editor.command} did not start.`);
  }
  console.log(`VS Code is opening. ${HOW}`);
}

async function serve(editor) {
  const firstTime = !existsSync(join(HOME, "data"));
  const profile = new Profile(editor, HOME);
  if (firstTime) profile.writeSettings(QUIET_SETTINGS);
  const vsix = join(HOME, "tautline.vsix");
  await writeVsix(vsix);
  await profile.install(vsix);

  const password = randomBytes(12).toString("base64url");
  const { url } = await startCodeServer(profile, { password, args: ["--disable-workspace-trust"] });
  console.log(`\nOpen      ${workbenchUrl(url, FOLDER, { openFile: EXAMPLE })}`);
  console.log(`Password  ${password}\n\n${HOW} Ctrl+C here stops the server.`);
}

await main(async () => {
  ensureDependencies();
  build();
  mkdirSync(HOME, { recursive: true });
  cpSync(inRoot("examples"), FOLDER, { recursive: true, force: false });
  const editor = await editorForUser();
  await (editor.kind === "desktop" ? openDesktop(editor) : serve(editor));
});
