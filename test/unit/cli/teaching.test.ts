import { execFile } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { runProgram } from "../../../src/cli/program";
import { nodePlatform } from "../../../src/platform/node";
import { exportSvg } from "../../../webview/export/command-line";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

const RODS = inRoot("examples/two-rods.scene.json");
const sample = (name: string) => inRoot("test/unit/verify/fixtures", name);

function file(name: string, text = "") {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, text);
  return path;
}

async function tautline(...args: string[]) {
  const [out, err]: string[][] = [[], []];
  const platform = nodePlatform(inRoot("dist"));
  const context = {
    platform,
    drawSvg: exportSvg,
    out: (text) => out.push(text),
    err: (text) => err.push(text),
  };
  return { status: await runProgram(args, context), out: out.join("\n"), err: err.join("\n") };
}

describe("verify", () => {
  test("names a module's mistake on a scene", async () => {
    const { status, out } = await tautline(
      "verify",
      RODS,
      "--module",
      sample("mistaken/equal-split.js"),
      "--json",
    );
    expect([status, JSON.parse(out)]).toMatchObject([
      1,
      { ok: false, first: { pass: 1, particle: "P0" }, mistake: "equal-split" },
    ]);
  });

  test("without a scene runs the probes, for graders", async () => {
    const right = await tautline("verify", "--module", sample("correct/lecture.ts"));
    expect([right.status, right.out.split("\n").at(-1)]).toEqual([0, "All 9 checks pass."]);
    const wrong = await tautline("verify", "--module", sample("mistaken/rope-as-rod.js"), "--json");
    expect([wrong.status, JSON.parse(wrong.out)]).toMatchObject([1, { ok: false, mistake: "rope-as-rod" }]);
  });

  test("keeps what a module prints out of the JSON, and gives a throw's line", async () => {
    const module = file("noisy.js", 'console.log("hello");\nexport const projectPass = () => null.x;');
    const { status, out, err } = await tautline("verify", RODS, "--module", module, "--json");
    expect([status, JSON.parse(out).ok]).toEqual([1, false]);
    expect(err).toContain(`hello\n${module}:2:1: error: projectPass threw TypeError`);
  });

  test("stops a module that allocates for ever, by whichever limit comes first", async () => {
    // In a process of its own, as the limit is on the whole process's growth.
    const module = file("greedy.js", "const all = [];\nfor (;;) all.push(new Float64Array(1e7).fill(1));");
    const stderr = await new Promise((resolve) =>
      execFile(process.execPath, [inRoot("dist/cli.js"), "verify", "--module", module], (_, __, text) =>
        resolve(text),
      ),
    );
    expect(stderr).toMatch(/greedy\.js:\d+:1: error: .*(memory|endless loop)/);
  });

  test("gives a bad trace's line", async () => {
    const trace = file("t.jsonl", '\n{"pass": 1, "positions": [[0, 0]]}');
    expect(await tautline("verify", RODS, "--trace", trace)).toMatchObject({
      status: 1,
      err: expect.stringContaining(
        `${trace}:2:26: error: "positions" has 1 entry, but the scene has 3 particles`,
      ),
    });
  });
});

describe("export", () => {
  const odd = { title: "<b> & \u0001", particles: [{ id: '"><script>', position: [0, 0] }] };

  test("draws the stage and a chart with nothing outside them, whatever the ids", async () => {
    const output = file("out.svg");
    await tautline("export", file("odd.scene.json", JSON.stringify(odd)), "-o", output);
    expect(readFileSync(output, "utf8")).toMatch(
      /^<svg xmlns=[^]*data-particle="&#34;&#62;&#60;script&#62;"/,
    );
    await tautline("export", inRoot("lessons/jacobi.scene.json"), "-o", output, "--chart", "compare");
    expect(readFileSync(output, "utf8")).toContain(">Over-relaxed</text>");
    expect(readFileSync(output, "utf8")).not.toMatch(/NaN|var\(|href|class=/);
  });

  test("never overwrites its input, under any name", async () => {
    const scene = file("scene.html", "{}");
    const link = join(temporaryFolder(), "link.csv");
    symlinkSync(scene, link);
    for (const output of [scene, link])
      expect((await tautline("export", scene, "-o", output)).status).toBe(2);
    expect(readFileSync(scene, "utf8")).toBe("{}");
  });
});

test.each([
  [["verify", RODS], "--module or --trace"],
  [["verify", "--trace", "t.jsonl"], "needs the scene"],
  [["verify", RODS, "--trace", "t.jsonl", "--module", "m.js"], "cannot be used with"],
  [["export", RODS, "-o", "out.png"], "must end in .html, .svg or .csv"],
  [["export", RODS, "-o", "out.csv", "--frames", "3"], "say how far with --passes"],
  [["export", RODS, "-o", "out.svg", "--chart", "energy"], "a still solve has no energy"],
])("%j is wrong usage", async (args, message) => {
  expect(await tautline(...args)).toMatchObject({ status: 2, err: expect.stringContaining(message) });
});
