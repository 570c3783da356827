import { listFiles, PackageManager } from "@vscode/vsce";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { writeVsix } from "../../scripts/lib/vsix.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";

test("the .vsix is under 3 MB", async () => {
  const path = join(temporaryFolder(), "tautline.vsix");
  await writeVsix(path);
  expect(statSync(path).size).toBeLessThan(3e6);
});

test("the .vsix holds every file that the manifest names, and no source", async () => {
  const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
  const { main, browser, icon, contributes } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
  const named = JSON.stringify([main, browser, icon, contributes]).match(
    /\b(dist|media|syntaxes|lessons)\/[\w./-]+/g,
  );
  expect(named.length).toBeGreaterThan(10);
  expect(files).toEqual(expect.arrayContaining(named));
  expect(files.filter((file) => /^(src|test|scripts|node_modules)\/|\.map$/.test(file))).toEqual([]);
});
