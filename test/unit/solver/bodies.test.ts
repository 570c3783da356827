import { describe, expect, it } from "vitest";
import { magnitude, subtract } from "../../../src/math/vec3";
import { measureEnergy } from "../../../src/solver/measure";
import {
  directionOf,
  expectNear,
  momentumOf,
  positionOf,
  run,
  runTo,
  solverOf,
  spinOf,
  velocityOf,
} from "./support";

const alone = (body, more = {}) => ({
  world: { gravity: [0, 0, 0] },
  bodies: [{ position: [0, 0, 0], ...body }],
  ...more,
});
const onGround = (body, ground, solver = {}) =>
  alone(body, { solver, world: { gravity: [0, -10, 0], ground } });

describe("a free body", () => {
  it.each(["dynamic", "kinematic"])("turns by exactly its spin times the time when %s", (motion) => {
    const solver = run(alone({ motion, angularVelocity: [0, 0, 20], velocity: [1, 0, 0] }), 60);
    expectNear(
      [...directionOf(solver, 0, [1, 0, 0]), ...positionOf(solver, 0)],
      [Math.cos(20), Math.sin(20), 0, 1, 0, 0],
    );
  });

  it("ignores gravity and impulses unless it is dynamic", () => {
    const events = [{ frame: 1, impulse: [1, 0, 0], at: [0, 1, 0], on: "B0" }];
    for (const motion of ["static", "kinematic"]) {
      const solver = run(alone({ motion, orientation: [1, 2, 3, 4] }, { world: {}, events }), 5);
      expect(solver.system.pose).toEqual(solver.model.nodes.pose);
    }
  });

  it("loses its spin to angular drag", () => {
    expectNear(spinOf(run(alone({ angularVelocity: [0, 2, 0], angularDrag: 3 }), 60), 0), [
      0,
      2 / 1.05 ** 60,
      0,
    ]);
  });

  it.each([
    [{ box: [1, 2, 3] }, (2 * (1 + 4)) / 12],
    [{ sphere: 3 }, 0.4 * 2 * 9],
  ])("takes an impulse at a point of its own frame, with the inertia of %j", (shape, inertia) => {
    const events = [{ frame: 1, impulse: [4, 0, 0], at: [0.5, 0, 0], on: "B0" }];
    const solver = run(alone({ mass: 2, shape, orientation: [0, 0, 1, 1] }, { events }), 1);
    expectNear([...velocityOf(solver, 0), ...spinOf(solver, 0)], [2, 0, 0, 0, 0, -2 / inertia]);
    expectNear(measureEnergy(solver).kinetic, 4 + 2 / inertia);
  });

  it("flips when spun about its middle axis, keeping energy and angular momentum", () => {
    const solver = solverOf(
      alone({ shape: { box: [1, 2, 3] }, angularVelocity: [0.01, 4, 0] }, { solver: { substeps: 4 } }),
    );
    const [{ kinetic }, { angular }] = [measureEnergy(solver), momentumOf(solver)];
    const ups = Array.from(
      { length: 60 },
      (_, tenth) => directionOf(runTo(solver, 10 * tenth), 0, [0, 1, 0])[1],
    );
    expect(Math.min(...ups)).toBeLessThan(-0.99);
    expectNear(measureEnergy(solver).kinetic, kinetic);
    expect(magnitude(subtract(momentumOf(solver).angular, angular))).toBeLessThan(0.01 * magnitude(angular));
  });

  it("gains no energy even at radians a substep", () => {
    const solver = solverOf(alone({ shape: { box: [0.1, 1, 5] }, angularVelocity: [90, 80, 70] }));
    const { kinetic } = measureEnergy(solver);
    expect(measureEnergy(runTo(solver, 200)).kinetic).toBeLessThan(1.000001 * kinetic);
  });
});

describe("a body on the ground", () => {
  it.each([{}, { substeps: 10, passes: 1 }, { method: "jacobi" }])(
    "lands on a corner and comes to rest on a face with %j",
    (settings) => {
      const solver = run(
        onGround({ position: [0, 3, 0], orientation: [0.2, 0.1, 0.15, 1] }, { friction: 0.6 }, settings),
        240,
      );
      const rest = positionOf(solver, 0);
      expectNear(rest[1], 1, 1e-4);
      expectNear(positionOf(runTo(solver, 360), 0), rest, 1e-4);
      expectNear([...velocityOf(solver, 0), ...spinOf(solver, 0)], [0, 0, 0, 0, 0, 0], 1e-3);
    },
  );

  it("slides v² / 2 μ g", () => {
    const solver = run(
      onGround(
        { position: [0, 0.5, 0], shape: { box: [2, 1, 2] }, velocity: [4, 0, 0] },
        { friction: 0.4 },
        { substeps: 4 },
      ),
      90,
    );
    expectNear(positionOf(solver, 0), [2, 0.5, 0], 0.02);
  });

  it("topples a tall box that friction trips", () => {
    const solver = run(
      onGround(
        { position: [0, 2, 0], shape: { box: [0.5, 4, 1] }, velocity: [4, 0, 0] },
        { friction: 0.9 },
        { substeps: 4 },
      ),
      180,
    );
    expectNear(positionOf(solver, 0)[1], 0.25, 1e-3);
  });

  it("rolls a sliding sphere at 5/7 of its speed", () => {
    const solver = run(
      onGround({ position: [0, 0.5, 0], shape: { sphere: 0.5 }, velocity: [7, 0, 0] }, { friction: 0.5 }),
      60,
    );
    expectNear([...velocityOf(solver, 0), ...spinOf(solver, 0)], [5, 0, 0, 0, 0, -10]);
  });

  it.each([0.91, 0.5, -3])("lifts out a box that starts at height %d without launching it", (y) => {
    const solver = solverOf(onGround({ position: [0, y, 0] }, { friction: 0.5 }));
    const heights = Array.from({ length: 120 }, (_, frame) => positionOf(runTo(solver, frame + 1), 0)[1]);
    expect(Math.max(...heights)).toBeLessThan(1.05);
    expectNear(heights.at(-1), 1, 1e-3);
  });
});
