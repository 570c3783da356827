#!/usr/bin/env node
// Stands in for VS Code's executable under @vscode/test-electron: code-server, with Chromium as its window.
import { format, parseArgs } from "node:util";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { startCodeServer, workbenchUrl } from "../../scripts/lib/code-server.mjs";
import { editorForTests } from "../../scripts/lib/find-editor.mjs";
import { Profile } from "../../scripts/lib/profile.mjs";

const HANG_MS = 480_000;
const WORKBENCH_FRAMES = /\n\s+at .*\/out\/vs\/.*/g;

/** The tests' results and any fault, without the workbench's chatter. */
function print(type, args) {
  const text = format(...args).replace(WORKBENCH_FRAMES, "");
  if (type === "error" || type === "warn" || /^(not )?ok /.test(text)) console.log(text);
}

const { values, positionals } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath } = values;
const profile = new Profile(await editorForTests(), values["profile-folder"]);
const [server, browser] = await Promise.all([
  startCodeServer(profile, { args: ["--disable-workspace-trust"] }),
  launchChromium(),
]);

const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
const status = await new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("The tests did not finish.")), HANG_MS);
  const url = workbenchUrl(server.url, positionals[0], { extensionDevelopmentPath, extensionTestsPath });
  Promise.all([
    page.exposeFunction("codeAutomationLog", print),
    page.exposeFunction("codeAutomationExit", resolve),
  ])
    .then(() => page.goto(url, { timeout: HANG_MS }))
    .catch(reject);
});
await browser.close();
process.exit(status);
