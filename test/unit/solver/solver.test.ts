import { describe, expect, it } from "vitest";
import { ConstraintState } from "../../../src/constraints/system";
import { inspectNext } from "../../../src/session/snapshot/inspection";
import { Role, startOfFrame } from "../../../src/solver/cursor";
import { measureEnergy, measureResidual } from "../../../src/solver/measure";
import { hasConverged, hasStalled, Health, healthOf } from "../../../src/solver/outcome";
import { Stepper } from "../../../src/solver/stepper";
import {
  runTo,
  solverOf,
  stepOnce,
  expectNear,
  pin,
  positionOf,
  measurementOf,
  run,
  velocityOf,
} from "./support";

const chain = (links, solver, more = {}) => ({
  solver,
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [2 * links, 0], links, length: links, ...more }],
});
const orderOf = (solver, pass = 0) => [...solver.orderAt({ ...solver.cursor, pass })];

describe("a substep", () => {
  it("falls by g h² n (n + 1) / 2, and ignores a pin's velocity", () => {
    const particles = [{ position: [0, 0] }, pin([1, 0], { velocity: [5, 5] })];
    const solver = run({ solver: { substeps: 4 }, world: { gravity: [0, -10], dt: 0.1 }, particles }, 5);
    expectNear(positionOf(solver, 0), [0, (-10 * 0.025 ** 2 * 20 * 21) / 2]);
    expect(positionOf(solver, 1)).toEqual([1, 0, 0]);
  });

  it("reaches the terminal speed g (1 + drag h) / drag", () => {
    const solver = run({ world: { gravity: [0, -10], drag: 4 }, particles: [{ position: [0, 0] }] }, 600);
    expectNear(velocityOf(solver, 0), [0, (-10 * (1 + 4 / 60)) / 4]);
  });

  it("takes events, forces, predict, passes with their contacts, and velocities in turn", () => {
    const solver = solverOf({
      solver: { passes: 2 },
      world: { ground: { y: 0 } },
      particles: [pin([0, 1]), { position: [0, 0] }],
      constraints: [
        { type: "spring", a: 0, b: 1, stiffness: 1 },
        { a: 0, b: 1 },
      ],
      events: [{ frame: 1, impulse: [1, 0], on: "P1" }],
    });
    const work = [];
    while (solver.at.frame === 0) {
      work.push(`${solver.stageAt(solver.at).name} ${solver.nextConstraint} ${solver.nextContact}`);
      stepOnce(solver);
    }
    const pass = ["pass 1 -1", "pass -1 0"];
    expect(work).toEqual([
      "events -1 -1",
      "forces 0 -1",
      "predict -1 -1",
      ...pass,
      ...pass,
      "velocities -1 -1",
    ]);
  });

  it("shows a still solve's springs, but never applies them", () => {
    const particles = [{ position: [0, 0] }, { position: [3, 0] }];
    const solver = solverOf({
      particles,
      constraints: [{ type: "spring", a: 0, b: 1, length: 1, stiffness: 5 }],
    });
    expect(solver.advance(startOfFrame(1))).toBe("done");
    expect(solver.at.role).toBe(Role.done);
    expect(solver.system.pose).toEqual(solver.model.nodes.pose);
    expect(measurementOf(solver)).toMatchObject({ force: 10, error: 2, residual: 0 });
  });

  it("mirrors a scene exactly when y points down", () => {
    const swing = (sign) =>
      run(
        {
          world: { gravity: [0, sign * 980], ground: { y: sign * 150, friction: 0.3, restitution: 0.5 } },
          builders: [{ type: "chain", id: "chain", from: [0, 0], to: [200, 0], links: 8, radius: 5 }],
        },
        90,
      );
    const [x, y] = positionOf(swing(-1), "chain[8]");
    expect(y).toBeLessThan(-100);
    expect(positionOf(swing(1), "chain[8]")).toEqual([x, -y, 0]);
  });
});

describe("orders", () => {
  it.each([
    ["input", {}, [0, 1, 2, 3, 4]],
    ["reverse", {}, [4, 3, 2, 1, 0]],
    ["colored", {}, [0, 2, 4, 1, 3]],
    ["from-pins", { pin: "end" }, [4, 3, 2, 1, 0]],
    ["from-pins", { pin: "both" }, [0, 4, 1, 3, 2]],
    ["from-pins", { pin: "none" }, [0, 1, 2, 3, 4]],
    [["chain.link[3]", "chain.link[1]"], {}, [3, 1, 0, 2, 4]],
  ])("%j with %j", (order, more, expected) => {
    expect(orderOf(solverOf(chain(5, { order }, more)))).toEqual(expected);
  });

  it("alternates across substeps and frames", () => {
    const solver = solverOf({ ...chain(2, { order: "alternating", passes: 3 }), world: {} });
    const firsts = () => [0, 1, 2].map((pass) => orderOf(solver, pass)[0]);
    expect(firsts()).toEqual([0, 1, 0]);
    runTo(solver, 1);
    expect(firsts()).toEqual([1, 0, 1]);
  });

  it("shuffles afresh each pass, by the seed alone", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => solverOf(chain(12, { order: "random", seed })));
    expect(orderOf(first, 3).toSorted((a, b) => a - b)).toEqual([...Array(12).keys()]);
    expect(orderOf(first, 4)).not.toEqual(orderOf(first, 3));
    expect(orderOf(again, 4)).toEqual(orderOf(first, 4));
    expect(orderOf(other, 4)).not.toEqual(orderOf(first, 4));
  });
});

describe("methods", () => {
  const rateOf = (settings) => {
    const solver = run(chain(6, settings), 100);
    const before = measureResidual(solver).rms;
    return Math.sqrt(measureResidual(runTo(solver, 102)).rms / before);
  };

  it.each(["input", "reverse", "colored"])("Gauss-Seidel in %s order leaves cos²(π / 2n)", (order) => {
    expectNear(rateOf({ order }), Math.cos(Math.PI / 12) ** 2, 1e-6);
  });

  it("Jacobi leaves cos(π / 2n), and averaged Jacobi half way from that to 1", () => {
    expectNear(rateOf({ method: "jacobi" }), Math.cos(Math.PI / 12), 1e-6);
    expectNear(rateOf({ method: "jacobi-averaged" }), (1 + Math.cos(Math.PI / 12)) / 2, 1e-6);
  });

  it.each([
    ["input", (n) => (n * (n - 1)) / 2],
    ["reverse", (n) => (n * (n + 1)) / 2 - 1],
  ])("one pass in %s order hangs too long by the known multiple of g h²", (order, multiple) => {
    const scene = {
      ...chain(8, { order, passes: 1 }, { to: [0, -8] }),
      world: { gravity: [0, -10], drag: 8 },
    };
    expectNear(positionOf(run(scene, 600), "chain[8]"), [0, -8 - (10 * multiple(8)) / 3600]);
  });
});

describe("measures and outcomes", () => {
  const triangle = (length) => ({
    particles: [pin([0, 0]), pin([4, 0]), { position: [2, 1] }],
    constraints: [0, 1].map((a) => ({ a, b: 2, length })),
  });

  it("counts slack ropes as 0, and leaves out springs and disabled links", () => {
    const constraints = [
      { length: 1 },
      { type: "rope", length: 9 },
      { type: "spring", length: 20, stiffness: 1 },
      { length: 30, enabled: false },
    ].map((keys) => ({ a: 0, b: 1, ...keys }));
    const solver = solverOf({ particles: [pin([0, 0]), { position: [3, 0] }], constraints });
    expect(measureResidual(solver)).toEqual({ max: 2, rms: Math.SQRT2 });
  });

  it("converges where the lengths can hold, and stalls where they cannot", () => {
    const possible = run(triangle(3), 100);
    expect(hasConverged(possible.model, measureResidual(possible).max)).toBe(true);
    const impossible = run(triangle(1), 100);
    const earlier = impossible.system.pose.slice();
    const { max } = measureResidual(runTo(impossible, 102));
    expect([hasConverged(impossible.model, max), hasStalled(impossible.system.pose, earlier, max)]).toEqual([
      false,
      true,
    ]);
  });

  it("diverges from omega 2 on", () => {
    expect(healthOf(run(chain(3, { omega: 1.9 }, { length: 5.9 }), 200))).toBe(Health.sound);
    expect(healthOf(run(chain(3, { omega: 4 }), 40))).toBe(Health.runaway);
    expect(healthOf(run(chain(3, { omega: 4 }), 2000))).toBe(Health.nonFinite);
  });

  it("trades a spring's energy with gravity's and the motion's", () => {
    const solver = solverOf({
      solver: { substeps: 100 },
      world: {},
      particles: [pin([0, 0]), { position: [2, 0], mass: 2 }],
      constraints: [{ type: "spring", a: 0, b: 1, length: 1, stiffness: 40 }],
    });
    expect(measureEnergy(solver)).toEqual({ kinetic: 0, potential: 20 });
    const { kinetic, potential } = measureEnergy(runTo(solver, 20));
    expect(kinetic).toBeGreaterThan(10);
    expectNear(kinetic + potential, 20, 0.05);
  });
});

it("a sweep over nodes has a work item for each free one, which can be tried", () => {
  const { model } = solverOf({
    world: {},
    particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }],
  });
  const nudge = {
    over: "nodes",
    changes: "pose",
    solve({ system }, node, to) {
      to[3 * node + 1] += system.inverseMass[node];
      return ConstraintState.active;
    },
  };
  const stepper = new Stepper(model, {
    stages: [{ role: Role.solve, name: "pass", passes: 1, sweeps: [nudge] }],
  });
  expect(inspectNext(stepper)).toMatchObject({ title: "P1" });
  expect(stepper.tryNext().moves).toEqual([{ node: 1, delta: [0, 1, 0], turn: null }]);
  expect(runTo(stepper, 3).system.pose[4]).toBe(3);
});
