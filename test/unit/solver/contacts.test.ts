import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { distanceBetween } from "../../../src/math/vec3";
import { CONTACT_STRIDE } from "../../../src/protocol";
import { displace } from "../../../src/solver/displace";
import { shownContacts } from "../../../src/solver/contacts/shown";
import { SpatialHash } from "../../../src/solver/contacts/spatial-hash";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { measureEnergy } from "../../../src/solver/measure";
import {
  METHODS,
  expectNear,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
  velocityOf,
  workingOf,
} from "./support";

const dropped = (particle, ground, more = {}) => ({
  world: { gravity: [0, -10], ground },
  particles: [{ radius: 0.5, ...particle }],
  ...more,
});
const colliding = (particles, more = {}) => ({
  world: { gravity: [0, 0], collisions: true },
  particles: particles.map((particle) => ({ radius: 0.5, ...particle })),
  ...more,
});
const example = (name) => readFileSync(`examples/${name}.scene.json`, "utf8");

function atFirstPass(scene) {
  const solver = solverOf(scene);
  solver.advance(startOfPass(ORIGIN, 0));
  return solver;
}

describe("the ground", () => {
  it.each(METHODS)("holds a particle at its radius under %s, at rest even if it is bouncy", (method) => {
    const solver = run(
      dropped({ position: [0, 3] }, { y: 1, restitution: 0.5 }, { solver: { method } }),
      240,
    );
    expectNear([...positionOf(solver, 0), ...velocityOf(solver, 0)], [0, 1.5, 0, 0, 0, 0]);
  });

  it("returns restitution times the approach speed", () => {
    const solver = run(dropped({ position: [0, 0.55], velocity: [2, -6] }, { restitution: 0.75 }), 1);
    expectNear(velocityOf(solver, 0), [2, 0.75 * (6 + 10 / 60)]);
  });

  it.each([0, 0.9])("does not launch a particle that starts inside it, at restitution %d", (restitution) => {
    const solver = run(dropped({ position: [0, -4] }, { restitution }), 1);
    expectNear([...positionOf(solver, 0), ...velocityOf(solver, 0)], [0, 0.5, 0, 0, 0, 0]);
  });

  it("does not hold back a particle that is on its way out", () => {
    expectNear(velocityOf(run(dropped({ position: [0, 0], velocity: [0, 3] }, {}), 1), 0), [0, 3 - 10 / 60]);
  });

  it("slows a slide by μ g whatever the mass, and never reverses it", () => {
    const solver = solverOf(
      dropped({ position: [0, 0.5, 0], velocity: [3, 0, 4], mass: 7 }, { friction: 0.25 }),
    );
    expectNear(velocityOf(runTo(solver, 60), 0), [1.5, 0, 2]);
    expectNear(velocityOf(runTo(solver, 180), 0), [0, 0, 0]);
  });
});

describe.each([1, 10])("what starts in the ground, at %d substeps", (substeps) => {
  const weightless = (scene) => ({ solver: { substeps }, world: { gravity: [0, 0], ground: {} }, ...scene });
  const points = (...positions) => positions.map((position) => ({ position }));
  const cube = (id, center) => ({ type: "softCube", id, center, radius: 0.5 });
  const upright = points([0, -0.5], [0, 0.5]);
  const boxes = points([0, 0, 0], [0, 2, 0]);

  it.each([
    ["a rod", { particles: upright, constraints: [{ a: 0, b: 1 }] }, { P0: 0, P1: 1 }],
    [
      "a spring",
      { particles: upright, constraints: [{ type: "spring", stiffness: 99, a: 0, b: 1 }] },
      { P1: 1 },
    ],
    [
      "a rod, with y down",
      { yDown: true, particles: upright, constraints: [{ a: 0, b: 1 }] },
      { P0: -1, P1: 0 },
    ],
    ["a soft cube", { builders: [cube("a", [0, 0, 0])] }, { "a[13]": 1.7 }],
    ["a box that is barely in", { bodies: points([0, 0.95, 0]) }, { B0: 1 }],
    [
      "welded boxes",
      { bodies: boxes, constraints: [{ type: "weld", a: "B0", b: "B1", anchorA: [0, 1, 0] }] },
      { B0: 1, B1: 3 },
    ],
    [
      "a stack, but not what stands beside it",
      {
        builders: [
          cube("a", [0, 1.2, 0]),
          cube("b", [0, 4.9, 0]),
          cube("c", [0, 8.4, 0]),
          cube("d", [9, 2, 0]),
        ],
      },
      { "a[13]": 1.7, "b[13]": 5.4, "c[13]": 8.9, "d[13]": 2 },
    ],
  ])("comes out in one piece and at rest: %s", (_, scene, heights) => {
    const solver = run(weightless(scene), 5);
    expectNear(
      Object.keys(heights).map((id) => positionOf(solver, id)[1]),
      Object.values(heights),
    );
    expectNear(measureEnergy(solver).kinetic, 0);
  });

  it("does not take along a pin that it is tied to", () => {
    const scene = {
      particles: [pin([0, 1]), { position: [0, -1] }],
      constraints: [{ type: "rope", a: 0, b: 1 }],
    };
    const solver = run(weightless(scene), 5);
    expectNear([...positionOf(solver, 0), ...positionOf(solver, 1)], [0, 1, 0, 0, 0, 0]);
  });
});

describe("spheres", () => {
  it("share one velocity after a head-on hit", () => {
    const solver = run(
      colliding([
        { position: [0, 0], velocity: [4, 0] },
        { position: [2, 0], mass: 3 },
      ]),
      60,
    );
    expectNear([...velocityOf(solver, 0), ...velocityOf(solver, 1)], [1, 0, 0, 1, 0, 0]);
  });

  it.each(METHODS)("keep their momentum in a crowd under %s, and leave a pin where it is", (method) => {
    const crowd = Array.from({ length: 9 }, (_, i) => ({
      position: [(i % 3) * 1.1, Math.floor(i / 3) * 1.1],
      velocity: [1 - (i % 3), 2 - i / 2],
      mass: 1 + i,
    }));
    const free = solverOf(colliding(crowd, { solver: { method } }));
    const [before, { kinetic }] = [momentumOf(free).linear, measureEnergy(free)];
    expectNear(momentumOf(runTo(free, 30)).linear, before);
    expect(measureEnergy(free).kinetic).toBeLessThan(0.8 * kinetic);
    expect(positionOf(run(colliding(crowd.with(4, pin([1.1, 1.1])), { solver: { method } }), 30), 4)).toEqual(
      [1.1, 1.1, 0],
    );
  });

  it("part without speed if they start on one spot", () => {
    const solver = run(colliding([{ position: [0, 0] }, { position: [0, 0] }]), 10);
    expectNear([distanceBetween(solver.system.pose, 0, 1), measureEnergy(solver).kinetic], [1, 0]);
  });

  it.each([
    [{ type: "rod" }, 0],
    [{ type: "rope" }, 0],
    [{ type: "slider" }, 0],
    [{ type: "rod", enabled: false }, 1],
    [{ type: "spring", stiffness: 1 }, 1],
    [{ type: "shapeMatch", a: undefined, b: undefined, particles: [0, 1] }, 1],
  ])("joined by %j make %d contacts", (keys, count) => {
    const scene = colliding([{ position: [0, 0] }, { position: [0.5, 0] }], {
      constraints: [{ a: 1, b: 0, ...keys }],
    });
    expect(atFirstPass(scene).contacts.count).toBe(count);
  });

  it("are found by the spatial hash just as by trying every pair", () => {
    const coordinate = fc.double({ min: -4, max: 4, noNaN: true });
    const sphere = fc.tuple(
      coordinate,
      coordinate,
      coordinate,
      fc.constantFrom(0, 0.05, 0.3, 0.5, 0.55, 1.1, 6),
    );
    const property = fc.property(
      fc.array(sphere, { maxLength: 60, size: "max" }),
      fc.constantFrom(2, 3),
      (spheres, dimension) => {
        const centres = Float64Array.from(spheres.flatMap(([x, y, z]) => [x, y, dimension === 3 ? z : 0]));
        const hash = new SpatialHash(spheres.length, dimension);
        const { reach } = hash;
        reach.set(spheres.map((numbers) => numbers[3]));
        const [found, expected] = [[], []];
        hash.forEachOverlap(centres, (a, b) => found.push(`${a} ${b}`));
        for (const a of reach.keys()) {
          for (let b = a + 1; b < reach.length; b++) {
            if (reach[a] * reach[b] > 0 && distanceBetween(centres, a, b) < reach[a] + reach[b])
              expected.push(`${a} ${b}`);
          }
        }
        expect(found).toEqual(expected);
      },
    );
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

describe("contacts as steps", () => {
  const pile = {
    world: { gravity: [0, 0, 0], ground: {}, collisions: true },
    particles: [
      { position: [0, 1.2], radius: 0.5 },
      { position: [0, 0.25], radius: 0.5, mass: 2 },
    ],
    // The box is at height 1.35 once it has been predicted.
    bodies: [{ position: [5, 1.45, 0], velocity: [0, -6, 0], orientation: [0, 0, Math.tan(Math.PI / 8), 1] }],
  };

  it("come ground first, each with its arithmetic", () => {
    const solver = atFirstPass(pile);
    const steps = Array.from({ length: 4 }, () => {
      const derivation = workingOf(solver);
      stepOnce(solver);
      return derivation;
    });
    expect(steps.map(({ trial }) => trial.title)).toEqual([
      "P1~ground",
      "B0~ground:0",
      "B0~ground:4",
      "P0~P1",
    ]);
    expect(steps[0].terms).toMatchObject({ error: 0.25, wA: 0.5, step: 0.5 });
    expectNear([steps[1].terms.error, steps[1].terms.wA], [Math.SQRT2 - 1.35, 2.5]);
    expectNear(
      steps[3].trial.moves.map(({ delta }) => delta[1]),
      [0.2, -0.1],
    );
    expect(solver.at.pass).toBe(1);
  });

  it("have the derivatives that finite differences give", () => {
    const { contacts, system } = atFirstPass(pile);
    const direction = system.velocity.map((_, freedom) => Math.sin(freedom + 1));
    const slopes = [0, 1, 2, 3].map((contact) => {
      let slope = 0;
      contacts
        .pointOf(contact)
        .jacobian({ row() {}, derivative: (freedom, value) => (slope += value * direction[freedom]) });
      return slope;
    });
    const depths = () => [0, 1, 2, 3].map((contact) => contacts.pointOf(contact).depth);
    const before = depths();
    displace(system, direction, 1e-7);
    expectNear(
      depths().map((depth, contact) => (depth - before[contact]) / 1e-7),
      slopes,
      1e-5,
    );
  });

  it("are shown with their point, normal, depth and λ, and between frames only if they touch", () => {
    const solver = atFirstPass(pile);
    stepOnce(solver);
    expect([...shownContacts(solver).subarray(0, 10)]).toEqual([1, -1, 0, 0, 0, 0, 1, 0, 0, 0.5]);
    const shownAt = (y) => shownContacts(solverOf(dropped({ position: [0, y] }, {}))).length;
    expect([shownAt(0.5), shownAt(0.505)]).toEqual([CONTACT_STRIDE, 0]);
  });
});

describe("soft cubes", () => {
  const heightsOf = (solver, id) =>
    Array.from({ length: 27 }, (_, i) => positionOf(solver, `${id}[${i}]`)[1]);

  it("come to rest above the ground", () => {
    const solver = run(example("soft-cubes"), 480);
    const heights = [...heightsOf(solver, "left"), ...heightsOf(solver, "right")];
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(0.4 - 1e-9);
    expect(Math.max(...heights)).toBeLessThan(4.5);
    expect(measureEnergy(solver).kinetic).toBeLessThan(1e-9);
  });

  it("give more the softer they are", () => {
    const solver = run(example("cube-stiffness"), 240);
    const [soft, medium, firm] = ["soft", "medium", "firm"].map((id) => Math.max(...heightsOf(solver, id)));
    expect(soft).toBeLessThan(medium - 0.1);
    expect(medium).toBeLessThan(firm - 0.01);
  });

  it("stack at radius 0.5, and slip into each other at 0.4", () => {
    const clearance = (text) => {
      const solver = run(text, 240);
      return Math.min(...heightsOf(solver, "upper")) - Math.max(...heightsOf(solver, "lower"));
    };
    expect(clearance(example("stacked-cubes"))).toBeGreaterThan(0.45);
    expect(clearance(example("stacked-cubes").replaceAll('"radius": 0.5', '"radius": 0.4'))).toBeLessThan(0);
  });
});
