// What a fence's language promises:
//   jsonc, pwe   a whole scene or joint file, which runs without a warning
//   sh           its `tautline` lines succeed, or end as a comment `# exits with N` says
//   console      as sh after `$ `, and the lines below are what it prints; `...` stands for any lines
// A fence with a file name after its language is saved under that name, for the page's commands to use.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { readScene } from "../../../src/compile/read-scene";
import { Health, healthOf } from "../../../src/solver/outcome";
import { startOfTick } from "../../../src/timeline/boundaries";
import { Run } from "../../../src/timeline/run";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { launch } from "../debug/client";

const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const manifest = JSON.parse(read("package.json"));
const PAGES = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].map((path) => {
  const text = read(path);
  const fences = [...text.matchAll(/^```(\w+) ?(\S*)\n([^]*?)^```/gm)].map(([, language, name, body]) => ({
    language,
    name,
    body,
  }));
  return { path, text, prose: text.replace(/^```[^]*?^```/gm, ""), fences };
});

function commandsOf({ language, body }) {
  if (language === "sh")
    return body.split("\n").flatMap((line) => (line.startsWith("tautline ") ? [{ line }] : []));
  if (language !== "console") return [];
  return body.split(/^\$ /m).flatMap((part) => {
    const [line, ...printed] = part.trimEnd().split("\n");
    return line.startsWith("tautline ") ? [{ line, printed }] : [];
  });
}

function runCommand({ line, printed }, cwd) {
  const [command, comment = ""] = line.split(/\s+#/);
  const args = command
    .match(/"[^"]*"|\S+/g)
    .slice(1)
    .map((word) => word.replaceAll('"', ""));
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], {
    cwd,
    encoding: "utf8",
    input: "",
    timeout: 100_000,
  });
  expect(status, `${line}\n${stderr}`).toBe(Number(/exits with (\d)/.exec(comment)?.[1] ?? 0));
  if (!printed) return;
  const pattern = printed.map((text) =>
    text.trim() === "..." ? "(.*\\n)*" : `${text.replace(/[^\w\s]/g, "\\$&")}\\n`,
  );
  expect(stderr + stdout, line).toMatch(new RegExp(`^${pattern.join("")}$`));
}

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

describe.each(PAGES)("$path", ({ path, text, prose, fences }) => {
  const scenes = fences.filter(({ language }) => language === "jsonc" || language === "pwe");
  test.each(scenes.map((scene, place) => [place + 1, scene]))(
    "runs its scene %i",
    (_, { language, body }) => {
      const { scene, diagnostics } = readScene(body, { format: language === "pwe" ? "pwe" : "json" });
      expect(diagnostics.filter(({ severity }) => severity !== "hint")).toEqual([]);
      const run = Run.of(scene.model);
      drain(run.jump(startOfTick(run.source, 60)));
      expect(healthOf(run.source)).toBe(Health.sound);
    },
  );

  const commands = fences.flatMap(commandsOf);
  if (commands.length > 0) {
    test("runs its commands", () => {
      const folder = temporaryFolder();
      for (const shipped of ["examples", "lessons"])
        cpSync(shipped, join(folder, shipped), { recursive: true });
      symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
      for (const { name, body } of fences) if (name) writeFileSync(join(folder, name), body);
      for (const command of commands) runCommand(command, folder);
    });
  }

  test("links to files and headings, and names scripts and settings, that exist", () => {
    for (const [, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      expect(existsSync(target), target).toBe(true);
      if (anchor) expect(anchorsOf(read(target))).toContain(anchor);
    }
    for (const [, script] of text.matchAll(/npm run (?:-s )?([\w:]+)/g))
      expect(manifest.scripts).toHaveProperty([script]);
    const settings = manifest.contributes.configuration.properties;
    const known = [...Object.keys(settings), ...manifest.contributes.commands.map(({ command }) => command)];
    for (const [, name] of prose.matchAll(/`(tautline\.(?!vsix)[\w.]+)`/g)) expect(known).toContain(name);
    expect(text).toMatch(/^# /);
  });
});

test("the README lists every page", () => {
  for (const { path } of PAGES.slice(1)) expect(PAGES[0].text).toContain(`(${path})`);
});

test("the README's rods swing like a pendulum once it has added a world", () => {
  const text = PAGES[0].fences.find(({ language }) => language === "jsonc").body;
  const edited = text.replaceAll(', "length": 1', "").replace('"solver"', '"world": {}, "solver"');
  const run = Run.of(readScene(edited).scene.model);
  const speeds = Array.from({ length: 180 }, (_, frame) => {
    drain(run.jump(startOfTick(run.source, frame)));
    return Math.hypot(...run.source.system.velocity.subarray(6, 9));
  });
  // The end can have no more than all the energy of both falls.
  expect(Math.max(...speeds)).toBeLessThan(Math.sqrt(2 * 9.81 * (2 + 4)));
  expect(Math.max(...speeds)).toBeGreaterThan(Math.sqrt(9.81 * 4));
});

test("the debugger's launch configuration stops where it says", async () => {
  const { program, ...keys } = JSON.parse(
    PAGES.find(({ path }) => path === "docs/debugger.md").fences[0].body,
  );
  const { client } = await launch(read(program.replace("${workspaceFolder}", ".")), keys);
  expect(await client.place()).toBe("48.2:chain.link[0]");
});
