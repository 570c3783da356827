import { describe, expect, it } from "vitest";
import { inspectNext } from "../../../../src/session/snapshot/inspection";
import { measureEnergy } from "../../../../src/solver/measure";
import {
  expectNear,
  measurementOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
  workingOf,
} from "../support";
import { G, H, boxes, heavyChain, passesTo, stretchedChain, swing, weight } from "./chains";

const avbd = { method: "avbd" };

describe("a load of 500 times a link", () => {
  it.each([1, 100])("sags under a tenth of the default's, where a metre is %i", (metre) => {
    const [own, usual] = [avbd, {}].map((solver) => swing(heavyChain(solver, 500, { metre }), 700));
    expect(own.rest).toBeLessThan(usual.rest / 10);
    expect(own.peak).toBeLessThan(usual.peak / 10);
    expect(measurementOf(own.solver).force / (519 * G * metre)).toBeCloseTo(1, 1);
  });

  it("stretches less as growth rises", () => {
    const [slow, quick] = [10, 1000].map((growth) => swing(heavyChain({ ...avbd, growth }, 500), 120).peak);
    expect(quick).toBeLessThan(slow / 3);
  });

  it("swings alike in any units of length and mass", () => {
    const tipOf = (metre, kilogram) =>
      positionOf(run(heavyChain(avbd, 500, { metre, kilogram }), 60), 20).map((part) => part / metre);
    expectNear(tipOf(300, 1e-3), tipOf(1, 1), 1e-5);
    expectNear(tipOf(1e-3, 70), tipOf(1, 1), 1e-5);
  });
});

describe("one link", () => {
  it("starts with the step of a spring as stiff as its mass, and then gains that pull", () => {
    const solver = solverOf({ ...weight(avbd), world: {} });
    while (solver.nextNode < 0) stepOnce(solver);
    const fall = G * H * H;
    expect(inspectNext(solver)).toMatchObject({ title: "P1", type: "particle", node: 1 });
    expectNear(workingOf(solver).trial.moves[0].delta, [0, fall / 2, 0], 1e-12);
    stepOnce(solver);
    const { terms } = workingOf(solver);
    expectNear([terms["λ′"], terms["k′"]], [fall, 2 + 100 * fall], 1e-9);
  });

  it.each(["rod", "rope"])("as a %s carries the weight", (type) => {
    const solver = run(weight(avbd, { type }), 200);
    expectNear([measurementOf(solver).force, positionOf(solver, 1)[1]], [2 * G, -1], 1e-4);
  });

  it("with compliance stretches by that times the load", () => {
    expectNear(measurementOf(run(weight(avbd, { compliance: 1e-3 }), 600)).error, 2 * G * 1e-3, 1e-6);
  });

  it("as a slack rope lets its end fall freely", () => {
    const solver = run({ ...weight(avbd, { type: "rope" }, [0, -0.5]), world: {} }, 10);
    expectNear(positionOf(solver, 1)[1], -0.5 - G * H * H * 55);
  });

  it("mends a twentieth of an old error in a substep", () => {
    const scene = { ...weight({ ...avbd, passes: 50 }, {}, [0, -2]), world: { gravity: [0, 0] } };
    expectNear(measurementOf(run(scene, 1)).error, 0.95);
  });

  it("breaks at its force", () => {
    expect([19, 21].map((breakForce) => measurementOf(run(weight(avbd, { breakForce }), 30)).state)).toEqual([
      "broken",
      "active",
    ]);
  });
});

it("takes the particles as the order of the constraints meets them", () => {
  const turnsUnder = (order) => {
    const [solver, nodes] = [solverOf(stretchedChain({ ...avbd, order })), []];
    for (; nodes.length < 3; stepOnce(solver)) nodes.push(solver.nextNode);
    return nodes;
  };
  expect([turnsUnder("input"), turnsUnder("reverse")]).toEqual([
    [1, 2, 3],
    [19, 20, 18],
  ]);
});

it("ends a still solve at the nearest pose that holds", () => {
  const particles = [{ position: [0, 0], mass: 3 }, { position: [3, 4] }, pin([9, 9])];
  const scene = { solver: avbd, particles, constraints: [{ a: 0, b: 1, length: 1 }] };
  expectNear([...run(scene, 3000).system.pose.subarray(0, 6)], [0.6, 0.8, 0, 1.2, 1.6, 0], 1e-6);
  expect(passesTo(1e-6, stretchedChain(avbd))).toBeLessThan(2287);
});

describe("on the ground", () => {
  const sliding = (gravity, velocity) => ({
    solver: avbd,
    world: { gravity, ground: { friction: 0.5 } },
    particles: [{ position: [0, 0], velocity }],
  });

  it("a particle slides as far as friction lets it, and does not creep on a gentle slope", () => {
    expectNear(positionOf(run(sliding([0, -G], [3, 0]), 60), 0)[0], 9 / G, 0.04);
    expectNear(positionOf(run(sliding([3, -G], [0, 0]), 200), 0)[0], 0, 1e-3);
  });

  it("a spinning box comes to rest, and rewinds to the bit", () => {
    const bodies = [{ position: [0, 1, 0], shape: { box: [1, 0.2, 0.2] }, angularVelocity: [1, 2, 3] }];
    const scene = { solver: avbd, world: { ground: { friction: 0.5 } }, bodies };
    const solver = run(scene, 40);
    const keyframe = solver.save();
    const rested = runTo(solver, 200).arena.slice();
    expectNear([positionOf(solver, 0)[1], measureEnergy(solver).kinetic], [0.1, 0], 1e-3);
    solver.restore(keyframe);
    expect(runTo(solver, 200).arena).toEqual(rested);
  });

  it("light spheres hold a heavy one", () => {
    const particles = [1, 1, 100].map((mass, place) => ({ position: [0, 0.5 + place], radius: 0.5, mass }));
    expectNear(
      positionOf(run({ solver: avbd, world: { ground: {}, collisions: true }, particles }, 200), 2)[1],
      2.5,
      0.01,
    );
  });
});

it.each([2, 3])("rests hinged boxes on their limits in %i dimensions", (dimension) => {
  const solver = run(boxes(avbd, dimension, [1, 5], { type: "hinge", limit: [-20, 20] }), 200);
  const [once, twice] = [20, 40].map((degrees) => (degrees * Math.PI) / 180);
  expectNear(
    positionOf(solver, "b1"),
    [Math.cos(once) + Math.cos(twice) / 2, -Math.sin(once) - Math.sin(twice) / 2, 0],
    0.01,
  );
  expect(measurementOf(solver).force / (6 * G)).toBeCloseTo(1, 1);
});
