import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProgram } from "../../../src/cli/program";
import { VERIFY_JOBS } from "../../../src/verify/jobs";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

/** Two rods hang straight down, the lower with a heavy end. */
const sceneWith = (passes: number, more = {}) => ({
  world: { gravity: [0, -10] },
  solver: { passes },
  particles: [{ position: [0, 0], pinned: true }, { position: [0, -0.1] }, { position: [0, -0.2], mass: 5 }],
  constraints: [
    { a: 0, b: 1 },
    { a: 1, b: 2 },
  ],
  ...more,
});

/** The same in a solver of its own: the heights at the end of each frame. */
function hang(passes: number, frames: number) {
  let [now, before] = [
    [0, -0.1, -0.2],
    [0, -0.1, -0.2],
  ];
  return Array.from({ length: frames }, () => {
    [now, before] = [now.map((y, i) => (i === 0 ? 0 : 2 * y - before[i] - 10 / 3600)), now];
    for (let pass = 0; pass < passes; pass++) {
      now[1] = -0.1;
      const error = now[1] - now[2] - 0.1;
      [now[1], now[2]] = [now[1] - (5 * error) / 6, now[2] + error / 6];
    }
    return now;
  });
}

async function explain(
  scene,
  heights: number[][],
  { json = true, flags = [], keep = (_: number) => true } = {},
) {
  const [file, trace] = ["a.scene.json", "a.jsonl"].map((name) => join(temporaryFolder(), name));
  const lines = heights.map((ys, place) => ({ frame: place + 1, positions: ys.map((y) => [0, y]) }));
  writeFileSync(file, JSON.stringify(scene));
  writeFileSync(trace, lines.flatMap((line) => (keep(line.frame) ? JSON.stringify(line) : [])).join("\n"));
  const said = [];
  const runJob = async (name, data) => VERIFY_JOBS[name](data, () => {});
  const context: any = { platform: { runJob }, out: said.push.bind(said), err: said.push.bind(said) };
  await runProgram(["explain", file, "--trace", trace, ...flags, ...(json ? ["--json"] : [])], context);
  return json ? JSON.parse(said[0]) : said.join("\n").replace(/\s+/g, " ");
}

test("the strain is the trace's, and the fixes are predictions", async () => {
  const heights = hang(2, 300);
  const strains = heights.map(([, y]) => -y / 0.1 - 1);
  const report = await explain(sceneWith(2), heights);
  expect(report).toMatchObject({ verdict: "trouble", trace: { follows: "exactly" } });
  expect(report.strain).toEqual({
    rest: expect.closeTo(strains.at(-1), 12),
    peak: expect.closeTo(Math.max(...strains), 12),
    frame: strains.indexOf(Math.max(...strains)) + 1,
    constraint: "c0",
  });
  expect(new Set(report.fixes.map(({ predicted }) => predicted))).toEqual(new Set([true]));
});

test("the verdict is the trace's, where our solver would give the other", async () => {
  expect(await explain(sceneWith(2), hang(60, 100))).toMatchObject({
    verdict: "healthy",
    causes: [],
    fixes: [],
  });
  const worse = await explain(sceneWith(60), hang(2, 300), { flags: ["--max-strain", "5%"] });
  expect(worse).toMatchObject({ target: { met: false }, fixes: [] });
  expect(worse).toMatchObject({
    verdict: "trouble",
    causes: [{ code: "mistake" }],
    trace: { follows: "poorly" },
  });
});

test("it says when its predictions are not to be trusted", async () => {
  const text = await explain(sceneWith(4), hang(1, 300), { json: false });
  expect(text).toMatch(/follows this trace poorly: .* Do not trust them .* Fix 1: .* Predicted: /);
});

test("a trace that is short, has holes or lacks forces is never healthy", async () => {
  const compliant = {
    constraints: [
      { a: 0, b: 1 },
      { a: 1, b: 2, compliance: 1e-3 },
    ],
  };
  const reports = [
    await explain(sceneWith(60), hang(60, 30)),
    await explain(sceneWith(60), hang(60, 200), { keep: (frame) => frame % 10 === 0 }),
    await explain(sceneWith(2, compliant), hang(60, 100)),
  ];
  expect(reports.map(({ verdict, summary }) => [verdict, summary])).toEqual([
    ["unknown", expect.stringContaining("ends after 30 frames")],
    ["unknown", expect.stringContaining("leaves out 180 frames")],
    ["unknown", expect.stringContaining("has no forces")],
  ]);
  expect(reports[0].strain.rest).toBeNull();
});

test("a trace that blows up has no peak", async () => {
  const report = await explain(sceneWith(60), [...hang(60, 2), [0, 1e30, 0]]);
  expect(report).toMatchObject({ summary: "The recorded run blows up in frame 3.", strain: { peak: null } });
});
