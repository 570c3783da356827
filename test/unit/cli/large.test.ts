// The sizes are such that work in proportion to their square does not end.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { ROD, shellWith } from "./shell";

const listOf = (length, element) => Array.from({ length }, (_, place) => element(place));

test("a report that does not fit in the heap is streamed", () => {
  const cloth = {
    solver: { passes: 1 },
    builders: [{ type: "cloth", columns: 350, rows: 350, shear: true }],
  };
  const { particles, constraints } = shellWith({ "a.scene.json": cloth }, "--max-old-space-size=64").json(
    "tautline run a.scene.json --json",
  );
  expect([particles.length, constraints.length]).toEqual([350 * 350, 2 * 349 * (350 + 349)]);
});

test("a table that is too large is refused before it fills the heap", () => {
  const cloth = { world: {}, builders: [{ type: "cloth", columns: 500, rows: 500 }] };
  const { sh } = shellWith({ "a.scene.json": cloth }, "--max-old-space-size=64");
  const { status, err } = sh("tautline export a.scene.json -o a.csv");
  expect([status, err]).toEqual([1, expect.stringContaining("the most is 10,000,000 cells")]);
});

test("an analysis that fills the heap ends in a message", () => {
  const cloth = {
    solver: { passes: 1 },
    builders: [{ type: "cloth", columns: 350, rows: 350, shear: true }],
  };
  const { status, err } = shellWith({ "a.scene.json": cloth }, "--max-old-space-size=64").sh(
    "tautline explain a.scene.json",
  );
  expect([status, err]).toEqual([1, expect.stringContaining("error: This scene is too large to analyse")]);
});

test("particles that start inside each other by the thousand get a warning, and a radius that cures it", () => {
  const cloth = (radius) => ({
    world: { collisions: true },
    builders: [{ type: "cloth", columns: 100, rows: 100, spacing: 0.01, radius }],
  });
  const { sh } = shellWith({ "fat.scene.json": cloth(0.5), "thin.scene.json": cloth(0.005) });
  expect(sh("tautline check fat.scene.json").err).toMatch(
    /warning: .*about 50,000,000 contacts.*a radius of at most 0\.005/,
  );
  expect(sh("tautline check thin.scene.json").err).toBe("");
});

test("a run that will take hours says why, and then how far it is", async () => {
  const { at } = shellWith({ "a.scene.json": { ...ROD, world: {}, solver: { substeps: 1e5, passes: 1e6 } } });
  // A log is told only every 10 s.
  const fastClock =
    "data:text/javascript,const now = performance.now.bind(performance); performance.now = () => 100 * now();";
  const child = spawn(process.execPath, [
    "--import",
    fastClock,
    inRoot("dist/cli.js"),
    "run",
    at("a.scene.json"),
  ]);
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  expect((await lines.next()).value).toContain(
    "each frame takes 100,000,000,000 projections (100,000 substeps × 1,000,000 passes × 1 constraint)",
  );
  expect((await lines.next()).value).toMatch(/^at frame 1 of 60, substep [\d,]+ of 100,000/);
});

test("80,000 points in other engines' words are imported", () => {
  const { sh, read } = shellWith({ "a.json": { points: listOf(80_000, (x) => ({ pos: [x, 0] })) } });
  expect(sh("tautline import a.json -o a.scene.json").status).toBe(0);
  expect(read("a.scene.json")).toBe(
    JSON.stringify({ particles: listOf(80_000, (x) => ({ position: [x, 0] })) }),
  );
});

test("100,000 particles are cut loose by events", () => {
  const links = 100_000;
  const { constraints } = shellWith({
    "a.scene.json": {
      world: {},
      builders: [{ type: "chain", from: [0, 0], to: [links, 0], links }],
      events: listOf(links - 1, (place) => ({ frame: 1 + (place % 2), remove: `chain[${place}]` })),
    },
  }).json("tautline run a.scene.json --frames 2 --json");
  expect(constraints.filter(({ state }) => state !== "disabled").map(({ id }) => id)).toEqual([
    "chain.link[99999]",
  ]);
});
