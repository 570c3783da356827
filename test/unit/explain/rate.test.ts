import { describe, expect, it } from "vitest";
import { convergenceOf } from "../../../src/explain/convergence";
import { convergenceRate } from "../../../src/explain/rate/rate";
import { WORK_LIMITS } from "../../../src/explain/work";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { measureResidual } from "../../../src/solver/measure";
import { Solver } from "../../../src/solver/solver";
import { chain, explanationOf, factsOf, free, pin, sceneOf } from "./scenes";

const QUICK = { ...WORK_LIMITS, run: 2e7 };
const rateOf = (source, limits = QUICK) =>
  convergenceRate(new Solver(sceneOf(source).model), () => true, limits);
const chainRate = (links, solver = {}, keys = {}) => rateOf(chain({ links, ...keys }, solver, null)).value;
const gaussSeidel = (links) => Math.cos(Math.PI / (2 * links)) ** 2;

/** What matters near 1 is the distance from it. */
function expectRate(actual, expected, tolerance = 1e-6) {
  expect(Math.abs((1 - actual) / (1 - expected) - 1)).toBeLessThan(tolerance);
}

/** What the real solver shows between two passes, from a slightly disturbed solution. */
function measuredRate(source, from, to) {
  const solver = new Solver(sceneOf(source).model);
  const { pose, inverseMass, dimension, nodeCount } = solver.system;
  for (let i = 0; i < 3 * nodeCount; i++) {
    if (inverseMass[Math.floor(i / 3)] > 0 && i % 3 < dimension) pose[i] += 1e-4 * (1 + Math.sin(i * i));
  }
  const [early, late] = [from, to].map((pass) => {
    solver.advance(startOfPass(ORIGIN, pass));
    return measureResidual(solver).rms;
  });
  return (late / early) ** (1 / (to - from));
}

describe("the rate of a straight chain", () => {
  it.each([1, 2, 3, 10, 100, 1000])("is cos²(π/2n) under Gauss-Seidel, for n = %i", (n) => {
    expectRate(chainRate(n), gaussSeidel(n));
  });

  it.each([2, 10, 1000])("is cos(π/2n) under Jacobi, for n = %i", (n) => {
    expectRate(chainRate(n, { method: "jacobi" }), Math.cos(Math.PI / (2 * n)));
  });

  it.each([["reverse"], ["colored"], ["from-pins"], [["chain.link[7]", "chain.link[2]"]]])(
    "is the same in the order %s",
    (order) => {
      expectRate(chainRate(200, { order }), gaussSeidel(200));
    },
  );

  it.each([1, 10, 1e4, 1e8])("is M / (M + 1) for two rods and an end mass of %d", (M) => {
    expectRate(chainRate(2, {}, { endMass: M }), M / (M + 1), 1e-5);
  });

  it.each([10, 300])("is least at omega = 2 / (1 + sin(π/2n)), and omega - 1 beyond, for n = %i", (n) => {
    const best = 2 / (1 + Math.sin(Math.PI / (2 * n)));
    const beyond = best + (2 - best) / 10;
    expectRate(chainRate(n, { omega: best }), best - 1, 1e-2);
    expectRate(chainRate(n, { omega: beyond }), beyond - 1, 1e-4);
    expect(chainRate(n, { omega: best - (2 - best) / 10 })).toBeGreaterThan(best - 1);
  });

  it("is over 1 where the passes diverge", () => {
    expect(chainRate(1, { omega: 2.5 })).toBeCloseTo(1.5, 9);
    expect(chainRate(10, { omega: 1.5, method: "jacobi" })).toBeCloseTo(
      1.5 * (1 + Math.cos(Math.PI / 20)) - 1,
      4,
    );
  });

  it("is only a lower bound where the matrix is too large", () => {
    const { value, exact } = rateOf(chain({ links: 300 }, {}, null), { ...QUICK, factor: 10 });
    expect(exact).toBe(false);
    expect(value).toBeGreaterThan(0.98);
    expect(value).toBeLessThan(gaussSeidel(300));
  });
});

describe("the rate agrees with the real solver's", () => {
  const cloth = (solver) => ({
    solver,
    builders: [{ type: "cloth", origin: [0, 0], columns: 5, rows: 5, spacing: 1, pin: "top", shear: true }],
  });
  const boxes = {
    bodies: [0, 1, 2, 3, 4].map((i) => ({
      position: [0, -2 * i, 0],
      motion: i ? "dynamic" : "static",
      mass: 1 + i,
    })),
    constraints: [0, 1, 2, 3].map((i) => ({ type: "ball", a: `B${i}`, b: `B${i + 1}`, anchorA: [0, -1, 0] })),
  };
  it.each([
    ["alternating", chain({}, { order: "alternating" }, null), 200, 400, 1e-3],
    ["random", chain({ links: 30 }, { order: "random" }, null), 1000, 5000, 0.05],
    ["averaged Jacobi", chain({}, { method: "jacobi-averaged" }, null), 600, 1000, 1e-3],
    ["low stiffness", chain({ link: { stiffness: 0.3 } }, {}, null), 600, 1000, 1e-3],
    ["compliance", chain({ link: { compliance: 1e-5 } }, {}, null), 100, 200, 1e-3],
    ["redundant links", cloth({}), 200, 300, 1e-2],
    ["redundant links, alternating", cloth({ order: "alternating" }), 200, 300, 1e-2],
    ["joints between bodies", boxes, 80, 120, 1e-3],
  ])("for %s", (_, source, from, to, tolerance) => {
    expectRate(rateOf(source).value, measuredRate(source, from, to), tolerance);
  });
});

describe("what takes part", () => {
  const rope = (length) => ({
    world: {},
    particles: [pin(0, 0), free(0, -1), free(0, -2)],
    constraints: [
      { a: 0, b: 1 },
      { a: 1, b: 2 },
      { type: "rope", a: 0, b: 2, length },
    ],
  });

  it("leaves out a slack rope, and counts a loaded one", () => {
    expect(factsOf(rope(3)).rate.value).toBeCloseTo(0.5, 9);
    expect(factsOf(rope(2)).rate.value).toBeLessThan(0.4);
  });

  it("is null where nothing is active", () => {
    const source = {
      particles: [pin(0, 0), free(1, 0)],
      constraints: [{ type: "rope", a: 0, b: 1, length: 2 }],
    };
    expect(explanationOf(source).rate).toBeNull();
  });
});

describe("the passes that a still solve needs", () => {
  it("are counted where they can be run", () => {
    const source = {
      solver: { passes: 2 },
      builders: [{ type: "chain", from: [0, 0], to: [4, 0], links: 2, length: 2 }],
    };
    // The residual is 2^(1 - passes), first under 1e-6 after 21.
    expect(explanationOf(source).convergence).toMatchObject({ residual: 0.5, morePasses: 19, counted: true });
  });

  it("are foreseen from the rate where they cannot", () => {
    const source = chain({ links: 30, length: 0.5 }, {}, null);
    const counted = convergenceOf(factsOf(source));
    const foreseen = convergenceOf(factsOf(source, { ...WORK_LIMITS, run: 4e5 }));
    expect([counted.counted, foreseen.counted]).toEqual([true, false]);
    expect(Math.abs(foreseen.morePasses - counted.morePasses)).toBeLessThan(3);
  });
});
