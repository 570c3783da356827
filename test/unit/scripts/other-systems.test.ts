// Windows, macOS and remote windows, by their paths and programs.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, sep } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { desktopOf, editorForUser } from "../../../scripts/lib/find-editor.mjs";
import { openRemote } from "../../../scripts/lib/open-editor.mjs";
import { inRoot, ROOT } from "../../../scripts/lib/paths.mjs";
import { quoteForWindows, WINDOWS } from "../../../scripts/lib/programs.mjs";
import { tally } from "../../../scripts/lib/tally.mjs";
import { leaveOut } from "../../support/leave-out.mjs";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

afterEach(() => vi.unstubAllEnvs());

function write(path: string, text = "") {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

test("the checkout's path has no final separator", () => {
  expect(ROOT + sep).toBe(inRoot("./"));
});

test.each([
  [String.raw`C:\plain\path`, String.raw`C:\plain\path`],
  [String.raw`--dir=C:\My Projects\x`, String.raw`"--dir=C:\My Projects\x"`],
  ["C:\\My Projects\\", String.raw`"C:\My Projects\\"`],
  [String.raw`C:\R&D`, String.raw`"C:\R&D"`],
])("%s is one argument for Windows", (word, quoted) => {
  expect(quoteForWindows(word)).toBe(quoted);
});

test.each([
  ["Code.app/Contents/Resources/app/bin/code", "Code.app/Contents/MacOS/Code"],
  ["Code.app/Contents/Resources/app/bin/code", "Code.app/Contents/MacOS/Electron"],
  ["VS Code/bin/code.cmd", "VS Code/Code.exe"],
])("%s belongs to %s", (...paths) => {
  const folder = temporaryFolder();
  const [command, application] = paths.map((path) => write(join(folder, path)));
  expect(desktopOf(command).application).toBe(application);
});

test("the code of a remote window is not taken for a desktop, and gets the package", async (context) => {
  if (WINDOWS) leaveOut(context, "its stand-in for code is a shell script");
  const bin = join(temporaryFolder(), "remote-cli");
  const log = join(bin, "log");
  const standIn = (listed: string) =>
    write(join(bin, "code"), `#!/bin/sh\necho "$@" >> '${log}'\necho ${listed}`);
  standIn("tautline.tautline");
  write(join(bin, "code-server"));
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
  vi.stubEnv("VSCODE_IPC_HOOK_CLI", undefined);
  expect(await editorForUser()).toMatchObject({ kind: "server" });

  vi.stubEnv("VSCODE_IPC_HOOK_CLI", join(bin, "socket"));
  const editor = await editorForUser();
  expect(editor.kind).toBe("remote");
  await openRemote(editor, "examples", "a.vsix");
  expect(readFileSync(log, "utf8")).toMatch(/--install-extension a.vsix\n.*\nexamples examples\/two-rods/);
  standIn("another.extension");
  await expect(openRemote(editor, "examples", "a.vsix")).rejects.toThrow("did not install");
});

test("where git would write CRLF, code is checked out with LF and frozen files as they are", () => {
  const cwd = temporaryFolder();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd, stdio: "pipe" });
  const files = { "a.ts": "a\n", "test/frozen/a.pwe": "a\r\nb\n", "test/unit/fixtures/a.js": "a\r\n" };
  for (const [name, text] of Object.entries(files)) write(join(cwd, name), text);
  cpSync(inRoot(".gitattributes"), join(cwd, ".gitattributes"));
  git("init");
  git("add", "--all");
  git("checkout-index", "--all", "--prefix=clone/");
  for (const [name, text] of Object.entries(files))
    expect(readFileSync(join(cwd, "clone", name), "utf8")).toBe(text);
});

test("without Python and a C++ compiler, two tests are left out by name, and none fails", () => {
  const report = join(temporaryFolder(), "report.json");
  const flags = ["--project=unit", "--reporter=json", `--outputFile=${report}`];
  spawnSync(process.execPath, [inRoot("node_modules/vitest/vitest.mjs"), "run", "verify/writers", ...flags], {
    env: { ...process.env, PATH: "" },
  });
  expect(tally(JSON.parse(readFileSync(report, "utf8")))).toMatchObject({
    failed: 0,
    leftOut: [
      expect.stringMatching(/Python writer.*, as Python is not/),
      expect.stringContaining("C++ writer"),
    ],
  });
});
