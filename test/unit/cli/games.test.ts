import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Matter from "matter-js";
import { describe, expect, it } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { finish } from "../../../src/base/slices";
import { runProgram } from "../../../src/cli/program";
import { Game } from "../../../src/game/game";
import { recordedProcess } from "../../../src/game/recording";
import { nodePlatform } from "../../../src/platform/node";
import { startOfFrame } from "../../../src/solver/cursor";
import { advance } from "../../../src/timeline/run";
import * as matterSwing from "../../support/games/matter-swing.mjs";
import * as planckCranes from "../../support/games/planck-cranes.mjs";
import * as rapierMobile from "../../support/games/rapier-mobile.mjs";
import { FOLDER, inProcess, openGame } from "../game/support";
import { shellWith } from "./shell";

async function tautline(...args: string[]) {
  const [out, err] = [[], []];
  const platform = { ...nodePlatform(inRoot("dist")), startGame: inProcess() };
  const write = async (text) => void out.push(text);
  const status = await runProgram(args, { platform, write, out: write, err: (text) => err.push(text) });
  expect(platform.startGame.running).toBe(0);
  return { status, out: out.join(""), err: err.join("\n").replace(/^.*[\\/](?=\w+\.m?js:)/gm, "") };
}

function saved(text: string, name = "game.mjs") {
  const { at } = shellWith({ [name]: text });
  symlinkSync(inRoot("node_modules"), at("node_modules"), "junction");
  return at(name);
}

/** A bead that slides away from its pin by 1 a frame, and a second that is there in frames 2 and 3. */
const beads = (more = "") =>
  saved(`export const createWorld = () => ({ x: 10 });
export const step = (world) => { world.x++; };
export const describe = ({ x }) => ({
  world: {},
  particles: [{ position: [0, 0], pinned: true }, { id: "bead", position: [x, 0] }, ...(x === 12 || x === 13 ? [{ id: "guest", position: [5, x] }] : [])],
  constraints: [{ a: 0, b: 1, length: 10 }],
});
${more}`);

describe("run --json equals the engine alone", () => {
  const FRAMES = 50;
  const run = async (path) =>
    JSON.parse((await tautline("run", path, "--json", "--frames", `${FRAMES}`)).out);
  const flat = ({ position, velocity, angle, angularVelocity }) => [
    ...position,
    ...velocity,
    angle,
    angularVelocity[2],
  ];
  const times = (count, step) => Array.from({ length: count }).forEach(step);
  // JSON has no negative zero.
  const plain = (value) => JSON.parse(JSON.stringify(value));

  it("for matter-js, which tells no force", async () => {
    const engine = matterSwing.createWorld();
    times(FRAMES, () => Matter.Engine.update(engine, 1000 / 60));
    const { bodies, constraints } = await run(join(FOLDER, "matter-swing.mjs"));
    const own = engine.world.bodies.map(({ position: p, velocity: v, angle, angularVelocity }) => [
      p.x,
      p.y,
      v.x,
      v.y,
      angle,
      angularVelocity,
    ]);
    expect(bodies.map(flat)).toEqual(plain(own));
    expect(Object.keys(constraints[0])).toEqual(["id", "type", "state", "error", "force", "strain"]);
    expect(constraints[0].force).toBeNull();
  });

  it("for planck, at each body's origin", async () => {
    const world = planckCranes.createWorld();
    times(2 * FRAMES, () => world.step(1 / 120, 4, 2));
    const own = [];
    for (let body = world.getBodyList(); body; body = body.getNext()) {
      const [p, v] = [body.getPosition(), body.getLinearVelocity()];
      own.unshift([p.x, p.y, v.x, v.y, body.getAngle(), body.getAngularVelocity()]);
    }
    expect((await run(join(FOLDER, "planck-cranes.mjs"))).bodies.map(flat)).toEqual(plain(own));
  });

  it("for Rapier", async () => {
    const world = await rapierMobile.createWorld();
    times(FRAMES, () => world.step());
    const { bodies } = await run(join(FOLDER, "rapier-mobile.mjs"));
    for (const body of world.bodies.getAll()) {
      const { position, orientation, velocity, angularVelocity } = bodies.find(
        ({ id }) => id === body.userData,
      );
      const own = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
      expect([position, orientation, velocity, angularVelocity]).toEqual(plain(own.map(Object.values)));
    }
  });

  it("for an engine of one's own, with only what the world then has", async () => {
    const { particles, constraints } = await run(beads());
    expect(particles.map(({ id, position }) => [id, ...position])).toEqual([
      ["P0", 0, 0],
      ["bead", 60, 0],
    ]);
    expect(constraints).toMatchObject([{ error: 50, strain: 5 }]);
  });
});

it.each([
  ["throw new Error('tired')", 1, "game.mjs:8:1: error: in frame 3, beforeFrame threw Error: tired"],
  ["world.x = 1e300", 3, "error: The game diverges: bead goes to 1e300 in frame 3."],
  ["world.x += Math.random()", 0, "warning: This game does not repeat itself"],
])("a game that does %s says so", async (code, status, message) => {
  const game = beads(`export function beforeFrame(world, frame) { if (frame === 3) ${code}; }`);
  expect(await tautline("run", game)).toMatchObject({ status, err: expect.stringContaining(message) });
});

it("refuses a solver's flags, and says what to do", async () => {
  expect(await tautline("run", beads(), "--substeps", "4")).toMatchObject({
    status: 2,
    err: 'error: --substeps is for a scene, and this is a game: set "substeps" in the settings that it exports',
  });
});

it("tests a game's own expectations, each at its line", async () => {
  const game = beads(`export const expect = [
    { that: "guest.y > 11", from: 2, to: 3 },
    { that: "bead.x < 16", to: 9 },
    "baed.x > 0",
  ];`);
  const { status, out, err } = await tautline(
    "test",
    game,
    "--frames",
    "4",
    "--expect",
    "bead.y == 0",
    "--json",
  );
  expect(status).toBe(1);
  expect(JSON.parse(out).files[0].expectations).toMatchObject([
    { line: 9, column: 13, status: "passed" },
    { line: 10, status: "failed", frame: 6 },
    { line: 11, status: "error" },
    { that: "bead.y == 0", status: "passed", to: 9 },
  ]);
  expect(err).toMatch(/^game.mjs:11:5: warning: this is ignored: .*bead/m);
});

it("says that a game under another name is one", async () => {
  const { status, err } = await tautline("run", saved("export function createWorld() {}", "game.tsx"));
  expect([status, err]).toEqual([1, expect.stringContaining("this is a game, which runs only from a file")]);
});

it("exports a table of whole frames, and a game's own plots", async () => {
  const game = beads('export const plots = [{ title: "Reach", y: "2 * bead.x" }];');
  const csv = async (...flags) =>
    (await tautline("export", game, "-o", "-", "--format", "csv", "--frames", "2", ...flags)).out;
  expect(await csv()).toBe(
    "frame,residual.max,residual.rms,c0.error,P0.x,P0.y,bead.x,bead.y,guest.x,guest.y\n1,1,1,1,0,0,11,0,,\n2,2,2,2,0,0,12,0,5,12\n",
  );
  expect(await csv("--chart", "plots")).toBe("frame,Reach\n1,22\n2,24\n");
});

it("explains a game, and saves a fix beside it and over nothing", async () => {
  const game = saved(
    `const settings = { share: 0.1 };
module.exports = {
  settings,
  knobs: { share: [1] },
  createWorld: () => ({ x: 10 }),
  step: (world, { share }) => { world.x += 1 - share * (world.x - 9); },
  describe: ({ x }) => ({ particles: [{ position: [0, 0], pinned: true }, { position: [x, 0] }], constraints: [{ a: 0, b: 1, length: 10 }] }),
};`,
    "game.cjs",
  );
  const taken = game.replace(/cjs$/, "fixed.mjs");
  writeFileSync(taken, "mine");
  const { gap, fixes } = JSON.parse((await tautline("explain", game, "--json", "--apply", "1")).out);
  const fixed = game.replace(/cjs$/, "fixed-2.mjs");
  expect(gap.peak).toBeCloseTo(9);
  expect([taken, fixed].map((path) => readFileSync(path, "utf8"))).toEqual(["mine", fixes[0].text]);
  expect((await tautline("explain", fixed)).out).toMatch(/^Healthy/);
  for (const flags of [
    ["--sweep", "passes"],
    ["--passes", "4"],
  ])
    expect(await tautline("explain", game, ...flags)).toMatchObject({
      status: 2,
      err: expect.stringMatching(/this is a game/),
    });
});

it("exports a page whose recording steps as the game does, and has none of its code", async () => {
  const { at } = shellWith({});
  await tautline("export", join(FOLDER, "planck-cranes.mjs"), "-o", at("a.html"), "--frames", "5");
  const [, data] = /type="application\/json">(.*)<\/script>/.exec(readFileSync(at("a.html"), "utf8"));
  expect(data).not.toContain("createFixture");
  const recording = JSON.parse(data).game;
  const page = await Game.open({ entry: "a", files: { a: "" } }, () => recordedProcess(recording));
  const [live, recorded] = await Promise.all(
    [await openGame("planck-cranes.mjs"), page].map(async (game) => {
      const [source, moments] = [game.open(), []];
      await finish(
        advance(source, startOfFrame(5), () => moments.push([source.cursor, ...source.system.pose])),
      );
      return moments;
    }),
  );
  expect(live.length).toBeGreaterThan(5 * 2 * 4 * 3);
  expect(recorded).toEqual(live);
  expect(page.open().end).toEqual(startOfFrame(5));
});
