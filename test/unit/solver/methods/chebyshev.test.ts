import { describe, expect, it } from "vitest";
import { applySplices } from "../../../../src/base/splices";
import { readScene } from "../../../../src/compile/read-scene";
import { planEdit } from "../../../../src/edits/plan-edit";
import { withSettings } from "../../../../src/edits/with-settings";
import { Role } from "../../../../src/solver/cursor";
import { measureEnergy, measureResidual } from "../../../../src/solver/measure";
import { diagnosticsOf, expectNear, measurementOf, run, runTo, solverOf, stepOnce, textOf } from "../support";
import { G, H, heavyChain, passesTo, stretchedChain, swing } from "./chains";

const RHO = Math.cos(Math.PI / 40);
const jacobi = (chebyshev) => ({ method: "jacobi", chebyshev });

it("needs 190 passes where Jacobi needs 4,574 and Gauss-Seidel 2,287", () => {
  expect([jacobi(RHO), jacobi(0), {}].map((solver) => passesTo(1e-6, stretchedChain(solver)))).toEqual([
    190, 4574, 2287,
  ]);
});

it("shows ω as 1, then 2 / (2 - ρ²), then 4 / (4 - ρ² ω)", () => {
  const [solver, omegas] = [solverOf(stretchedChain(jacobi(0.9))), []];
  for (; solver.at.pass < 3; stepOnce(solver))
    solver.describeNext({ term: (name, value) => name === "ω" && omegas.push(value) });
  expectNear(omegas, [1, 2 / 1.19, 4 / (4 - (0.81 * 2) / 1.19)]);
});

it("keeps forces true, of contacts too", () => {
  // Two weights on a rod that stands on the ground.
  const particles = [0, 1].map((y) => ({ position: [0, y], mass: 1 + y }));
  const solver = run(
    {
      solver: { ...jacobi(0.9), passes: 40 },
      world: { ground: {} },
      particles,
      constraints: [{ a: 0, b: 1 }],
    },
    20,
  );
  while (solver.at.role !== Role.finish) stepOnce(solver);
  expectNear([measurementOf(solver).force, solver.contacts.lambda[0] / (H * H)], [-2 * G, 3 * G], 0.01);
  expect(measurementOf(swing(heavyChain(jacobi(0.9)), 2000).solver).force / (119 * G)).toBeCloseTo(1, 3);
});

describe('"auto"', () => {
  it("finds ρ from below, and needs under twice the passes of the true one", () => {
    const [solver, rhos] = [solverOf(stretchedChain(jacobi("auto"))), []];
    for (; solver.at.pass < 330; stepOnce(solver))
      solver.describeNext({ term: (name, value) => name === "ρ" && rhos.push(value) });
    expect(Math.max(...rhos)).toBeLessThanOrEqual(RHO + 1e-9);
    expect(1 - rhos.at(-1)).toBeLessThan(1.5 * (1 - RHO));
    expect(passesTo(1e-6, stretchedChain(jacobi("auto")))).toBeLessThan(2 * 190);
  });

  it("stays converged, and stays put where there is no answer", () => {
    expect(measureResidual(run(stretchedChain(jacobi("auto")), 5000)).max).toBeLessThan(1e-12);
    const taut = (solver) => ({
      solver,
      particles: Array.from({ length: 11 }, (_, x) => ({
        position: [x, x % 10 && Math.sin(x * x)],
        pinned: x % 10 === 0,
      })),
      constraints: Array.from({ length: 10 }, (_, a) => ({ a, b: a + 1, length: 0.8 })),
    });
    expectNear(
      measureResidual(run(taut({ ...jacobi("auto"), method: "jacobi-averaged" }), 3000)).rms,
      0.2,
      0.02,
    );
  });

  it.each([2, 4, 10, 30])(
    "with %i passes, stretches a swinging chain less and gives it no energy",
    (passes) => {
      const [plain, auto] = [0, "auto"].map((chebyshev) =>
        swing(heavyChain({ ...jacobi(chebyshev), passes }, 10), 600),
      );
      expect(auto.peak).toBeLessThanOrEqual(plain.peak * (passes > 2 ? 0.7 : 1));
      const { kinetic, potential } = measureEnergy(auto.solver);
      expect(kinetic).toBeLessThan(-0.05 * potential);
    },
  );

  it("rewinds to the bit", () => {
    const [played, rewound] = [
      run(stretchedChain(jacobi("auto")), 60),
      run(stretchedChain(jacobi("auto")), 21),
    ];
    const keyframe = rewound.save();
    runTo(rewound, 90).restore(keyframe);
    expect(runTo(rewound, 60).arena).toEqual(played.arena);
  });
});

describe("under Gauss-Seidel", () => {
  it("is refused at the key, in a variant too", () => {
    for (const scene of [
      stretchedChain({ chebyshev: "auto" }),
      { ...stretchedChain({}), compare: [{ solver: { chebyshev: "auto" } }] },
    ])
      expect(diagnosticsOf(scene)).toMatchObject([
        {
          severity: "error",
          marked: '"auto"',
          message: expect.stringContaining('"jacobi" or "jacobi-averaged"'),
        },
      ]);
  });

  it("is left behind by a variant, a flag or an edit that changes the method", () => {
    const text = textOf(stretchedChain(jacobi(0.9)));
    const { scene } = readScene(text);
    const settingsUnder = (method) =>
      [
        readScene(text, { variant: { solver: { method } } }).scene,
        withSettings(scene, { solver: { method } }),
        readScene(applySplices(text, planEdit(scene, { type: "solver", set: { method } }).splices)).scene,
      ].map(({ model }) => model.solver.settings);
    expect(settingsUnder("gauss-seidel")).toEqual([{}, {}, {}]);
    expect(settingsUnder("jacobi-averaged")).toEqual(Array(3).fill({ chebyshev: 0.9 }));
  });
});
