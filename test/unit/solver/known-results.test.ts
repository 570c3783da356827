import { describe, expect, it } from "vitest";
import { expectNear, pin, positionOf, measurementOf, run } from "./support";

const twoRods = (solver) => ({
  solver,
  particles: [pin([0, 0]), { position: [2, 0] }, { position: [4, 0] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 1 },
  ],
});

const hangingChain = (solver, more = {}) => ({
  solver,
  world: { drag: 2 },
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [0, -10], links: 100, ...more }],
});

describe("results worked out by hand", () => {
  it.each([
    ["free ends meet half way", false, [1, 4]],
    ["a pin leaves it all to the other end", true, [0, 3]],
  ])("one rod: %s", (_, pinned, heights) => {
    const particles = [{ position: [0, 0], pinned }, { position: [0, 5] }];
    const solver = run({ particles, constraints: [{ a: 0, b: 1, length: 3 }] }, 1);
    expect([positionOf(solver, 0)[1], positionOf(solver, 1)[1]]).toEqual(heights);
  });

  it.each([
    [{ passes: 1 }, [2, 3]],
    [{ passes: 2 }, [1.5, 2.5]],
    [{ passes: 2, order: "reverse" }, [1, 2.75]],
    [{ passes: 2, method: "jacobi" }, [1.5, 3]],
    [{ passes: 1, method: "jacobi-averaged" }, [1.75, 3.75]],
    [{ passes: 2, order: "alternating" }, [1, 3]],
    [{ passes: 1, omega: 1.5 }, [2.375, 2.125]],
  ])("two rods with %j", (settings, expected) => {
    const solver = run(twoRods(settings));
    expect([0, 1, 2].map((node) => positionOf(solver, node)[0])).toEqual([0, ...expected]);
  });

  it("skips links that are slack, coincident or pinned at both ends", () => {
    const solver = run({
      particles: [
        { position: [0, 0] },
        { position: [1, 0] },
        { position: [1, 0] },
        pin([5, 5]),
        { position: [5, 9], mass: 0 },
      ],
      constraints: [
        { type: "rope", a: 0, b: 1, length: 2 },
        { a: 1, b: 2, length: 1 },
        { a: 3, b: 4, length: 1 },
      ],
    });
    expect(solver.system.pose).toEqual(solver.model.nodes.pose);
    expect([0, 1, 2].map((c) => measurementOf(solver, c).state)).toEqual(["slack", "coincident", "pinned"]);
    expect([0, 1, 2].map((c) => measurementOf(solver, c).error)).toEqual([0, -1, 3]);
  });

  it("closes a weld's anchor by mass, and stops a slider at its limit", () => {
    const solver = run({
      solver: { passes: 4 },
      particles: [{ position: [0, 0], mass: 3 }, { position: [2, 1] }, pin([0, 5]), { position: [4, 7] }],
      constraints: [
        { type: "weld", a: 0, b: 1, anchorA: [1, 0] },
        { type: "prismatic", a: 2, b: 3, axis: [2, 0], limit: [0, 2] },
      ],
    });
    expectNear(solver.system.pose, [0.25, 0.25, 0, 1.25, 0.25, 0, 0, 5, 0, 2, 5, 0]);
  });
});

describe("results from an independent implementation", () => {
  it("swings a damped spring for a second", () => {
    const solver = run(
      {
        world: {},
        particles: [pin([0, 0]), { position: [1, -1], mass: 2, velocity: [0.5, 0] }],
        constraints: [{ type: "spring", a: 0, b: 1, length: 1, stiffness: 20, damping: 0.5 }],
      },
      60,
    );
    expectNear(positionOf(solver, 1), [-0.2420697445, -2.6775648729]);
  });

  it("damps an orbit in full mode", () => {
    const solver = run(
      {
        world: { gravity: [0, 0] },
        particles: [pin([0, 0]), { position: [1, 0], velocity: [0, 2] }],
        constraints: [
          { type: "spring", a: 0, b: 1, length: 0, stiffness: 20, damping: 0.5, dampingMode: "full" },
        ],
      },
      60,
    );
    expectNear(positionOf(solver, 1), [-0.1967294198, -0.3368560492]);
  });

  it.each([
    ["10 passes", hangingChain({ passes: 10 }), -11.34764875],
    ["10 substeps", hangingChain({ passes: 1, substeps: 10 }), -10.1348875],
    ["a heavy end", hangingChain({ passes: 10 }, { endMass: 100 }), -14.01842125],
  ])("hangs 100 links with %s", (_, scene, depth) => {
    expectNear(positionOf(run(scene, 1800), "chain[100]"), [0, depth], 1e-7);
  });

  it("pulls a kicked square back into shape", () => {
    const solver = run(
      {
        solver: { passes: 3, substeps: 3 },
        world: { gravity: [0, 0] },
        particles: [
          { position: [0, 0], velocity: [6, 3] },
          { position: [1, 0] },
          { position: [1, 1], mass: 2 },
          { position: [0, 1] },
        ],
        constraints: [{ type: "shapeMatch", particles: [0, 1, 2, 3] }],
      },
      2,
    );
    expectNear(positionOf(solver, 0), [0.0352790295, 0.0176395147]);
    expectNear(positionOf(solver, 2), [1.0411802426, 1.0205901213]);
  });
});
