import { expect, test } from "vitest";
import { strainOfRun } from "../../../src/explain/assessment";
import { explain } from "../../../src/explain/explain";
import { sweep } from "../../../src/explain/sweep/sweep";
import { projectionsOf } from "../../../src/solver/cost";
import { measureEnergy } from "../../../src/solver/measure";
import { worstStrain } from "../../../src/solver/strain";
import { explainTrace } from "../../../src/verify/explain-trace";
import { readTrace } from "../../../src/verify/read-trace";
import { runTo, solverOf } from "../solver/support";
import { chain, codesOf, explanationOf, factsOf, G, sceneOf } from "./scenes";

const heavy = (solver, endMass = 100, keys = {}) =>
  chain({ links: 4, endMass, ...keys }, solver, { drag: 2 });
const swinging = (solver, endMass = 100) => heavy(solver, endMass, { to: [1, 0] });
const isAnother = ({ title }) => title.startsWith("Another method");

/** By running it for half a minute, with nothing of Explain's. */
function strainsOf(scene) {
  const solver = solverOf(scene);
  const strains = Array.from({ length: 1800 }, (_, frame) => worstStrain(runTo(solver, frame + 1)).strain);
  return { rest: strains.at(-1), peak: Math.max(...strains) };
}

function expectStrains(told, scene) {
  const { rest, peak } = strainsOf(scene);
  expect(told.peak).toBeCloseTo(peak, 9);
  expect(Math.abs(told.rest - rest)).toBeLessThan(0.05 * rest + 2e-4);
}

test.each([
  { warmStart: 0.5, passes: 4 },
  { method: "jacobi-averaged", chebyshev: "auto" },
  { method: "impulses", passes: 4 },
  { method: "soft-step", passes: 1, substeps: 2 },
  { method: "avbd", passes: 2 },
])("under %j the strains are a real run's, with every fix too, and there is no rate", (solver) => {
  const { verdict, strain, fixes, rate } = explanationOf(swinging(solver));
  expect([verdict, rate]).toEqual(["trouble", null]);
  expectStrains(strain, swinging(solver));
  for (const fix of fixes) expectStrains(fix.strain, fix.text);
  expect(fixes[0].strain.peak).toBeLessThan(strain.peak / 3);
  expect(JSON.parse(fixes[0].text).solver.method).toBe(solver.method);
});

test("motion that the solver feeds as fast as drag takes it is no rest", () => {
  const scene = swinging({ method: "impulses", passes: 4, positionPasses: 12 });
  const { summary, causes } = explanationOf(scene);
  expect(summary).toContain("never comes to rest");
  expect(causes[0].message).toContain('"positionPasses" is 12');
  expect(measureEnergy(runTo(solverOf(scene), 1800)).kinetic).toBeGreaterThan(1);
});

test("a chain that rests with a velocity that position passes cancel is judged as it really hangs", () => {
  const scene = chain({ to: [0, -3], endMass: 20 }, { method: "impulses", warmStart: 0 }, { drag: 0.5 });
  const { rest } = strainsOf(scene);
  expect(rest).toBeGreaterThan(1);
  expect(strainOfRun(factsOf(scene)).rest).toBeCloseTo(rest, 3);
});

test("a weight that a soft step lets down with no velocity is followed to its rest", () => {
  const { rest, peak } = strainOfRun(factsOf(chain({ links: 1 }, { method: "soft-step" })));
  expect(peak).toBeCloseTo(rest, 7);
});

test("contacts alone are costed by the method's sweeps", () => {
  const particles = [1, 1, 100].map((mass, i) => ({ position: [0, 0.5 + i], radius: 0.5, mass }));
  const { fixes } = explanationOf({
    solver: { method: "impulses" },
    world: { ground: {}, collisions: true },
    particles,
  });
  expect(fixes.find(({ title }) => title === "4 substeps of 1 pass").cost).toBe((4 * 5) / 12);
  expect(fixes.find(({ title }) => title === "32 passes").cost).toBe(36 / 12);
});

test("a direct solve of a heavy chain is healthy, and one of lengths that cannot hold is not", () => {
  const solver = { method: "direct", passes: 3 };
  expect(explanationOf(swinging(solver, 1e4))).toMatchObject({ verdict: "healthy", fixes: [] });
  expect(codesOf(chain({ links: 4, to: [2, 0], length: 1, pin: "both" }, solver))).toContain("impossible");
});

test("a soft step's stretch is blamed on its spring, and its substeps come with the hertz that they allow", () => {
  const { causes, fixes, sag } = explanationOf(chain({ links: 1, to: [0, -0.05] }, { method: "soft-step" }));
  expect(sag.solver).toBeCloseTo(G / (2 * Math.PI * 15) ** 2, 6);
  expect(causes).toMatchObject([{ code: "setting", message: expect.stringContaining("a spring of 15 Hz") }]);

  const stiffer = explanationOf(heavy({ method: "soft-step", passes: 1, substeps: 4 }, 300)).fixes.find(
    ({ title }) => title.includes("substeps"),
  );
  const { substeps, hertz } = JSON.parse(stiffer.text).solver;
  expect(hertz).toBe((60 * substeps) / 4);
  expect(stiffer.code).toContain(`hertz: ${hertz},`);
  expect(fixes.map(({ code }) => code).join()).not.toContain("solveConstraints");
});

test("a stack that sinks into itself under a soft step is not blamed on its passes", () => {
  const particles = [1, 1, 1, 30].map((mass, i) => ({ position: [0, 0.1 + 0.2 * i], radius: 0.1, mass }));
  const scene = {
    solver: { method: "soft-step", passes: 1 },
    world: { ground: {}, collisions: true },
    particles,
  };
  expect(codesOf(scene)).toEqual(["setting", "mass-ratio"]);
  expect(explanationOf(scene).causes[0].message).toMatch(/^Each contact .* contactHertz 60 /);
});

test.each([
  [
    chain({ links: 20, to: [10, 0], endMass: 100 }, { warmStart: 0.9 }),
    '"warmStart" is 0.9. At 0.5 it is stable.',
  ],
  [swinging({ method: "impulses", positionPasses: 0 }, 10), '"positionPasses" is 0. At 3 the strain'],
  [heavy({ method: "impulses", warmStart: 0 }), '"warmStart" is 0. At 1 the strain'],
])("a method's own key is blamed where it is at fault: %#", (scene, message) => {
  const { causes, why } = explanationOf(scene);
  expect(causes[why]).toMatchObject({ code: "setting", message: expect.stringContaining(message) });
});

test("another method is offered last, only if it cures, and only where the scene's own is dear", () => {
  const scene = swinging({ warmStart: 0.3, omega: 0.9 }, 1e5);
  const { fixes, rejected } = explanationOf(scene);
  expect(fixes.filter(isAnother)).toEqual([fixes.at(-1)]);
  const { text, cost } = fixes.at(-1);
  expect(JSON.parse(text).solver).toEqual({ method: "direct", passes: 3, omega: 1 });
  expect(strainsOf(text).peak).toBeLessThan(0.05);
  expect(cost).toBe(projectionsOf(solverOf(text)).perSubstep / (4 * 9));
  expect(rejected.filter(isAnother)).toMatchObject([{ title: expect.stringContaining("impulses") }]);
  expect(explanationOf(heavy({}, 20)).fixes.some(isAnother)).toBe(false);
});

test("a large scene is spared the other methods, and says so", () => {
  const { fixes, rejected, notes } = explanationOf(heavy({}, 300, { links: 50 }));
  expect([...fixes, ...rejected].some(isAnother)).toBe(false);
  expect(notes.join()).toContain("other methods");
});

test("a target that no effort meets is met by another method", () => {
  const { target, fixes } = explain(sceneOf(swinging({}, 1)), { maxStrain: 1e-8 });
  expect([target.met, isAnother(fixes[0])]).toEqual([true, true]);
  expect(strainsOf(fixes[0].text).peak).toBeLessThan(1e-8);
});

test("Jacobi is offered Chebyshev, and loses it again with the change to Gauss-Seidel", () => {
  const solversOf = (solver) =>
    explanationOf(chain({ length: 0.5 }, { method: "jacobi", passes: 60, ...solver }, null)).fixes.map(
      ({ text }) => JSON.parse(text).solver,
    );
  expect(solversOf({})).toContainEqual({ method: "jacobi", passes: 60, chebyshev: "auto" });
  expect(solversOf({ chebyshev: 0.3 })).toContainEqual({ method: "gauss-seidel", passes: 60 });
});

test("a sweep of the methods gives none the keys of another", () => {
  const { values, strain } = sweep(sceneOf(heavy({ method: "impulses", warmStart: 0.9 })), "method");
  expect(values).toHaveLength(7);
  expect(strain.rest[values.indexOf("gauss-seidel")]).toBeCloseTo(explanationOf(heavy({})).strain.rest, 12);
});

test("a trace is followed by the scene's own method", () => {
  const written = swinging({ method: "impulses", passes: 4 });
  const solver = solverOf(written);
  const lines = Array.from({ length: 200 }, (_, i) => {
    const { pose } = runTo(solver, i + 1).system;
    const positions = [0, 1, 2, 3, 4].map((node) => [pose[3 * node], pose[3 * node + 1]]);
    return JSON.stringify({ frame: i + 1, positions });
  });
  const follows = (scene) =>
    explainTrace(scene, readTrace(lines.join("\n"), scene.model), {}).agreement.follows;
  expect([written, swinging({ passes: 4 })].map((scene) => follows(sceneOf(scene)))).toEqual([
    "exactly",
    "poorly",
  ]);
});

test.each([
  [{}, 8],
  [{ warmStart: 0.5 }, 9],
  [{ method: "jacobi", chebyshev: 0.5 }, 12],
  [{ method: "impulses" }, 12],
  [{ method: "soft-step", passes: 1 }, 3],
  [{ method: "avbd" }, 33],
])("a substep under %j costs %d projections for each link of a chain", (solver, each) => {
  expect(projectionsOf(solverOf(chain({}, solver))).perSubstep).toBe(10 * each);
});

test("a Newton step costs more for each link of a cloth than of a chain", () => {
  const [line, sheet] = [chain({ links: 200 }), { builders: [{ type: "cloth", columns: 10, rows: 10 }] }]
    .map((scene) => solverOf({ ...scene, solver: { method: "direct" } }))
    .map((solver) => projectionsOf(solver).perPass / solver.system.count);
  expect(line).toBeCloseTo(5, 0);
  expect(sheet).toBeGreaterThan(2 * line);
});
