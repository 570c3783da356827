import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { importGame } from "../../../src/game/import";
import { magnitude, subtract } from "../../../src/math/vec3";
import { measure } from "../../../src/solver/measure";
import { read, remarks } from "../compile/support";
import { expectNear, positionOf, run } from "../solver/support";
import { openGame, runOf } from "./support";
import { WORLDS, gameOf } from "./worlds";

async function imported(source) {
  const game = await openGame(source);
  const { text, leftOut } = importGame(game);
  expect(remarks(text)).toEqual([]);
  return { game, text, leftOut, keys: JSON.parse(text) };
}

test.each([
  ["matter-swing.mjs", "lamp", 1.5],
  ["planck-cranes.mjs", "load", 2e-3],
  ["rapier-mobile.mjs", "arm", 5e-3],
])("%s starts as its scene does, and falls alike at first", async (name, id, tolerance) => {
  const { game, text } = await imported(name);
  const [theirs, ours] = [game.scene.model, read(text).model];
  expect([ours.dimension, ours.yDown]).toEqual([theirs.dimension, theirs.yDown]);
  const [there, here] = [theirs, ours].map(({ nodes }) => {
    const node = nodes.names.indexOf(id);
    return [nodes.mass[node], nodes.inverseInertia[3 * (node - nodes.particleCount) + 2]];
  });
  expectNear(
    here.map((value, i) => value / there[i]),
    [1, 1],
    1e-5,
  );

  await game.reach(10);
  const { source } = runOf(game);
  source.advance({ ...source.cursor, frame: 10 });
  expectNear(positionOf(run(text, 10), id), positionOf(source, id), tolerance);
});

test.each([
  ["matter.mjs", { passes: 4, warmStart: 0.4 }],
  ["planck.mjs", { method: "impulses", passes: 8, positionPasses: 3 }],
  ["rapier2d.mjs", { passes: 1, substeps: 4 }],
])("the starter %s gets %j, which follows it more closely than other methods", async (name, nearest) => {
  const { game, keys } = await imported(readFileSync(inRoot("examples/games", name), "utf8"));
  expect(keys.solver).toEqual(nearest);
  await game.reach(90);
  const { source } = runOf(game);
  source.advance({ ...source.cursor, frame: 90 });
  const gapUnder = (solver) => {
    const ours = run({ ...keys, solver }, 90);
    const gaps = keys.bodies.map(({ id }) =>
      magnitude(subtract(positionOf(ours, id), positionOf(source, id))),
    );
    return Math.max(...gaps) / ours.model.size;
  };
  expect(gapUnder(nearest)).toBeLessThan(0.03);
  const { passes, substeps } = nearest;
  for (const method of ["gauss-seidel", "soft-step", "impulses"]) {
    const isNearest = method === (nearest.method ?? "gauss-seidel") && !nearest.warmStart;
    if (!isNearest) expect(gapUnder({ method, passes, substeps }), method).toBeGreaterThan(gapUnder(nearest));
  }
});

test("a world's shapes, speeds and floor are written as a person would, and the rest is listed", async () => {
  const { keys, leftOut } = await imported(`
    import Matter from "matter-js";
    const { Bodies, Body, Composite, Constraint, Engine } = Matter;
    export function beforeFrame() {}
    export function createWorld() {
      const engine = Engine.create();
      const door = Bodies.rectangle(0, 0, 40, 10, { label: "door", angle: Math.PI / 6, inertia: Infinity, frictionAir: 0 });
      Body.setVelocity(door, { x: 2, y: 0 });
      const parts = [0, 20].map((x) => Bodies.circle(x, 50, 10));
      Composite.add(engine.world, [
        door,
        Body.create({ label: "pair", parts }),
        Bodies.rectangle(0, 200, 500, 20, { label: "floor", isStatic: true }),
        Constraint.create({ label: "cord", pointA: { x: 0, y: -30 }, bodyB: door, damping: 0.1 }),
      ]);
      return engine;
    }`);
  expect(keys.world).toEqual({ gravity: [0, 1000], collisions: "all" });
  expect(keys.bodies[0]).toMatchObject({
    velocity: [120, 0],
    angle: 30,
    shape: { box: [40, 10] },
    inertia: 0,
  });
  expect(keys.particles).toMatchObject([{ id: "P0", collides: false }]);
  expect(keys.constraints).toEqual([
    { id: "cord", type: "rod", a: "P0", b: "door", length: 30, collides: false },
  ]);
  expect(leftOut).toEqual([
    "all that beforeFrame() does",
    expect.stringContaining("grip on a body at rest"),
    "the shape of pair (now a polygon around it)",
    "the linear damping of pair (now 0, as for the rest)",
    "the damping of cord",
  ]);
});

test("a Rapier motor that holds a position, and a gravity scale are listed as left out", async () => {
  const { leftOut } = await imported(`import R from "@dimforge/rapier2d-compat";
    export async function createWorld() {
      await R.init();
      const [world, zero] = [new R.World({ x: 0, y: -10 }), { x: 0, y: 0 }];
      const fan = world.createRigidBody(R.RigidBodyDesc.dynamic().setGravityScale(0).setUserData("fan"));
      world.createCollider(R.ColliderDesc.ball(1), fan);
      const wall = world.createRigidBody(R.RigidBodyDesc.fixed());
      world.createImpulseJoint(R.JointData.revolute(zero, zero), wall, fan, true).configureMotorPosition(3, 1, 1);
      return world;
    }`);
  expect(leftOut).toEqual(["the gravity scale of fan", "the motor of c0"]);
});

test("an engine that counts time in frames gets a scene in seconds", async () => {
  const { keys } = await imported(`
    export const settings = { iterations: 5 };
    export const createWorld = () => ({});
    export function step() {}
    export const describe = () => ({
      world: { gravity: [0, 0.5], dt: 1, drag: 0.01 },
      particles: [{ position: [0, 0], pinned: true }, { position: [0, 10], velocity: [1, 0], mass: 2 }],
      constraints: [{ type: "spring", bodyA: 0, bodyB: 1, stiffness: 0.1 }],
    });`);
  expect(keys).toMatchObject({
    solver: { passes: 5 },
    world: { gravity: [0, 1800], drag: 0.6 },
    particles: [{ pinned: true }, { velocity: [60, 0], mass: 2 }],
    constraints: [{ a: "P0", b: "P1", stiffness: 360 }],
  });
});

/** For each world, the furthest in metres that a body may get from the engine's in 3 s. */
const GAPS = {
  planck: {
    linkage: 0.05,
    pusher: 0.03,
    bridge: 0.06,
    slides: 0.02,
    holds: 0.02,
    stack: 0.08,
    skids: 0.02,
    bounces: 0.15,
  },
  matter: { bridge: 0.2, ice: 0.01, holds: 0.3, stack: 0.03, skids: 0.6, bounces: 0.3 },
  rapier2d: {
    linkage: 0.3,
    pusher: 0.2,
    bridge: 0.1,
    slides: 0.01,
    holds: 0.01,
    stack: 0.01,
    bounces: 0.2,
    capsules: 0.2,
  },
  rapier3d: {
    linkage: 0.3,
    pusher: 0.2,
    bridge: 0.1,
    slides: 0.01,
    holds: 0.01,
    stack: 0.01,
    capsules: 0.1,
  },
};

test.each(
  Object.entries(GAPS).flatMap(([engine, gaps]) => Object.entries(gaps).map((each) => [engine, ...each])),
)("from %s, the scene of %s stays within %f m of the game", async (engine, name, most) => {
  const { game, text } = await imported(gameOf(engine, WORLDS[name]));
  await game.reach(180);
  const runs = [run(text, 0), runOf(game).source];
  let gap = 0;
  for (let frame = 1; frame <= 180; frame++) {
    for (const each of runs) each.advance({ ...each.cursor, frame });
    for (const { id } of WORLDS[name].bodies.filter(({ fixed }) => !fixed))
      gap = Math.max(gap, magnitude(subtract(positionOf(runs[0], id), positionOf(runs[1], id))));
  }
  expect(gap / (engine === "matter" ? 50 : 1)).toBeLessThan(most);
});

test("a level is cut into convex bodies, and filters become groups", async () => {
  const { keys, leftOut } =
    await imported(`import { Box, Chain, Circle, Edge, RopeJoint, World } from "planck";
    export function createWorld() {
      const [world, xy] = [new World({ x: 0, y: -10 }), (x, y) => ({ x, y })];
      const level = world.createBody({ userData: "level" });
      level.createFixture(new Edge(xy(-20, 0), xy(20, 0)), { friction: 0.9 });
      level.createFixture(new Chain([xy(5, 0), xy(8, 4), xy(12, 4)]), { friction: 0.9 });
      level.createFixture(new Box(1, 1), { isSensor: true });
      const ball = (userData, x, keys) => {
        const body = world.createDynamicBody({ position: xy(x, 6), userData });
        body.createFixture(new Circle(0.5), { density: 1, friction: 0.4, ...keys });
        return body;
      };
      const [left, right] = [ball("left", 0, { filterGroupIndex: -3 }), ball("right", 0.5, { filterGroupIndex: -3 })];
      ball("ice", 3, { friction: 0, restitution: 0.5 });
      ball("ghost", 10, { filterMaskBits: 0 });
      world.createJoint(new RopeJoint({ maxLength: 2, collideConnected: true }, left, right, xy(0, 6)));
      return world;
    }`);
  const byId = Object.fromEntries(keys.bodies.map((body) => [body.id, body]));
  expect(keys.world.ground).toEqual({ y: 0 });
  expect(byId["level.part[0]"]).toMatchObject({ position: [6.5, 2], shape: { capsule: [0.05, 5] } });
  expect([byId.left, byId.right]).toMatchObject(Array(2).fill({ group: 1, friction: 0.6 }));
  expect([byId.ice.friction, byId.ice.restitution, byId.ice.group]).toEqual([undefined, 0.5, undefined]);
  expect(keys.constraints).toMatchObject([{ type: "rope", length: 2, collides: false }]);
  expect(leftOut).toEqual([
    "the ends of level (now a ground that has none)",
    "the sensor of level",
    "the exact friction between left, right and ice (a pair now has the larger of its two)",
    expect.stringMatching(/^part of the collision filter of .*ghost/),
  ]);
});

const DESCRIBED = `
  export const createWorld = () => ({ frame: 0 });
  export const step = (world) => world.frame++;
  export const describe = ({ frame }) => ({
    dimension: 2,
    solver: { contactOrder: "first" },
    world: { dt: 1, gravity: [0, -0.01], collisions: "all" },
    particles: [[0, 0], [3, 0], [3, 4]].map((position) => ({ position, radius: 0.1, friction: 0.3, group: 2 })),
    bodies: [
      { position: [9, 0], shape: { polygon: [[-1, -1], [2, -1], [-1, 2]] }, motion: "static", restitution: 0.5 },
      { position: [9, 0], shape: { capsule: [0.5, 2] }, angle: 5 * frame },
    ],
    constraints: [
      { id: "winch", a: 0, b: 1, minLength: 1, maxLength: 4 - frame, collides: false },
      { id: "elbow", type: "angle", particles: [0, 1, 2], angle: 90 - 10 * frame },
      { id: "axle", type: "hinge", a: "B0", b: "B1", motor: { speed: 2, maxForce: 3 } },
    ],
  });`;

test("a game that describes itself keeps its surfaces, shapes, ranges and motors", async () => {
  const { keys } = await imported(DESCRIBED);
  expect(keys).toMatchObject({
    solver: { contactOrder: "first" },
    world: { collisions: "all" },
    particles: Array(3).fill({ friction: 0.3, group: 2 }),
    bodies: [{ shape: { polygon: { length: 3 } }, restitution: 0.5 }, { shape: { capsule: [0.5, 2] } }],
    constraints: [
      { minLength: 1, maxLength: 4, collides: false },
      { particles: ["P0", "P1", "P2"], angle: 90 },
      { motor: { speed: 120, maxForce: 10800 } },
    ],
  });
});

test("and is measured against the limits and angles of each frame", async () => {
  const game = await openGame(DESCRIBED);
  await game.reach(2);
  const { source } = runOf(game);
  const errors = () => [0, 1, 2].map((c) => Math.abs(measure(source, c).error));
  expectNear(errors(), [0, 0, 0], 1e-9);
  source.advance({ ...source.cursor, frame: 2 });
  expectNear(errors(), [1, Math.PI / 9, 0], 1e-9);
});

test("a crowd with a group and a restitution for each few is imported", async () => {
  const { keys } = await imported(`import Matter from "matter-js";
    export function createWorld() {
      const engine = Matter.Engine.create();
      for (let i = 0; i < 2000; i++) {
        const keys = { restitution: (i % 97) / 100, collisionFilter: { group: -1 - Math.floor(i / 10) } };
        Matter.Composite.add(engine.world, Matter.Bodies.circle(30 * (i % 50), 30 * Math.floor(i / 50), 10, keys));
      }
      return engine;
    }`);
  expect(keys.bodies[1990]).toMatchObject({ group: 200, friction: 1.2, restitution: 0.5 });
});
