#!/usr/bin/env node
// Stands in for VS Code's executable under @vscode/test-electron: code-server, with Chromium as its window.
import { format, parseArgs } from "node:util";
import { openPage } from "../../scripts/lib/chromium.mjs";
import { startCodeServer, workbenchUrl } from "../../scripts/lib/code-server.mjs";
import { editorForTests } from "../../scripts/lib/find-editor.mjs";
import { Profile } from "../../scripts/lib/profile.mjs";

/** Longer than a test's own limit. */
const STALL_MS = 150_000;
const WORKBENCH_FRAMES = /\n\s+at .*\/out\/vs\/.*/g;

/** The tests' results and any fault, without the workbench's chatter. */
function print(type, args, stall) {
  const text = format(...args).replace(WORKBENCH_FRAMES, "");
  const isResult = /^(not )?ok /.test(text);
  if (isResult) stall.refresh();
  if (isResult || type === "error" || type === "warn") console.log(text);
}

const { values, positionals } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath } = values;
const profile = new Profile(await editorForTests(), values["profile-folder"]);
const [server, { page, close }] = await Promise.all([
  startCodeServer(profile, { args: ["--disable-workspace-trust"] }),
  openPage({ viewport: { width: 900, height: 600 } }),
]);

const status = await new Promise((resolve, reject) => {
  const stall = setTimeout(
    () => reject(new Error("The tests are stuck after the last one above.")),
    STALL_MS,
  );
  const url = workbenchUrl(server.url, positionals[0], { extensionDevelopmentPath, extensionTestsPath });
  Promise.all([
    page.exposeFunction("codeAutomationLog", (type, args) => print(type, args, stall)),
    page.exposeFunction("codeAutomationExit", resolve),
  ])
    .then(() => page.goto(url, { timeout: STALL_MS }))
    .catch(reject);
});
await close();
process.exit(status);
