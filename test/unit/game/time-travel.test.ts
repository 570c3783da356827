import { expect, it, onTestFinished } from "vitest";
import { finish } from "../../../src/base/slices";
import { SeededRandom } from "../../../src/math/random";
import { Session } from "../../../src/session/session";
import { Role, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { advance } from "../../../src/timeline/run";
import { stepBack } from "../../../src/timeline/step-back";
import { inProcess, openGame, runOf, sourcesOf } from "./support";

const pendulum = (beforeFrame = "", x = 100) => `import Matter from "matter-js";
  const { Bodies, Body, Composite, Constraint, Engine } = Matter;
  export function createWorld() {
    const engine = Engine.create();
    const bob = Bodies.circle(${x}, 0, 10, { label: "bob" });
    Composite.add(engine.world, [bob, Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob })]);
    return engine;
  }
  export function beforeFrame({ world }, frame) {
    ${beforeFrame}
  }`;

const inside = (frame) => startOfPass({ frame, substep: 0 }, 1);

async function sessionOn(text) {
  const startGame = inProcess();
  const session = new Session("game.mjs", { startGame, logError: (error) => expect.fail(error.stack) });
  onTestFinished(() => session.dispose());
  const load = (next) => session.games.load(sourcesOf(next)).then(() => session.settled());
  const goTo = (cursor) => (session.controller.seek(cursor, "debugger"), session.settled());
  await load(text);
  return { session, startGame, load, goTo };
}

it("gets back the inside of a past frame from a second run, with the bits that the first had", async () => {
  const [forward, back] = [runOf(await openGame("matter-swing.mjs")), await openGame("matter-swing.mjs")];
  await finish(forward.seek(inside(30)));
  const run = runOf(back);
  await finish(run.seek(startOfFrame(90)));
  expect(back.start.started).toBe(1);
  await finish(run.seek(inside(30)));
  expect([run.source.system.pose, run.before, run.passes.samples]).toEqual([
    forward.source.system.pose,
    forward.before,
    forward.passes.samples,
  ]);
  await finish(run.seek(inside(5)));
  expect([back.start.started, back.caveats]).toEqual([2, []]);
});

it.each(["matter-swing.mjs", "planck-cranes.mjs"])(
  "shows a moment of %s the same by any way there, in little memory",
  async (name) => {
    const stateOf = ({ cursor, last, system }) =>
      [cursor, last, system.pose, system.velocity, system.params].map((part) => structuredClone(part));
    const walked = (await openGame(name)).scene.game.open();
    const moments = [stateOf(walked)];
    await finish(advance(walked, startOfFrame(30), () => moments.push(stateOf(walked))));
    const game = await openGame(name, { bytes: 100_000 });
    const [run, random] = [runOf(game), new SeededRandom(16)];
    for (let turn = 0; turn < 12; turn++) {
      const place = 2 + Math.floor(random.next() * (moments.length - 2));
      await finish(run.seek(moments[place][0], turn % 2 ? "pass" : "projection"));
      expect(stateOf(run.source)).toEqual(moments[place]);
      await finish(stepBack(run, "projection"));
      expect(stateOf(run.source)).toEqual(moments[place - 1]);
    }
    expect(game.start.started).toBeGreaterThan(2);
  },
);

it.each([
  ["seek", (controller) => controller.seek(startOfFrame(1e8), "debugger")],
  ["run", (controller) => controller.continue(false, "debugger")],
])("pauses a long %s where it needs no second process", async (_, setOut) => {
  const { session, startGame } = await sessionOn(pendulum());
  setOut(session.controller);
  await expect.poll(() => session.revision.runs.main.tick).toBeGreaterThan(10);
  session.controller.pause("debugger");
  await session.settled();
  expect([session.revision.runs.main.passes.samples.length, startGame.started]).toEqual([5, 1]);
});

it("says where a game draws on chance, and keeps its real past", async () => {
  const game = await openGame(
    pendulum("if (frame >= 20) Body.translate(world.bodies[0], { x: Math.random(), y: 0 });"),
  );
  const run = runOf(game);
  await finish(run.seek(inside(25)));
  const pose = run.source.system.pose.slice();
  await game.reach(60);
  expect(game.caveats[0]).toMatch("a second run differs from frame 20 on (game.mjs:10 uses Math.random)");
  await finish(run.seek(startOfFrame(60)));
  await finish(run.seek(inside(25)));
  expect(run.source.system.pose).toEqual(pose);
});

it("does not blame chance that moves nothing", async () => {
  const game = await openGame(pendulum("world.bodies[0].render.opacity = Math.random();"));
  await game.reach(30);
  expect([game.start.started, game.caveats]).toEqual([2, []]);
});

it("steps a past that it cannot get back by whole frames, and never shows the second run", async () => {
  const game = await openGame(
    pendulum("Body.translate(world.bodies[0], { x: Math['ran' + 'dom'](), y: 0 });"),
  );
  const run = runOf(game);
  await finish(run.seek(startOfFrame(40)));
  await finish(run.seek(inside(10)));
  expect(game.caveats[0]).toMatch("differs from frame 1 on.");
  for (const frame of [11, 10, 9]) {
    expect(run.cursor).toEqual(startOfFrame(frame));
    expect([...run.source.system.pose.subarray(3, 5)]).toEqual([
      ...game.readingAt(frame).get(1).subarray(0, 2),
    ]);
    await finish(stepBack(run, "pass"));
  }
});

it("says that it keeps the shape of a body that the game scales", async () => {
  const game = await openGame(pendulum("if (frame === 5) Body.scale(world.bodies[0], 2, 2);"));
  await game.reach(4);
  expect(game.caveats).toEqual([]);
  await game.reach(5);
  expect(game.caveats).toEqual([expect.stringContaining("changes the mass of bob.")]);
});

it("stops when its recording is full", async () => {
  const game = await openGame(pendulum(), { bytes: 2 ** 20 });
  await game.reach(1e6);
  expect(game.ending.text).toMatch(/^The recording has filled its 1 MB after [\d,]+ frames\.$/);
});

it("shows what a game adds and removes only while it is there", async () => {
  const { session, goTo } = await sessionOn(
    pendulum(`if (frame % 10 === 0) Composite.add(world, Bodies.circle(500, 50 * frame, 5, { label: "shot" }));
      if (frame === 25) Composite.remove(world, [world.bodies[1], world.constraints[0]]);`),
  );
  const present = () => {
    const { model, absent } = session.state;
    return ["nodes", "constraints"].flatMap((sort) =>
      [...absent[sort]].flatMap((gone, i) => (gone ? [] : [model[sort].names.at(i)])),
    );
  };
  await goTo(startOfFrame(35));
  expect(present()).toEqual(["bob", "shot[1]", "shot[2]"]);
  await goTo(startOfFrame(9));
  expect(present()).toEqual(["P0", "bob", "c0"]);
  await goTo({ ...startOfFrame(9), role: Role.prepare });
  expect(present()).toEqual(["P0", "bob", "shot", "c0"]);
});

it("replays a saved game to the same place, keeps the last good one, and ends the processes that it replaces", async () => {
  const { session, startGame, load, goTo } = await sessionOn(pendulum());
  await goTo(inside(50));
  await load(pendulum("", 200));
  expect(session.state.cursor).toEqual(inside(50));
  expect(Math.hypot(...session.state.system.pose.subarray(3, 5))).toBeCloseTo(200);
  await load(pendulum("", "nowhere"));
  expect(session.games.fault).toMatchObject({ file: "game.mjs", line: 5 });
  expect(session.status.stale).toMatchObject({
    line: 5,
    message: expect.stringContaining("nowhere is not defined"),
  });
  await goTo(startOfFrame(60));
  expect([session.state.at.frame, startGame.running]).toEqual([60, 1]);
  session.dispose();
  expect(startGame.running).toBe(0);
});

it("stops at a throw, and can still go back", async () => {
  const { session, goTo } = await sessionOn(
    pendulum('console.log("frame", frame); if (frame === 3) throw new Error("no more");'),
  );
  const printed = [];
  session.events.on((event) => event.type === "output" && printed.push(event.text));
  const stopped = new Promise((resolve) =>
    session.events.on((event) => event.type === "stopped" && resolve(event.stop)),
  );
  session.controller.continue(false, "debugger");
  expect((await stopped).notice.text).toBe("game.mjs:10: in frame 3, beforeFrame threw Error: no more");
  expect(session.state.at.frame).toBe(2);
  await goTo(inside(0));
  expect(session.state.cursor).toEqual(inside(0));
  expect(printed).toEqual(["frame 1", "frame 2", "frame 3"]);
});

it("runs another game beside it, at the same time", async () => {
  const { session, goTo } = await sessionOn(pendulum());
  await session.games.compare("Finer", sourcesOf(`${pendulum()}\nexport const settings = { substeps: 4 };`));
  await goTo(startOfFrame(30));
  const [{ title, run }] = session.revision.runs.compared;
  expect([title, run.tick, run.model.solver.substeps]).toEqual(["Finer", 30, 4]);
  expect(run.source.system.pose[4]).toBeCloseTo(session.state.system.pose[4], -1);
});

it.each([
  [
    "export const makeWorld = () => 1;",
    undefined,
    "this file exports no function createWorld, only makeWorld",
  ],
  ["\nexport function createWorld() {}", 2, "createWorld returned nothing; return the world"],
  [
    "export const createWorld = () => [];\nexport function step() {}",
    1,
    "for another engine, also export describe",
  ],
  [`${pendulum()}\nexport const settings = { dt: "1/60" };`, 12, 'settings.dt is "1/60"; write'],
  [pendulum().replace("return engine", "return engine.world"), 3, "returned a Composite; return the Engine"],
])("refuses a module that is no game, at its line: %#", async (text, line, message) => {
  await expect(openGame(text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) });
});
