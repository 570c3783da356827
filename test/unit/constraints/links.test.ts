import { describe, expect, it } from "vitest";
import {
  diagnosticsOf,
  expectNear,
  pin,
  positionOf,
  measurementOf,
  run,
  runTo,
  solverOf,
  velocityOf,
  workingOf,
} from "../solver/support";

const pair = (keys, more = {}, second = {}) => ({
  particles: [pin([0, 0]), { position: [0, -1], ...second }],
  constraints: [{ a: 0, b: 1, ...keys }],
  ...more,
});
const settling = (solver) => ({ solver, world: { gravity: [0, -10], drag: 8 } });
const WEIGHTLESS = { world: { gravity: [0, 0] } };

describe("a rod", () => {
  it("splits its correction by inverse mass, and shows the arithmetic", () => {
    const solver = solverOf({
      particles: [{ position: [0, 0], mass: 3 }, { position: [3, 4] }],
      constraints: [{ type: "distance", a: 0, b: 1, length: 1 }],
    });
    expect(workingOf(solver).terms).toMatchObject({ d: [3, 4, 0], dist: 5, error: 4, step: 3, k: 0.6 });
    expectNear(runTo(solver, 1).system.pose, [0.6, 0.8, 0, 1.2, 1.6, 0]);
  });

  it("leaves (1 - stiffness) of the error each pass", () => {
    expectNear(measurementOf(run(pair({ length: 0.5, stiffness: 0.3 }), 4)).error, 0.5 * 0.7 ** 4);
  });

  it.each([
    { passes: 1 },
    { passes: 20 },
    { passes: 3, substeps: 5 },
    { passes: 30, method: "jacobi", omega: 0.6 },
  ])("stretches by compliance times weight with %j", (solver) => {
    const reading = measurementOf(run(pair({ compliance: 0.01 }, settling(solver)), 400));
    expectNear([reading.error, reading.force, reading.residual], [0.1, 10, 0], 1e-7);
  });

  it("loads the top of 19 links with their 190 N", () => {
    const builders = [{ type: "chain", id: "chain", from: [0, 0], to: [0, -19], links: 19 }];
    expectNear(measurementOf(run({ ...settling({ passes: 10 }), builders }, 400)).force, 190, 1e-6);
  });

  it("damps the given share of the separating speed, by inverse mass", () => {
    const particles = [
      { position: [0, 0], mass: 3 },
      { position: [1, 0], velocity: [4, 0] },
    ];
    const solver = run(
      { ...WEIGHTLESS, particles, constraints: [{ a: 0, b: 1, stiffness: 0, damping: 0.25 }] },
      1,
    );
    expectNear([velocityOf(solver, 0)[0], velocityOf(solver, 1)[0]], [0.25, 3.25]);
  });

  it("rings at its frequency whatever the mass, and dies away by its damping ratio", () => {
    const scene = pair(
      { length: 0.9, frequency: 2, dampingRatio: 0.1 },
      { ...WEIGHTLESS, solver: { substeps: 400, passes: 1 } },
      { mass: 7 },
    );
    const [angular, ratio, time] = [4 * Math.PI, 0.1, 0.6];
    const damped = angular * Math.sqrt(1 - ratio ** 2);
    const swing = Math.cos(damped * time) + ((ratio * angular) / damped) * Math.sin(damped * time);
    expectNear(measurementOf(run(scene, 36)).error, 0.1 * Math.exp(-ratio * angular * time) * swing, 2e-4);
  });

  it.each([
    [{ stiffness: 1, compliance: 0.1 }, "error", "0.1"],
    [{ dampingRatio: 0.5 }, "error", "0.5"],
    [{ stiffness: 20 }, "warning", "20"],
    [{ type: "spring", stiffness: 1, damping: -2 }, "warning", "-2"],
  ])("objects to %j", (keys, severity, marked) => {
    expect(diagnosticsOf(pair(keys))).toMatchObject([{ severity, marked }]);
  });
});

describe("a rope", () => {
  it("falls freely until it is taut, and is then active at exactly its length", () => {
    const solver = solverOf(
      pair({ type: "rope", length: 2, damping: 0.5 }, { world: { gravity: [0, -10] } }),
    );
    expect(measurementOf(runTo(solver, 12))).toEqual({ state: "slack", error: 0, residual: 0, force: 0 });
    expectNear(velocityOf(solver, 1), [0, -2]);
    const { state, error, force } = measurementOf(runTo(solver, 60));
    expect(state).toBe("active");
    expectNear([error, force], [0, 10]);
  });

  it("gives back what it pulled when compliant, but never pushes", () => {
    const scene = pair({ type: "rope", length: 0.9, compliance: 1e-4 });
    scene.particles.push(pin([0, -0.5]));
    scene.constraints.push({ type: "ball", a: 2, b: 1 });
    const solver = run(scene, 1);
    const pulled = solver.system.multipliers[0];
    expect(pulled).toBeGreaterThan(0);
    expect(workingOf(solver).terms.step).toBe(-pulled);
    expect(measurementOf(runTo(solver, 3)).state).toBe("slack");
  });
});

describe("a spring", () => {
  const spring = (keys, more, second) => pair({ type: "spring", stiffness: 50, ...keys }, more, second);

  it("stretches by weight over stiffness", () => {
    const { error, force } = measurementOf(run(spring({}, settling({}), { mass: 2 }), 600));
    expectNear([error, force], [0.4, 20]);
  });

  it("swings with the period 2π √(m / k), and keeps its amplitude", () => {
    const stiffness = 4 * Math.PI ** 2;
    const solver = run(spring({ stiffness, length: 0 }, { ...WEIGHTLESS, solver: { substeps: 10 } }), 600);
    expectNear(positionOf(solver, 1), [0, -1], 1e-4);
  });

  it.each([
    ["axial", [0, -1], [0, -6, 0]],
    ["full", [0, -1], [4, -6, 0]],
    ["axial", [0, 0], [0, 0, 0]],
    ["full", [0, 0], [4, -6, 0]],
  ])("damps in %s mode with its end at %j", (dampingMode, position, force) => {
    const scene = spring({ length: 1, damping: 2, dampingMode }, WEIGHTLESS, { position, velocity: [2, -3] });
    expectNear(workingOf(solverOf(scene)).terms.forceOnA, force);
  });
});
