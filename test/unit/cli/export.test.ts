import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

function tautline(command: string, scene: string | object, ...flags: string[]) {
  const cwd = temporaryFolder();
  const text = typeof scene === "string" ? readFileSync(inRoot(scene)) : JSON.stringify(scene);
  writeFileSync(join(cwd, "a.scene.json"), text);
  const line = [inRoot("dist/cli.js"), command, "a.scene.json", ...flags];
  const output = join(cwd, flags[1] ?? "");
  const ended = spawnSync(process.execPath, line, { cwd, encoding: "utf8" });
  return { ...ended, written: existsSync(output) ? readFileSync(output, "utf8") : null };
}

const rowsOf = ({ written }) => written.trimEnd().split("\n");

const CHAINS = {
  solver: { passes: 1 },
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [1, 0], links: 1 }],
  compare: [
    { title: "=Slow", world: { dt: 1 / 30 } },
    { title: "=Slow", set: { chain: { links: 2 } } },
  ],
};

const STIFF = {
  world: {},
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }],
  constraints: [{ type: "spring", a: 0, b: 1, length: 1, stiffness: 1e7 }],
};

test("--runs all gives every run the same seconds, and each id one column", () => {
  const [head, ...rows] = rowsOf(tautline("export", CHAINS, "-o", "t.csv", "--frames", "4", "--runs", "all"));
  expect(head).toMatch(/^run,frame,substep,pass,.*chain.link\[1\].error,.*chain\[2\].y$/);
  const cells = rows.map((row) => row.split(","));
  expect(new Set(cells.map(({ length }) => length))).toEqual(new Set([head.split(",").length]));
  const last = Object.fromEntries(cells.map((row) => [row[0], [row[1], row.at(-1) !== ""]]));
  expect(last).toEqual({ "This scene": ["4", false], "'=Slow": ["2", false], "'=Slow (2)": ["4", true] });
});

test.each([
  [CHAINS, "--frames", 5],
  ["examples/two-rods.scene.json", "--passes", 4],
])("--from gives the later rows of the whole table, which has one run (%#)", (scene, flag, first) => {
  const whole = rowsOf(tautline("export", scene, "-o", "t.csv", flag, "5"));
  expect(whole[0]).not.toMatch(/^run/);
  const part = rowsOf(tautline("export", scene, "-o", "t.csv", flag, "5", "--from", "3"));
  expect(part).toEqual([whole[0], ...whole.slice(first)]);
});

test("a table that is too long is offered a range", () => {
  const { status, stderr, written } = tautline("export", CHAINS, "-o", "t.csv", "--frames", "1000000000");
  expect([status, written]).toEqual([1, null]);
  expect(stderr).toContain("such as --from 1 --frames 500000");
});

test.each([
  [["-o", "t.csv", "--from", "61"], "say how far with --frames"],
  [["-o", "t.html", "--runs", "all"], "--runs needs an output that ends in .csv"],
])("%j is wrong usage", (flags, message) => {
  expect(tautline("export", CHAINS, ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each(["t.csv", "t.svg"])("%s of a run that diverges is written, with a warning", (name) => {
  const { status, stderr, written } = tautline("export", STIFF, "-o", name, "--frames", "200");
  expect([status, written === null]).toEqual([0, false]);
  expect(stderr).toMatch(/^a.scene.json:1:\d\d+: warning: The solve diverges: P1 .* in frame 3/m);
});

test("a variant that diverges is named", () => {
  const scene = {
    ...STIFF,
    solver: { substeps: 100 },
    compare: [{ title: "Coarse", solver: { substeps: 1 } }],
  };
  expect(tautline("export", scene, "-o", "t.csv", "--runs", "all", "--frames", "5").stderr).toMatch(
    /^a.scene.json:1:1: warning: in "Coarse": The solve diverges[^\n]*\n$/,
  );
});

test("a chart with nothing to plot says why", () => {
  const { written } = tautline("export", "examples/spring.scene.json", "-o", "t.svg", "--chart", "passes");
  expect(written).toContain(">Nothing takes part in the passes</text>");
});

test("with --dt, events keep their times", () => {
  const scene = {
    world: { gravity: [0, 0] },
    particles: [{ position: [0, 0] }],
    events: [{ frame: 31, impulse: [2, 0], on: 0 }],
  };
  expect(tautline("run", scene, "--dt", "1/30", "--frames", "30").stdout).toContain("P0  (1, 0)");
});

test("--format stands in for the ending", () => {
  expect(tautline("export", CHAINS, "-o", "table", "--format", "csv").written).toMatch(
    /^frame,substep,pass,/,
  );
});

const FALL = {
  world: { gravity: [0, -10], dt: 0.1 },
  particles: [{ position: [0, 0], mass: 2 }],
  compare: [{ title: "Fine, really", world: { dt: 0.05 } }],
  plots: [{ title: "Drop", y: "-P0.y" }],
};
const numbersOf = (row) => row.split(",").map(Number);

test("--plot gives a column for each expression or title, and a row for each frame", () => {
  const flags = ["--plot", "time", "--plot", "kinetic", "--plot", "energy", "--plot", "Drop"];
  const [heading, ...rows] = rowsOf(tautline("export", FALL, "-o", "t.csv", "--frames", "10", ...flags));
  expect([heading, rows.length]).toEqual(["frame,time,kinetic,energy,Drop", 10]);
  // After n steps the drop is g h² n (n + 1) / 2.
  expect(numbersOf(rows[9])).toEqual([10, 1, 100, -10, 5.5].map((value) => expect.closeTo(value, 9)));
});

test("--plot with --runs all gives each run's frames for the same seconds", () => {
  const flags = ["--plot", "time", "--runs", "all", "--from", "2", "--frames", "2"];
  expect(rowsOf(tautline("export", FALL, "-o", "t.csv", ...flags))).toEqual([
    "run,frame,time",
    "This scene,2,0.2",
    `"Fine, really",3,${3 * 0.05}`,
    '"Fine, really",4,0.2',
  ]);
});

test("a still solve's plot goes by passes, from 0", () => {
  const rows = rowsOf(
    tautline("export", "examples/two-rods.scene.json", "-o", "t.csv", "--plot", "residual", "--passes", "3"),
  );
  expect(rows).toEqual(["pass,residual", "0,1", "1,1", "2,0.5", "3,0.25"]);
});

test("a plot as SVG names each run with its last value", () => {
  const { written } = tautline("export", FALL, "-o", "t.svg", "--plot", "Drop", "--frames", "10");
  for (const text of ["Drop", "This scene", "5.5", "Fine, really", "5.25"])
    expect(written).toContain(`>${text}</text>`);
});

test.each([
  [[], "P2"],
  [["--chart", "heat"], "c1"],
  [["--chart", "arithmetic"], "0.25"],
])("a picture made with %j has the size asked for, and names its moment", (flags, text) => {
  const scene = "examples/two-rods.scene.json";
  const { written } = tautline(
    "export",
    scene,
    "-o",
    "t.svg",
    "--passes",
    "3",
    "--size",
    "1920x1080",
    ...flags,
  );
  expect(written).toMatch(/^<svg [^>]*width="1920" height="1080"/);
  for (const part of [text, "Two rods · pass 3"]) expect(written).toContain(`>${part}</`);
});

test("a variant that lacks an id has empty cells, and a warning", () => {
  const exported = tautline("export", CHAINS, "-o", "t.csv", "--plot", "chain[frame].y", "--frames", "2");
  expect(rowsOf(exported).at(-1)).toBe("2,");
  expect(exported.stderr).toContain("no chain[2]");
});

test("the solver's flags give what they give to run, and reach a page", () => {
  const scene = "examples/swinging-chain.scene.json";
  const flags = ["--passes", "2", "--substeps", "3", "--dt", "1/50", "--omega", "1.1", "--order", "reverse"];
  const { residual } = JSON.parse(tautline("run", scene, "--json", ...flags).stdout);
  expect(rowsOf(tautline("export", scene, "-o", "t.csv", "--plot", "residual", ...flags)).at(-1)).toBe(
    `60,${residual.max}`,
  );
  expect(tautline("export", scene, "-o", "t.html", ...flags).written).toContain('\\"omega\\": 1.1');
});

test.each([
  [["-o", "t.svg", "--plot", "P1.y"], "did you mean P0?"],
  [["-o", "t.svg", "--size", "100x100"], "from 360x240 to 5000x5000"],
  [["-o", "t.csv", "--size", "800x600"], "--size needs"],
  [["-o", "t.csv", "--plot", "P0"], "needs a number"],
  [["-o", "t.html", "--plot", "time"], '"plots"'],
  [["-o", "t.csv", "--passes", "0"], "at least 1"],
])("%j is refused, and nothing is written", (flags, words) => {
  expect(tautline("export", FALL, ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
    written: null,
  });
});
