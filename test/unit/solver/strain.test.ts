import { expect, it } from "vitest";
import { KINDS } from "../../../src/constraints/registry";
import { startOfFrame } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { strainOf, worstStrain } from "../../../src/solver/strain";
import { free, pin, sceneOf } from "../explain/scenes";

const solverOf = (source) => new Solver(sceneOf(source).model);
const pair = (keys, world?) => ({
  world,
  particles: [pin(0, 0), free(0, -3)],
  constraints: [{ a: 0, b: 1, ...keys }],
});

it.each([
  [{ length: 2 }, 0.5],
  [{ length: 4 }, 0.25],
  [{ type: "rope", length: 2 }, 0.5],
  [{ type: "rope", length: 4 }, 0],
  [{ type: "spring", length: 2, stiffness: 5 }, 0],
  [{ length: 0 }, 1],
  [{ type: "ball", anchorA: [0, -2.4] }, 0.2],
  [{ length: 2, enabled: false }, 0],
])("gives %o, whose ends are 3 apart, a strain of %d", (keys, strain) => {
  expect(strainOf(solverOf(pair(keys)), 0)).toBeCloseTo(strain, 12);
});

it("leaves out the stretch that compliance allows", () => {
  const solver = solverOf(pair({ compliance: 0.1 }, { drag: 3 }));
  solver.advance(startOfFrame(600));
  expect(solver.system.pose[4]).toBeCloseTo(-3.981, 4);
  expect(worstStrain(solver).strain).toBeLessThan(1e-12);
});

it("measures a joint whose ends start at one point against the mean link", () => {
  const solver = solverOf({
    particles: [pin(0, 0), free(0, 0), free(2, 0), free(6, 0)],
    constraints: [
      { type: "ball", a: 0, b: 1, anchorA: [0, 0.6] },
      { a: 1, b: 2 },
      { a: 2, b: 3 },
    ],
  });
  expect(worstStrain(solver)).toEqual({ strain: expect.closeTo(0.2, 12), constraint: 0 });
});

it("measures an outline against its area", () => {
  const particles = [free(0, 0), free(1e-6, 0), free(0, 1e-6)];
  const constraints = [{ type: "volume", particles: [0, 1, 2], pressure: 2 }];
  expect(strainOf(solverOf({ particles, constraints }), 0)).toBeCloseTo(0.5, 9);
});

it("keeps a hinge's angle out of its strain, and says which limit it has passed", () => {
  const solver = solverOf({
    bodies: [
      { id: "a", position: [0, 0, 0], motion: "static" },
      { id: "b", position: [2, 0, 0] },
    ],
    constraints: [{ type: "hinge", a: "a", b: "b", anchorA: [1, 0, 0], limit: [10, 20] }],
  });
  const { system } = solver;
  expect(worstStrain(solver).strain).toBe(0);
  expect(KINDS[system.kind[0]].measureJoint(system, 0)).toEqual({
    gap: 0,
    angle: expect.closeTo(Math.PI / 18, 12),
    limit: { value: expect.closeTo(0, 12), bound: expect.closeTo(Math.PI / 18, 12), isAngle: true },
  });
});
