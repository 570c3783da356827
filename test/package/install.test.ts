import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { output } from "../../scripts/lib/programs.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";

const INSTALL_MS = 600_000;

/** A repository of the checkout's files as they stand now, committed or not, with nothing built. */
async function cleanRepository() {
  const cwd = temporaryFolder();
  const files = await output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0").filter((name) => name && existsSync(inRoot(name)))) {
    cpSync(inRoot(file), join(cwd, file));
  }
  const git = (...args) => output("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd });
  await git("init", "--quiet");
  await git("add", "--all");
  await git("commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message=snapshot");
  return cwd;
}

async function projectWith(source) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "package.json"), '{ "private": true }');
  await output("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });
  return cwd;
}

async function expectWorkingCommand(cwd) {
  const scene = "node_modules/tautline/examples/two-rods.scene.json";
  const printed = await output(join(cwd, "node_modules/.bin/tautline"), ["run", scene, "--passes", "2", "--json"], { cwd });
  expect(JSON.parse(printed).particles.map(({ position }) => position)).toEqual([[0, 0], [1.5, 0], [2.5, 0]]);
}

test("the packed tarball gives a working command and library", { timeout: INSTALL_MS }, async () => {
  const folder = temporaryFolder();
  // Other tests are using dist, so packing must not build it again.
  const packed = await output("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]);
  const cwd = await projectWith(join(folder, packed.trim().split("\n").at(-1)));
  await expectWorkingCommand(cwd);
});

test("a git address gives a working command", { timeout: INSTALL_MS }, async () => {
  await expectWorkingCommand(await projectWith(`git+${pathToFileURL(await cleanRepository())}`));
});
