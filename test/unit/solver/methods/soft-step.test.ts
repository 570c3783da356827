import { describe, expect, it } from "vitest";
import { measureEnergy } from "../../../../src/solver/measure";
import { expectNear, measurementOf, pin, positionOf, run, runTo, solverOf } from "../support";

const G = 9.81;
const softStep = (more) => ({ method: "soft-step", passes: 1, substeps: 4, ...more });
const angular = (hertz) => 2 * Math.PI * hertz;

const link = (solver, { mass = 2, stretch = 0, world = {} } = {}) => ({
  solver: softStep(solver),
  world,
  particles: [pin([0, 0]), { position: [0, -1 - stretch], mass }],
  constraints: [{ a: 0, b: 1, length: 1 }],
});

describe("the spring that a rod stands for", () => {
  it.each([
    [{ hertz: 5 }, 2, 5],
    [{ hertz: 5 }, 500, 5],
    [{ hertz: 5, passes: 6, dampingRatio: 0.7, relaxPasses: 0 }, 2, 5],
    [{}, 2, 60],
    [{ substeps: 1 }, 2, 15],
  ])("with %j lets %i kg down by g / Ω², at %i Hz", (solver, mass, hertz) => {
    const { error, force } = measurementOf(run(link(solver, { mass }), 240));
    expectNear([(error * angular(hertz) ** 2) / G, force / (mass * G)], [1, 1], 1e-4);
  });

  it("has its frequency and its damping ratio, while nothing relaxes it", () => {
    const [hertz, dampingRatio] = [2, 0.1];
    const settings = { hertz, dampingRatio, relaxPasses: 0, substeps: 200 };
    const solver = solverOf(link(settings, { stretch: 0.1, world: { gravity: [0, 0] } }));
    const decay = dampingRatio * angular(hertz);
    const ringing = angular(hertz) * Math.sqrt(1 - dampingRatio ** 2);
    for (let frame = 1; frame <= 60; frame++) {
      const t = frame / 60;
      const exact =
        Math.exp(-decay * t) * (Math.cos(ringing * t) + (decay / ringing) * Math.sin(ringing * t));
      expectNear(measurementOf(runTo(solver, frame)).error / 0.1, exact, 0.003);
    }
  });

  it("is that of its own two ends, so a load below stretches it the more", () => {
    const scene = link({ hertz: 10, passes: 20 }, { mass: 1 });
    scene.particles.push({ position: [0, -2], mass: 9 });
    scene.constraints.push({ a: 1, b: 2 });
    const solver = run(scene, 300);
    const stretches = [0, 1].map((c) => (measurementOf(solver, c).error * angular(10) ** 2) / G);
    expectNear(stretches, [10 * 1, 9 * (1 + 1 / 9)], 1e-4);
  });

  it("at 0 Hz leaves an error as it is", () => {
    expectNear(measurementOf(run(link({ hertz: 0 }, { stretch: 0.1 }), 30)).error, 0.1);
  });
});

it("sinks a ball into the ground as a spring of twice contactHertz does", () => {
  const scene = {
    solver: softStep({ contactHertz: 4, contactDampingRatio: 1 }),
    world: { ground: { y: 0 } },
    particles: [{ position: [0, 0.5], radius: 0.5, mass: 7 }],
  };
  expectNear(0.5 - positionOf(run(scene, 180), 0)[1], G / angular(8) ** 2);
});

describe("relaxing", () => {
  const mended = (relaxPasses) => {
    const scene = link({ relaxPasses }, { stretch: 0.5, world: { gravity: [0, 0] } });
    scene.constraints[0].type = "rope";
    return run(scene, 2);
  };

  it("takes out the energy that the bias put in, and leaves the error mended", () => {
    const [relaxed, not] = [mended(1), mended(0)];
    expect(measurementOf(relaxed).error).toBeLessThan(0.1);
    expect(measureEnergy(relaxed).kinetic).toBeLessThan(1e-20);
    expect(measureEnergy(not).kinetic).toBeGreaterThan(10);
  });
});

it("gives the same motion in pixels as in metres", () => {
  const endOf = (unit) => {
    const builders = [{ type: "chain", id: "it", from: [0, 0], to: [5 * unit, 0], links: 10, endMass: 20 }];
    const world = { gravity: [0, -G * unit], ground: { y: -3 * unit, friction: 0.3, restitution: 0.3 } };
    return positionOf(run({ solver: softStep(), world, builders }, 70), 10).map((part) => part / unit);
  };
  expectNear(endOf(64), endOf(1), 1e-9);
});
