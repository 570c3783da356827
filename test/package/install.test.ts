import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { output } from "../../scripts/lib/programs.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";

/** The checkout's files as they stand now, committed or not, with nothing built. */
async function cleanCopy() {
  const cwd = temporaryFolder();
  const files = await output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0").filter((name) => name && existsSync(inRoot(name)))) {
    cpSync(inRoot(file), join(cwd, file));
  }
  return cwd;
}

async function cleanRepository() {
  const cwd = await cleanCopy();
  const git = (...args) =>
    output("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd });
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
  const scene = "two-rods.scene.json";
  for (const args of [["new"], ["new", "two-rods"], ["new", "own"], ["test", "first.scene.json"]])
    await output(join(cwd, "node_modules/.bin/tautline"), args, { cwd });
  const printed = await output(
    join(cwd, "node_modules/.bin/tautline"),
    ["run", scene, "--passes", "2", "--json"],
    { cwd },
  );
  expect(JSON.parse(printed).particles.map(({ position }) => position)).toEqual([
    [0, 0],
    [1.5, 0],
    [2.5, 0],
  ]);
  expect(await output(join(cwd, "node_modules/.bin/tautline"), ["explain", scene], { cwd })).toContain(
    "Fix 1:",
  );
}

test("the packed tarball gives a working command and library", async () => {
  // Packing would build again, under the tests that are using dist, so a copy is packed as it is.
  const folder = await cleanCopy();
  cpSync(inRoot("dist"), join(folder, "dist"), { recursive: true });
  await output("npm", ["pkg", "delete", "scripts.prepare"], { cwd: folder });
  const packed = await output("npm", ["pack", "--silent"], { cwd: folder });
  const cwd = await projectWith(join(folder, packed.trim().split("\n").at(-1)));
  await expectWorkingCommand(cwd);

  const use = `const simulation = loadScene({ world: { gravity: [0, -1], dt: 1 }, particles: [{ position: [0, 0] }] });
    simulation.step(2);
    console.log(String(simulation.particle("P0").position[1]));`;
  const programs = {
    "a.cjs": `const { loadScene } = require("tautline"); ${use}`,
    "a.mjs": `import { loadScene } from "tautline"; ${use}`,
  };
  for (const [name, text] of Object.entries(programs)) {
    writeFileSync(join(cwd, name), text);
    expect(await output(process.execPath, [name], { cwd })).toBe("-3\n");
  }

  writeFileSync(
    join(cwd, "both.mjs"),
    `import { createRequire } from "node:module";
    import { TautlineError } from "tautline";
    try { createRequire(import.meta.url)("tautline").loadScene("["); }
    catch (error) { console.log(String(error instanceof TautlineError)); }`,
  );
  expect(await output(process.execPath, ["both.mjs"], { cwd })).toBe("true\n");

  writeFileSync(
    join(cwd, "a.mts"),
    `${programs["a.mjs"]}
    // @ts-expect-error: the types are not all any.
    simulation.step("2");
    // @ts-expect-error: the module has no default export.
    import tautline from "tautline";
    import { TautlineError } from "tautline";
    const narrow = (error: unknown): TautlineError | null => (error instanceof TautlineError ? error : null);
    const error: Error | null = narrow(0);`,
  );
  const tsc = [
    inRoot("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "a.mts",
  ];
  expect(await output(process.execPath, tsc, { cwd })).toBe("");
});

test("a git address gives a working command", async () => {
  await expectWorkingCommand(await projectWith(`git+${pathToFileURL(await cleanRepository())}`));
});
