import { Box, DistanceJoint, RevoluteJoint, World } from "planck";
import { describe, expect, it } from "vitest";
import { drain } from "../../../../src/base/slices";
import { loadScene } from "../../../../src/entries/library";
import { Role, startOfPass } from "../../../../src/solver/cursor";
import { alignedCursor } from "../../../../src/timeline/align";
import { describePlace } from "../../../../src/timeline/describe-fault";
import { Run } from "../../../../src/timeline/run";
import { Search } from "../../../../src/timeline/search";
import { modelOf } from "../../../../src/verify/jobs";
import {
  diagnosticsOf,
  expectNear,
  measurementOf,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
  textOf,
  velocityOf,
} from "../support";

const [G, H, LINKS, LINK] = [9.81, 1 / 60, 20, 0.5];
const impulses = (more = {}) => ({ method: "impulses", ...more });

/** Let go from level, with a load on its end. */
const chain = (solver, endMass = 100) => ({
  solver,
  world: { drag: 0.5 },
  builders: [{ type: "chain", id: "it", from: [0, 0], to: [LINKS * LINK, 0], links: LINKS, endMass }],
});
const hanging = (keys, solver = impulses(), position = [0, -1]) => ({
  solver,
  world: {},
  particles: [pin([0, 0]), { position, mass: 2 }],
  constraints: [{ a: 0, b: 1, length: 1, ...keys }],
});
const stretchOf = (solver) =>
  Array.from({ length: LINKS }, (_, c) => measurementOf(solver, c).error).reduce((a, b) => a + b) /
  (LINKS * LINK);

describe("a heavy chain", () => {
  it("swings as it does in planck", () => {
    const world = new World({ gravity: { x: 0, y: -G }, allowSleep: false });
    const bodies = Array.from({ length: LINKS + 1 }, (_, place) => {
      const body = world.createBody({
        type: place ? "dynamic" : "static",
        position: { x: place * LINK, y: 0 },
        linearDamping: 0.5,
        fixedRotation: true,
      });
      body.setMassData({ mass: place === LINKS ? 100 : 1, center: { x: 0, y: 0 }, I: 0 });
      return body;
    });
    bodies
      .slice(1)
      .forEach((b, place) =>
        world.createJoint(
          new DistanceJoint({ length: LINK }, bodies[place], b, bodies[place].getPosition(), b.getPosition()),
        ),
      );
    for (let frame = 0; frame < 90; frame++) world.step(H, 8, 3);
    const { x, y } = bodies[LINKS].getPosition();
    const missBy = (solver) =>
      Math.hypot(...positionOf(run(chain(solver), 90), LINKS).map((part, axis) => part - [x, y, 0][axis]));
    expect(missBy(impulses())).toBeLessThan(0.01 * LINKS * LINK);
    expect(missBy(impulses({ warmStart: 0 }))).toBeGreaterThan(0.05 * LINKS * LINK);
  });

  it("stretches by 14.1% at its worst, and by under 1% at rest", () => {
    const solver = solverOf(chain(impulses()));
    let peak = 0;
    for (let frame = 1; frame <= 3000; frame++) peak = Math.max(peak, stretchOf(runTo(solver, frame)));
    expect(peak).toBeCloseTo(0.141, 3);
    expect(Math.abs(stretchOf(solver))).toBeLessThan(0.01);
    expect(measurementOf(solver, 0).force / ((LINKS - 1 + 100) * G)).toBeCloseTo(1, 1);
  });
});

describe("a chain of boxes on hinges", () => {
  const COUNT = 8;
  const massOf = (place) => (place === COUNT - 1 ? 20 : 1);

  it.each([undefined, [-20, 20]])("swings as it does in planck, with the limit %j", (limit) => {
    const world = new World({ gravity: { x: 0, y: -G }, allowSleep: false });
    const [lowerAngle, upperAngle] = (limit ?? [0, 0]).map((degrees) => (degrees * Math.PI) / 180);
    let last = world.createBody();
    for (let place = 0; place < COUNT; place++) {
      const body = world.createDynamicBody({ position: { x: place + 0.5, y: 0 }, linearDamping: 0.5 });
      body.createFixture(new Box(0.5, 0.2), { density: massOf(place) / 0.4, filterMaskBits: 0 });
      const keys = { enableLimit: limit !== undefined, lowerAngle, upperAngle };
      world.createJoint(new RevoluteJoint(keys, last, body, { x: place, y: 0 }));
      last = body;
    }
    for (let frame = 0; frame < 90; frame++) world.step(H, 8, 3);

    const places = Array.from({ length: COUNT }, (_, place) => place);
    const scene = (solver) => ({
      solver,
      world: { drag: 0.5 },
      dimension: 2,
      particles: [pin([0, 0], { id: "b-1" })],
      bodies: places.map((place) => ({
        id: `b${place}`,
        position: [place + 0.5, 0],
        shape: { box: [1, 0.4] },
        mass: massOf(place),
        angularDrag: 0,
      })),
      constraints: places.map((place) => ({
        type: "hinge",
        a: `b${place - 1}`,
        b: `b${place}`,
        anchorA: [place && 0.5, 0],
        anchorB: [-0.5, 0],
        limit,
      })),
    });
    const missBy = (solver) => {
      const [x, y] = positionOf(run(scene(solver), 90), COUNT);
      return Math.hypot(x - last.getPosition().x, y - last.getPosition().y) / COUNT;
    };
    expect(missBy(impulses())).toBeLessThan(0.01);
    expect(missBy(impulses({ warmStart: 0 }))).toBeGreaterThan(0.01);
  });
});

describe("one link", () => {
  it.each(["rod", "rope"])("as a %s carries the weight, and does not stretch", (type) => {
    const solver = run(hanging({ type }), 5);
    expectNear([measurementOf(solver).force, ...positionOf(solver, 1)], [2 * G, 0, -1, 0]);
  });

  it("with compliance comes to rest at m g times that", () => {
    expectNear(measurementOf(run(hanging({ compliance: 1e-3 }), 600)).error, 2 * G * 1e-3);
  });

  it("as a slack rope lets its end fall freely, and catches it at its length", () => {
    const solver = run(hanging({ type: "rope" }, impulses({ positionPasses: 0 }), [0, -0.5]), 10);
    expectNear(positionOf(solver, 1)[1], -0.5 - G * H * H * 55);
    expect(measurementOf(solver).state).toBe("slack");
    expectNear(positionOf(runTo(solver, 40), 1)[1], -1);
  });

  it("is mended by position passes without gaining speed, and by Baumgarte's share with", () => {
    const stretched = (solver) =>
      run({ ...hanging({}, impulses(solver), [0, -2]), world: { gravity: [0, 0] } }, 1);
    const [moved, pushed] = [stretched({}), stretched({ positionPasses: 0, baumgarte: 0.25 })];
    expectNear([positionOf(moved, 1)[1], velocityOf(moved, 1)[1]], [-1, 0]);
    expectNear([positionOf(pushed, 1)[1], velocityOf(pushed, 1)[1]], [-1.75, 0.25 / H]);
  });

  it("breaks at its force", () => {
    expect([19, 20].map((breakForce) => measurementOf(run(hanging({ breakForce }), 2)).state)).toEqual([
      "broken",
      "active",
    ]);
  });
});

it("keeps the momentum of a free chain", () => {
  const solver = solverOf({
    solver: impulses(),
    world: { gravity: [0, 0] },
    particles: [0, 1, 2].map((x) => ({ position: [x, x * x], velocity: [x - 2, 3 - x * x], mass: 1 + x })),
    constraints: [
      { a: 0, b: 1 },
      { type: "rope", a: 1, b: 2 },
    ],
  });
  const { linear } = momentumOf(solver);
  expectNear(momentumOf(runTo(solver, 100)).linear, linear);
});

describe("stepping", () => {
  const scene = hanging({}, impulses({ passes: 2, positionPasses: 2 }), [1, 0]);

  it("goes through both iterated stages", () => {
    const [solver, places] = [solverOf(scene), []];
    for (; solver.at.frame === 0; stepOnce(solver))
      places.push(describePlace(solver).replace("frame 1, ", ""));
    expect(places).toEqual([
      "the prepare phase",
      "the prepare phase",
      "velocity pass 1",
      "velocity pass 2",
      "the integrate phase",
      "position pass 1",
      "position pass 2",
      "the end of the substep",
    ]);
  });

  it("shows as a position pass's deltas only what that pass moved", () => {
    const own = Run.of(solverOf(scene).model);
    for (let step = 0; step < 3; step++) drain(new Search(own, { faults: [] }).step("pass"));
    expect(own.cursor).toMatchObject({ role: Role.stabilise, pass: 3 });
    expectNear(own.before.subarray(3), [1, -G * H * H, 0]);
  });

  it.each([
    [{ passes: 2 }, 1, "pass 2"],
    [{ passes: 2 }, 3, "the velocity phase"],
    [{ passes: 20 }, 3, "the velocity phase"],
    [impulses({ passes: 20, positionPasses: 2 }), 3, "position pass 2"],
  ])("lines %j up with it by role, after %i passes", (solver, passes, place) => {
    const [leader, follower] = [Run.of(solverOf(scene).model), solverOf({ ...scene, solver })];
    drain(leader.seek(startOfPass({ frame: 4, substep: 0 }, passes)));
    follower.advance(alignedCursor(leader, follower.model));
    expect(describePlace(follower)).toBe(`frame 5, ${place}`);
  });
});

describe("what it does not take", () => {
  const SHAPE = { type: "shapeMatch", particles: ["P0", "P1"] };

  it.each([
    [{ world: undefined }, '"impulses"', 'a scene without "world"'],
    [{ solver: impulses({ mistakes: ["single-pass"] }) }, '["single-pass"]', "mistakes"],
    [{ constraints: [SHAPE] }, JSON.stringify(SHAPE), "a shapeMatch"],
    [{ constraints: [{ a: 0, b: 1, stiffness: 0.5 }] }, '{"a":0,"b":1,"stiffness":0.5}', 'a "stiffness"'],
  ])("is refused where it is written: %j", (change, marked, what) => {
    expect(diagnosticsOf({ ...hanging({}), ...change })).toMatchObject([
      { severity: "error", marked, message: expect.stringContaining(`does not take ${what}`) },
    ]);
  });

  it("is refused by the library, and by verify", () => {
    const text = textOf(hanging({}));
    expect(() => loadScene(text).addConstraint({ a: "P0", b: "P1", stiffness: 0.5 })).toThrow(
      'does not take a "stiffness"',
    );
    expect(() => modelOf({ text, format: "json", files: new Map() })).toThrow(
      'cannot judge the method "impulses"',
    );
  });

  it.each([{ baumgarte: 0.5 }, { warmStart: true }, { positionPasses: -1 }, { warmStarts: 1 }])(
    "leaves %j under another method a warning, as version 1 did",
    (solver) => {
      expect(diagnosticsOf(hanging({}, solver)).map(({ severity }) => severity)).toEqual(["warning"]);
    },
  );
});
