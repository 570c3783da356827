// Builds, and opens VS Code with the extension on an example.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { build, ensureDependencies } from "./lib/dependencies.mjs";
import { editorForUser } from "./lib/find-editor.mjs";
import { openDesktop, openRemote, serve } from "./lib/open-editor.mjs";
import { inRoot } from "./lib/paths.mjs";
import { main } from "./lib/programs.mjs";
import { writeVsix } from "./lib/vsix.mjs";

const HOME = inRoot(".cache", "start");
// A copy, so that trying things out leaves the checkout's examples as the tests know them.
const FOLDER = join(HOME, "examples");
const VSIX = join(HOME, "tautline.vsix");
const HOW = "Press F5 in the scene, then F10 for each pass.";

await main(async () => {
  ensureDependencies();
  build();
  cpSync(inRoot("examples"), FOLDER, { recursive: true, force: false });
  const editor = await editorForUser();
  if (editor.kind === "desktop") {
    openDesktop(editor, FOLDER);
    return console.log(`VS Code is opening. ${HOW}`);
  }
  await writeVsix(VSIX);
  if (editor.kind === "remote") {
    await openRemote(editor, FOLDER, VSIX);
    console.log("This is a remote window, so Tautline was installed there, as any extension is.");
    return console.log(`The examples are opening. ${HOW}`);
  }
  const { address, password } = await serve(editor, FOLDER, VSIX, HOME);
  console.log(`\nOpen      ${address}\nPassword  ${password}\n\n${HOW} Ctrl+C here stops the server.`);
});
