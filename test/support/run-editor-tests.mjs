// Runs test/editor inside VS Code. With arguments, runs only the files whose names contain one of them.
import { runTests } from "@vscode/test-electron";
import { readdirSync } from "node:fs";
import { bundle, NODE } from "../../scripts/lib/bundle.mjs";
import { editorForTests } from "../../scripts/lib/find-editor.mjs";
import { inRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { Profile } from "../../scripts/lib/profile.mjs";
import { main, quoteForWindows, WINDOWS } from "../../scripts/lib/programs.mjs";
import { TEST_SETTINGS } from "./launch.mjs";
import { temporaryFolder } from "./temporary-folder.mjs";

const wanted = process.argv.slice(2);
const files = readdirSync(inRoot("test/editor"))
  .filter(
    (name) =>
      name.endsWith(".test.ts") && (wanted.length === 0 || wanted.some((part) => name.includes(part))),
  )
  .sort();

await main(async () => {
  // VS Code gives `vscode` only to code that lies inside an extension's folder.
  const outfile = inRoot(".cache/editor-tests.cjs");
  const contents = [
    ...files.map((name) => `import "./test/editor/${name}";`),
    `export { run } from "./test/support/editor";`,
  ];
  await bundle({
    ...NODE,
    stdin: { contents: contents.join("\n"), resolveDir: ROOT },
    external: ["vscode"],
    outfile,
  });

  const editor = await editorForTests();
  const profile = new Profile(editor, temporaryFolder());
  // Loading a view is most of the cost of a debug session, so only the tests that are about it ask for one.
  profile.writeSettings({ ...TEST_SETTINGS, "tautline.view.openOnDebug": false });
  const served = editor.kind === "server";
  const launchArgs = [temporaryFolder(), ...(served ? [`--profile-folder=${profile.folder}`] : profile.args)];
  // On Windows runTests goes through the shell, and quotes only the program.
  const quote = WINDOWS ? quoteForWindows : String;
  await runTests({
    vscodeExecutablePath: served ? inRoot("test/support/code-server-launcher.mjs") : editor.application,
    extensionDevelopmentPath: quote(ROOT),
    extensionTestsPath: quote(outfile),
    launchArgs: launchArgs.map(quote),
    reuseMachineInstall: true,
  });
});
