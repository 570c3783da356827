import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { runProgram } from "../../../src/cli/program";
import { nodePlatform } from "../../../src/platform/node";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

const CHAIN = {
  solver: { passes: 1 },
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [0, -0.4], links: 4 }],
};

async function explain(scene, ...flags) {
  const file = join(temporaryFolder(), "a.scene.json");
  writeFileSync(file, typeof scene === "string" ? scene : JSON.stringify(scene));
  const [out, err] = [[], []];
  const context = {
    platform: nodePlatform(inRoot("dist")),
    out: (text) => out.push(text),
    err: (text) => err.push(text),
  };
  const status = await runProgram(["explain", file, ...flags], context);
  return {
    status,
    first: out[0],
    out: out.join("\n"),
    err: err.join("\n"),
    saved: readFileSync(file, "utf8"),
  };
}

describe("tautline explain", () => {
  it("prints the summary by itself, before the fixes are known, and only once", async () => {
    const { first, out } = await explain(CHAIN);
    expect(first).toMatch(/^chain\.link\[0\] is [^\n]*$/);
    expect(out.split(first)).toEqual(["", expect.stringMatching(/^\n\nWhy: /)]);
  });

  it("prints JSON of a fixed shape, with each fix's whole text", async () => {
    const { status, out } = await explain(CHAIN, "--json");
    const [number, string] = [expect.any(Number), expect.any(String)];
    const { sag, peak, rate, causes, fixes } = JSON.parse(out);
    expect(status).toBe(0);
    expect(sag).toEqual({
      particle: "chain[4]",
      total: number,
      geometry: number,
      elastic: 0,
      solver: number,
      settled: true,
    });
    expect({ peak, rate }).toEqual({
      peak: { stretch: number, frame: number },
      rate: expect.closeTo(0.853553, 5),
    });
    expect(causes).toEqual([
      { code: "too-few-passes", message: string, ids: expect.arrayContaining(["chain.link[0]"]) },
    ]);
    expect(JSON.parse(fixes.find(({ title }) => title === "4 passes").text)).toEqual({
      ...CHAIN,
      solver: { passes: 4 },
    });
  });

  it("prints the split, the causes and a table of fixes", async () => {
    const { out } = await explain(CHAIN);
    expect(out).toContain("0.4164 = geometry 0.4 + elastic 0 + solver 0.01635");
    expect(out).toMatch(
      /^chain.link\[0\] is 8.18% too long at rest.*\n\nWhy: +too-few-passes: [^]*?\n\nFix 1: /,
    );
    expect(out).toMatch(/2\. +0\.327% +[\d.]+% +5x +5 substeps of 1 pass/);
  });

  it("takes the solver's flags and a target, and refuses a target that could mean two things", async () => {
    const { verdict, target, fixes } = JSON.parse(
      (await explain(CHAIN, "--substeps", "4", "--max-strain", "0.1%", "--json")).out,
    );
    expect([verdict, target.met, fixes[0].meetsTarget]).toEqual(["healthy", true, true]);
    expect(await explain(CHAIN, "--max-strain", "5")).toMatchObject({
      status: 2,
      err: expect.stringContaining("1% or 0.01"),
    });
  });

  it("applies a fix by its number, and keeps the rest of the file", async () => {
    const text = `\ufeff// Mine: é\r\n${JSON.stringify(CHAIN)}\r\n`;
    const { fixes } = JSON.parse((await explain(text, "--json")).out);
    const { number } = fixes.find(({ title }) => title === "4 passes");
    const { status, out, saved } = await explain(text, "--apply", String(number));
    expect([status, saved]).toEqual([0, text.replace('"passes":1', '"passes":4')]);
    expect(out).toMatch(/^Fix \d: 4 passes[^]*"expect": \["strain < 0.05"\]/);
    expect(await explain(text, "--apply", "99")).toMatchObject({
      status: 2,
      saved: text,
      err: expect.stringContaining("no fix 99"),
    });
  });

  it("reports every compared run, with the fixes numbered on", async () => {
    const compare = [
      { title: "Fine", solver: { substeps: 8 } },
      { solver: { passes: 2 } },
      { solver: { method: "impulses", mistakes: ["equal-split"] } },
    ];
    const { runs, ...own } = JSON.parse((await explain({ ...CHAIN, compare }, "--json")).out);
    expect(runs.map(({ title, verdict }) => [title, verdict])).toEqual([
      ["This scene", "trouble"],
      ["Fine", "healthy"],
      ["Variant 2", "trouble"],
      ["Variant 3", undefined],
    ]);
    expect([runs[0], runs[3].error]).toEqual([
      { title: "This scene", ...own },
      expect.stringContaining("impulses"),
    ]);
    const [{ number, text }] = runs[2].fixes;
    expect(number).toBe(own.fixes.length + 1);
    expect((await explain({ ...CHAIN, compare }, "--apply", String(number))).saved).toBe(text);
  });

  it("explains a scene that blows up, and exits with 0", async () => {
    const { status, out } = await explain({ ...CHAIN, solver: { omega: 3 } });
    expect([status, out]).toEqual([0, expect.stringMatching(/^The scene blows up in frame \d+/)]);
  });

  it("sweeps, and refuses a parameter that the scene lacks", async () => {
    expect((await explain(CHAIN, "--sweep", "substeps")).out).toMatch(
      /^substeps +strain at rest +solver's sag\n1 +8\.1\d% +0\.01635 +<- now\n2 +2\.0\d% +0\.00408/,
    );
    const number = expect.any(Number);
    expect(JSON.parse((await explain(CHAIN, "--sweep", "substeps=2..3", "--json")).out)).toEqual({
      parameter: "substeps",
      current: 1,
      values: [1, 2, 3],
      measure: "solver's sag",
      errors: [1, 4, 9].map((times) => expect.closeTo(0.01635 / times, 6)),
      strain: { rest: [number, number, number], peak: [number, number, number] },
      figure: { label: "strain at rest", unit: "%", values: [number, number, number], limit: 1 },
      notes: [],
    });
    expect(await explain(CHAIN, "--sweep", "passes=0..4")).toMatchObject({
      status: 2,
      err: expect.stringContaining("such as 1..64"),
    });
    expect(await explain({}, "--sweep", "dt")).toMatchObject({
      status: 2,
      err: expect.stringContaining("no dt to vary"),
    });
  });
});
