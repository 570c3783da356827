import RAPIER2 from "@dimforge/rapier2d-compat";
import Matter from "matter-js";
import { describe, expect, it, onTestFinished } from "vitest";
import { finish } from "../../../src/base/slices";
import { Role, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measure, measureEnergy } from "../../../src/solver/measure";
import { strainOf } from "../../../src/solver/strain";
import { advance } from "../../../src/timeline/run";
import * as matterSwing from "../../support/games/matter-swing.mjs";
import * as planckCranes from "../../support/games/planck-cranes.mjs";
import * as rapierMobile from "../../support/games/rapier-mobile.mjs";
import { openGame, runOf } from "./support";

const idsOf = ({ names, count }) => Array.from({ length: count }, (_, index) => names.at(index));
const nodeOf = ({ model }, id) => model.nodes.names.indexOf(id);
const positionOf = (state, id) => [
  ...state.system.pose.subarray(3 * nodeOf(state, id), 3 * nodeOf(state, id) + 2),
];
const errorsOf = (state) => idsOf(state.model.constraints).map((_, c) => measure(state, c).error);
const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));

/** Through every work item, so that each frame is watched from the inside. */
async function watched(game, frames, look = () => {}) {
  const source = game.scene.game.open();
  await finish(advance(source, startOfFrame(frames), () => look(source)));
  return source;
}

describe("matter-js", () => {
  function alone(frames) {
    const engine = matterSwing.createWorld();
    for (let frame = 0; frame < frames; frame++) Matter.Engine.update(engine, 1000 / 60);
    return engine;
  }

  it("runs to the bit when every constraint is watched, and measures what the engine does", async () => {
    const game = await openGame("matter-swing.mjs");
    const source = await watched(game, 120);
    const { bodies, constraints } = alone(120).world;
    expect(
      [...game.readingAt(120).values()].slice(0, bodies.length).map((own) => [...own.subarray(0, 6)]),
    ).toEqual(
      bodies.map(({ position: p, angle, velocity: v, angularVelocity }) => [
        p.x,
        p.y,
        angle,
        v.x,
        v.y,
        angularVelocity,
      ]),
    );
    // Matter turns its anchors only when it next solves them, which a stiffness of 0 does alone.
    const gaps = constraints.map(
      (each) => (Matter.Constraint.solve(each, 0), Matter.Constraint.currentLength(each) - each.length),
    );
    expect(errorsOf(source)).toEqual(near(gaps));
    expect(strainOf(source, 5)).toBeCloseTo(Math.abs(gaps[5]) / 10, 9);
    expect(strainOf(source, 6)).toBe(0);
    expect(measure(source, 0).force).toBeNaN();
  });

  it("steps two rounds of iterations, the constraints with a fixed end first", async () => {
    const seen = [];
    await watched(await openGame("matter-swing.mjs"), 1, (source) =>
      seen.push(source.describeNext()?.name ?? source.nextConstraint),
    );
    const iteration = [5, 6, 0, 1, 2, 3, 4];
    expect(seen).toEqual([
      ...iteration,
      ...iteration,
      "collisions",
      ...iteration,
      ...iteration,
      "velocities",
      "move",
    ]);
  });

  it("shows a constraint's own correction, shared by inverse mass", async () => {
    const run = runOf(await openGame("matter-swing.mjs"));
    await finish(run.seek({ ...startOfPass({ frame: 40, substep: 0 }, 0), item: 2 }));
    const terms = {};
    const { moves, title } = run.source.tryNext({ term: (name, value) => (terms[name] = value) });
    const [link, lamp] = moves.map(({ delta }) => Math.hypot(...delta));
    const { mass } = run.model.nodes;
    expect(title).toBe("c0");
    expect(link + lamp).toBeCloseTo(Math.abs(terms.error), 9);
    expect(link / lamp).toBeCloseTo(mass[moves[1].node] / mass[moves[0].node], 6);
    expect(measure(run.source, 0).error).toBe(terms.error);
    await finish(run.seek({ ...run.cursor, item: 3 }, "projection"));
    expect(measure(run.source, 0).error).toBe(terms.errorAfter);
  });

  it("keeps the energy of a free fall, though its speeds are per step", async () => {
    const game = await openGame(`import Matter from "matter-js";
      export function createWorld() {
        const engine = Matter.Engine.create();
        Matter.Composite.add(engine.world, Matter.Bodies.circle(0, 0, 10, { frictionAir: 0 }));
        return engine;
      }`);
    const { kinetic, potential } = measureEnergy(await watched(game, 100));
    expect(game.scene.model.yDown).toBe(true);
    // After n steps of Verlet it has fallen g h² n (n + 1) / 2, at a speed of g h n.
    expect(kinetic / -potential).toBeCloseTo(100 / 101, 9);
  });

  it("follows a pin, a length and iterations that the game changes", async () => {
    const game = await openGame(`import Matter from "matter-js";
      export function createWorld() {
        const engine = Matter.Engine.create();
        const bodyB = Matter.Bodies.circle(0, 100, 10, { label: "hook" });
        Matter.Composite.add(engine.world, [bodyB, Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB })]);
        return engine;
      }
      export function beforeFrame(engine, frame) {
        Object.assign(engine.world.constraints[0], { length: 100 - frame, pointA: { x: 0, y: -frame } });
        engine.constraintIterations = frame < 5 ? 2 : 5;
      }`);
    const source = await watched(game, 20);
    expect(positionOf(source, "hook")).toEqual(near([0, 60]));
    expect(errorsOf(source)).toEqual(near([0]));
    expect(game.scene.game.open().passes).toBe(10);
  });

  it("steps a version that it does not know by whole frames", async () => {
    const game = await openGame(
      `import Matter from "./next.mjs";
      export const createWorld = () => Matter.Engine.create();`,
      {},
      {
        "next.mjs": `const Matter = { version: "0.99.0", Body: {}, Constraint: {}, World: {},
        Engine: { create: () => ({ constraintIterations: 2, world: { bodies: [], constraints: [], composites: [] } }), update() {} } };
        export default Matter;`,
      },
    );
    expect(game.scene.model.engine.wholeFrames).toMatch(/not those of 0\.99\.0, so it steps by whole frames/);
    expect(game.caveats).toEqual([game.scene.model.engine.wholeFrames]);
    expect((await watched(game, 3)).last).toMatchObject({ frame: 2, role: Role.prepare });
  });
});

describe("planck", () => {
  it("takes a joint's strain from its link, wherever the ground body's centre is", async () => {
    const game = await openGame(`import { Circle, RevoluteJoint, World } from "planck";
      export function createWorld() {
        const world = new World();
        const bob = world.createDynamicBody({ x: 0, y: 98 });
        bob.createFixture(new Circle(1), { density: 1 });
        const anchors = { localAnchorA: { x: 0, y: 100.5 }, localAnchorB: { x: 0, y: 2 } };
        world.createJoint(new RevoluteJoint({ bodyA: world.createBody(), bodyB: bob, ...anchors }));
        return world;
      }`);
    expect(strainOf(game.open(), 0)).toBeCloseTo(0.5 / 2, 12);
  });

  it("runs to the bit when watched, and measures the engine's own gaps and forces", async () => {
    const game = await openGame("planck-cranes.mjs");
    const source = await watched(game, 70);
    const world = planckCranes.createWorld();
    for (let step = 0; step < 140; step++) world.step(1 / 120, 4, 2);
    const listed = (first) => (first ? [...listed(first.getNext()), first] : []);
    const [bodies, joints] = [listed(world.getBodyList()), listed(world.getJointList())];
    expect([...game.readingAt(70).values()].map((own) => [...own.subarray(0, 3)])).toEqual(
      bodies.map((body) => [body.getPosition().x, body.getPosition().y, body.getAngle()]),
    );
    const gaps = joints.map((joint) => joint.getAnchorA().sub(joint.getAnchorB()).length());
    expect(errorsOf(source)).toEqual(near([gaps[0], gaps[1], gaps[2] - 2]));
    expect(positionOf(source, "load")).toEqual(
      near([bodies[2].getWorldCenter().x, bodies[2].getWorldCenter().y]),
    );
    expect(measure(source, 1).force).toBe(joints[1].getReactionForce(120).length());
    // The ball hangs still, and weighs 20 N.
    expect(measure(source, 2).force).toBeCloseTo(20, 6);
  });

  it("takes its islands together, pass by pass, and says where it stopped early", async () => {
    const seen = [];
    await watched(await openGame("planck-cranes.mjs"), 1, (source) => {
      const { at, nextConstraint } = source;
      if (at.frame === 0 && at.substep === 0)
        (seen[at.pass] ??= []).push(source.describeNext()?.name ?? nextConstraint);
    });
    const iteration = [2, 1, 0];
    expect(seen).toEqual([
      iteration,
      iteration,
      iteration,
      iteration,
      ["move", ...iteration],
      ["position iteration"],
      ["time of impact"],
    ]);
  });

  it("changes only velocities in a velocity iteration, and leaves nothing for the end of a free swing", async () => {
    let before;
    await watched(await openGame("planck-cranes.mjs"), 10, ({ last, system: { pose, velocity } }) => {
      if (before && [Role.solve, Role.finish].includes(last.role))
        expect([...pose]).toEqual(near(before.pose, 12));
      if (before && last.role >= Role.stabilise) expect([...velocity]).toEqual(before.velocity);
      before = { pose: [...pose], velocity: [...velocity] };
    });
    expect(before).toBeDefined();
  });
});

describe("Rapier", () => {
  it("runs to the bit in 3D, with its joints' gaps and its masses from the start", async () => {
    const game = await openGame("rapier-mobile.mjs");
    const source = await watched(game, 50);
    const world = await rapierMobile.createWorld();
    for (let frame = 0; frame < 50; frame++) world.step();
    const bodies = world.bodies.getAll();
    expect([...game.readingAt(50).values()].slice(0, 5).map((own) => [...own.subarray(0, 7)])).toEqual(
      bodies.map((body) => [...Object.values(body.translation()), ...Object.values(body.rotation())]),
    );
    expect([...source.model.nodes.mass.subarray(1, 5)]).toEqual(
      near(
        bodies.slice(1).map((body) => body.mass()),
        5,
      ),
    );
    // A hinge or a weld about the wrong axis would be far off by now.
    for (const c of [0, 1, 3]) expect(measure(source, c).error).toBeLessThan(0.05);
    expect(source.system.params[source.system.paramStart[2]]).toBe(2);
    expect(idsOf(source.model.nodes)).toEqual(["hook", "arm", "drum", "bead", "peg", "B5"]);
    expect(source.hasPasses).toBe(false);
  });

  it("measures a slider's limit, a weld's angle and a multibody joint in 2D", async () => {
    await RAPIER2.init();
    const game = await openGame(`import R from "@dimforge/rapier2d-compat";
      export function createWorld() {
        const world = new R.World({ x: 0, y: -10 });
        const [base, cart, sign, bob, post] = [0, 0, 1, 3, 0].map((x, i) => {
          const body = world.createRigidBody((i % 4 ? R.RigidBodyDesc.dynamic() : R.RigidBodyDesc.fixed()).setTranslation(x, 0).setRotation(i === 2 ? 0.5 : 0));
          world.createCollider(R.ColliderDesc.cuboid(0.2, 0.1).setCollisionGroups(0), body);
          return body;
        });
        const zero = { x: 0, y: 0 };
        world.createImpulseJoint(R.JointData.prismatic(zero, zero, { x: 0.6, y: 0.8 }), base, cart, true).setLimits(-1, 0);
        world.createImpulseJoint(R.JointData.fixed({ x: 1, y: 0 }, 0.5, zero, 0), cart, sign, true);
        world.createMultibodyJoint(R.JointData.revolute({ x: 2, y: 0 }, { x: -1, y: 0 }), post, bob, true);
        return world;
      }`);
    const source = await watched(game, 90);
    expect(positionOf(source, "B1")).toEqual(near([-0.6, -0.8], 1));
    expect(errorsOf(source)).toEqual(near([0, 0, 0], 1));
    expect(source.model.nodes.bodies[1].outlines[0].polygon[2]).toEqual(near([0.2, 0.1, 0], 6));
  });
});

describe("an older Rapier", () => {
  it("has its shapes placed, though it cannot be asked where they are", async () => {
    await RAPIER2.init();
    const { prototype } = RAPIER2.Collider;
    const { translationWrtParent } = prototype;
    prototype.translationWrtParent = undefined;
    onTestFinished(() => void (prototype.translationWrtParent = translationWrtParent));
    const game = await openGame(`import R from "@dimforge/rapier2d-compat";
      export function createWorld() {
        const world = new R.World({ x: 0, y: -10 });
        const body = world.createRigidBody(R.RigidBodyDesc.fixed().setTranslation(7, 7));
        const ball = R.ColliderDesc.ball(1);
        for (const x of [2, 5]) world.createCollider(ball.setTranslation(x, 0), body);
        return world;
      }`);
    expect(game.scene.model.nodes.bodies[0].outlines.map(({ at }) => at[0])).toEqual([2, 5]);
  });
});

describe("a newcomer's slip", () => {
  const MATTER = `import Matter from "matter-js";\n`;
  const EMPTY = `${MATTER}export const createWorld = () => Matter.Engine.create();\n`;

  it.each([
    [`${EMPTY}export const settings = { dt: 1000 / 60 };`, 3, "write a frame's seconds"],
    [
      `${MATTER}export const createWorld = () => ({ engine: Matter.Engine.create() });`,
      2,
      'its "engine" alone',
    ],
    ["\nexport const createWorld = () => Matter.Engine.create();", 2, "this file does not import"],
  ])("is refused in %s", async (text, line, message) => {
    await expect(openGame(text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) });
  });

  it.each([
    ["export const settings = { dt: 0.01, links: 3 };", []],
    ["export const settings = { subSteps: 4 };", [expect.stringMatching(/subSteps. Did you mean substeps/)]],
    ["export function step() {}", [expect.stringMatching(/does not use the game's step/)]],
  ])("is warned of, if it is one, in %s", async (more, caveats) => {
    expect((await openGame(EMPTY + more)).caveats).toEqual(caveats);
  });
});

describe("an engine of one's own", () => {
  const tearing = (describe) => `
    export const createWorld = () => ({ ys: [0, 10, 20], links: [[0, 1], [1, 2]] });
    export function step(world) { world.ys = world.ys.map((y) => y * 1.1); if (world.ys[1] > 12) world.links = [[1, 2]]; }
    export const describe = ({ ys, links }) => (${describe});`;

  it("follows its constraints by their ends when one tears, and estimates velocities", async () => {
    const game = await openGame(
      tearing(`{ world: { gravity: [0, 0.5], dt: 1 },
      particles: ys.map((y) => ({ position: new Float64Array([0, y]) })), constraints: links.map(([a, b]) => ({ a, b })) }`),
    );
    const source = await watched(game, 2);
    expect([...source.absent.constraints]).toEqual([1, 0]);
    expect(errorsOf(source)[1]).toBeCloseTo(2.1);
    expect(source.system.velocity[4]).toBeCloseTo(1.1);
    expect(source.model).toMatchObject({ yDown: true, world: { dt: 1 / 60, gravity: [0, 1800, 0] } });
  });

  it.each([
    ["[]", "describe must return a scene object"],
    [
      "{ particles: [{ position: [0, 0] }], constraints: [{ a: 0, b: 5 }] }",
      "in the scene that describe returned, ",
    ],
    ['{ builders: [{ type: "chain", from: [0, 0], to: [1, 0], links: 2 }] }', "with no builders"],
    ["{ particles: [{ position: [0, 0], isStatic: true }] }", 'P0 must give its mass as "mass"'],
  ])("refuses the description %s at its line", async (scene, message) => {
    await expect(openGame(tearing(scene))).rejects.toMatchObject({
      line: 4,
      message: expect.stringContaining(message),
    });
  });
});
