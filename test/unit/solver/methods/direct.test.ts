import { describe, expect, it } from "vitest";
import { inspectNext } from "../../../../src/session/snapshot/inspection";
import { measureEnergy, measureResidual } from "../../../../src/solver/measure";
import {
  diagnosticsOf,
  expectNear,
  measurementOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
} from "../support";
import { G, boxes, heavyChain, passesTo, stretchedChain, swing, weight } from "./chains";

const direct = { method: "direct" };
const forcesOf = (solver) =>
  Array.from({ length: solver.system.count }, (_, c) => measurementOf(solver, c).force);
const free = (...positions) => positions.map((position) => ({ position }));
const SQUARE = [
  [0, 1],
  [1, 2],
  [2, 3],
  [3, 0],
  [0, 2],
  [1, 3],
].map(([a, b], place) => ({ a, b, length: place < 4 ? 1 : Math.SQRT2 }));

describe("a still solve", () => {
  it("brings a straight chain to its place in one pass, by the move that it showed", () => {
    const solver = solverOf(stretchedChain(direct));
    const { moves, note } = inspectNext(solver);
    expect(note).toContain("20 equations");
    expectNear(
      moves.map(({ delta }) => delta[0]),
      moves.map((_, place) => -1 - place),
      1e-12,
    );
    stepOnce(solver);
    expectNear(positionOf(solver, 20), [20, 0, 0], 1e-12);
  });

  it("finds where two circles meet, doubling its digits in each pass", () => {
    const particles = [pin([0, 0]), pin([5, 0]), ...free([2.5, 3])];
    const scene = {
      solver: direct,
      particles,
      constraints: [3, 4].map((length, a) => ({ a, b: 2, length })),
    };
    expect(passesTo(1e-13, scene)).toBeLessThanOrEqual(5);
    expectNear(positionOf(run(scene, 5), 2), [1.8, 2.4, 0], 1e-12);
  });

  it("squares a braced square about its centre of mass", () => {
    const solver = run(
      { solver: direct, particles: free([0, 0], [1.5, 0.2], [1, 1.4], [-0.3, 0.8]), constraints: SQUARE },
      5,
    );
    expect(measureResidual(solver).max).toBeLessThan(1e-12);
    expectNear(
      [0, 1].map((axis) => [0, 1, 2, 3].reduce((sum, node) => sum + positionOf(solver, node)[axis], 0)),
      [2.2, 2.4],
      1e-7,
    );
  });

  it("splits the difference between two rods that disagree, and leaves a slack rope alone", () => {
    const constraints = [{ length: 1 }, { length: 1.2 }, { type: "rope", length: 1.5 }].map((keys) => ({
      a: 0,
      b: 1,
      ...keys,
    }));
    expectNear(
      positionOf(run({ solver: direct, particles: [pin([0, 0]), ...free([3, 0])], constraints }, 3), 1),
      [1.1, 0, 0],
    );
  });

  // One that is too short shares out its error as W is: the two links at the pins get half as much.
  it.each([
    [1, 0, 1e-7],
    [0.8, 2 / 9, 1e-4],
  ])("pulls a chain with links of %d straight between two pins", (length, error, tolerance) => {
    const particles = Array.from({ length: 11 }, (_, x) => ({
      position: [x, x % 10 && Math.sin(x * x)],
      pinned: x % 10 === 0,
    }));
    const constraints = Array.from({ length: 10 }, (_, a) => ({ a, b: a + 1, length }));
    expectNear(measureResidual(run({ solver: direct, particles, constraints }, 30)).max, error, tolerance);
  });
});

describe("a moving scene", () => {
  it.each([
    ["rod", 100],
    ["rope", 10_000],
  ])("keeps a chain of %ss with a load of %d under 1e-9 as it swings", (type, load) => {
    expect(swing(heavyChain(direct, load, { type }), 150).peak).toBeLessThan(1e-9);
  });

  it("brings that chain to rest with the weight below in each link", () => {
    const { solver, rest } = swing({ ...heavyChain(direct), world: { drag: 2 } }, 700);
    expect(Math.abs(rest)).toBeLessThan(1e-9);
    expectNear(
      forcesOf(solver).map((force) => force / G),
      Array.from({ length: 20 }, (_, c) => 119 - c),
      1e-3,
    );
  });

  it("stretches a compliant rod by compliance times the load", () => {
    expectNear(measurementOf(run(weight(direct, { compliance: 1e-3 }), 600)).error, 2 * G * 1e-3);
  });

  it("shares a load equally between a doubled rod's two", () => {
    const scene = weight(direct);
    expectNear(
      forcesOf(run({ ...scene, constraints: [...scene.constraints, ...scene.constraints] }, 5)),
      [G, G],
      1e-6,
    );
  });

  it.each([2, 3])("hangs a braced square from a corner in %i dimensions", (dimension) => {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [0, 1, 0],
    ].map((corner) => corner.slice(0, dimension));
    const particles = corners.map((position, place) => ({
      position,
      pinned: place === 0,
      velocity: place === 1 ? [0, 0, 2].slice(0, dimension) : undefined,
    }));
    const solver = run({ solver: direct, world: { drag: 3 }, particles, constraints: SQUARE }, 400);
    expectNear(positionOf(solver, 2), [0, -Math.SQRT2, 0], 1e-3);
    // The two sides and the diagonal at the pin carry three weights.
    const [side, , , other, diagonal] = forcesOf(solver);
    expect(((side + other) / Math.SQRT2 + diagonal) / (3 * G)).toBeCloseTo(1, 2);
    expect(Math.max(...forcesOf(solver).map(Math.abs))).toBeLessThan(3 * G);
  });

  it.each([
    ["a braced cloth", { type: "cloth", columns: 4, rows: 4, pin: "top", shear: true }],
    ["a chain pulled straight", { type: "chain", from: [0, 0], to: [10, 0], links: 10, pin: "both" }],
  ])("keeps %s close to its lengths, and gives it no energy", (_, builder) => {
    const solver = solverOf({
      solver: direct,
      world: { gravity: [2, -9, 4] },
      builders: [{ id: "it", ...builder }],
    });
    for (let frame = 1; frame <= 30; frame++) {
      const { kinetic, potential } = measureEnergy(runTo(solver, frame));
      expect(kinetic + potential).toBeLessThan(1e-6);
      expect(measureResidual(solver).max).toBeLessThan(2e-4);
    }
  });

  it("holds a heavy sphere on light ones, and rewinds their contacts to the bit", () => {
    const particles = [1, 1, 1000].map((mass, place) => ({
      position: [0, 0.6 + 1.1 * place],
      radius: 0.5,
      mass,
    }));
    const scene = { solver: direct, world: { ground: {}, collisions: true }, particles };
    const solver = run(scene, 20);
    const keyframe = solver.save();
    expectNear(positionOf(runTo(solver, 60), 2), [0, 2.5, 0]);
    solver.restore(keyframe);
    expect(runTo(solver, 60).arena).toEqual(run(scene, 60).arena);
  });

  it("slides on the ground as far as friction lets it", () => {
    const particles = [{ position: [0, 0], velocity: [3, 0] }];
    expectNear(
      positionOf(run({ solver: direct, world: { ground: { friction: 0.5 } }, particles }, 60), 0)[0],
      9 / G,
      0.03,
    );
  });

  it.each([2, 3])("rests hinged boxes on their limits in %i dimensions", (dimension) => {
    const solver = run(boxes(direct, dimension, [1, 50], { type: "hinge", limit: [-20, 20] }), 90);
    const [once, twice] = [20, 40].map((degrees) => (degrees * Math.PI) / 180);
    expectNear(positionOf(solver, "b1"), [
      Math.cos(once) + Math.cos(twice) / 2,
      -Math.sin(once) - Math.sin(twice) / 2,
      0,
    ]);
    expectNear(forcesOf(solver), [51 * G, 50 * G], 1e-4);
  });

  it("holds a long welded beam level", () => {
    expectNear(
      positionOf(run(boxes(direct, 3, Array(20).fill(1), { type: "weld" }), 5), "b19"),
      [19.5, 0, 0],
    );
  });
});

it.each([
  [{ type: "chain", from: [0, 0], to: [1, 0], links: 2500 }, "more than 5,000 particles"],
  [{ type: "cloth", columns: 30, rows: 30, shear: true, bend: true }, "more than"],
])("refuses a scene that is too large for one work item", (builder, limit) => {
  expect(
    diagnosticsOf({ solver: direct, builders: [{ id: "it", ...builder }] }).filter(
      ({ severity }) => severity === "error",
    ),
  ).toMatchObject([{ marked: '"direct"', message: expect.stringContaining(limit) }]);
});
