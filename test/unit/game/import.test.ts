import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { importGame } from "../../../src/game/import";
import { magnitude, subtract } from "../../../src/math/vec3";
import { read, remarks } from "../compile/support";
import { expectNear, positionOf, run } from "../solver/support";
import { openGame, runOf } from "./support";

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
  expect(keys.world).toEqual({ gravity: [0, 1000], ground: { y: 190, friction: 0.3 } });
  expect(keys.bodies[0]).toMatchObject({
    velocity: [120, 0],
    angle: 30,
    shape: { box: [40, 10] },
    inertia: 0,
  });
  expect(keys.constraints).toEqual([{ id: "cord", type: "rod", a: "P0", b: "door", length: 30 }]);
  expect(leftOut).toEqual([
    "all that beforeFrame() does",
    "collisions between bodies (the top of floor is now the ground, with a friction of 0.3)",
    "the linear damping of pair (now 0, as for the rest)",
    "the shape of pair (now a box)",
    "the damping of cord",
  ]);
});

test("a Rapier motor and a gravity scale are listed as left out", async () => {
  const { leftOut } = await imported(`import R from "@dimforge/rapier2d-compat";
    export async function createWorld() {
      await R.init();
      const [world, zero] = [new R.World({ x: 0, y: -10 }), { x: 0, y: 0 }];
      const fan = world.createRigidBody(R.RigidBodyDesc.dynamic().setGravityScale(0).setUserData("fan"));
      world.createCollider(R.ColliderDesc.ball(1), fan);
      const wall = world.createRigidBody(R.RigidBodyDesc.fixed());
      world.createImpulseJoint(R.JointData.revolute(zero, zero), wall, fan, true).configureMotorVelocity(3, 1);
      return world;
    }`);
  expect(leftOut.slice(1)).toEqual(["the gravity scale of fan", "the motor of c0"]);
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
