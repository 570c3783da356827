import { expect, it } from "vitest";
import { drain } from "../../../src/base/slices";
import { localValues } from "../../../src/debug/locals";
import { wordsOf } from "../../../src/expressions/names";
import { nodeTrigger } from "../../../src/session/breakpoints/triggers";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { measureVelocityError, solvesVelocities } from "../../../src/solver/velocity-error";
import { expectNear, pin, solverOf } from "./support";

/** Each constraint joins the pin to a particle of its own, which starts 1 to the right and leaves at its speed. */
const fan = (links, method = "impulses") =>
  solverOf({
    solver: { method },
    world: { gravity: [0, 0] },
    particles: [pin([0, 0]), ...links.map(([speed]) => ({ position: [1, 0], velocity: [speed, 7] }))],
    constraints: links.map(([, keys], place) => ({ a: 0, b: place + 1, ...keys })),
  });

it("is J v over the rigid rows that are active", () => {
  const solver = fan([
    [-3, {}],
    [4 + 60, { type: "rope", length: 2 }],
    [50, { type: "rope", length: 2 }],
    [-9, { type: "rope" }],
    [9, { compliance: 0.01 }],
    [9, { type: "spring", stiffness: 1 }],
    [9, { enabled: false }],
  ]);
  const { max, rms } = drain(measureVelocityError(solver));
  expectNear([max, rms], [4, 5 / Math.SQRT2]);
  const words = ["velocityError", "velocityRms"].map((name) => wordsOf(solver.model).get(name));
  expect(words.map((word) => word.evaluate({ state: solver, constraint: -1 }))).toEqual([max, rms]);
});

it("belongs to the methods that have passes on velocities", () => {
  const methods = ["gauss-seidel", "jacobi", "impulses", "soft-step"];
  expect(methods.filter((method) => solvesVelocities(fan([[1, {}]], method)))).toEqual(methods.slice(2));
});

it("lets a particle's breakpoint stop before an impulse on it, whose change Watch has", () => {
  const solver = fan([[3, {}]], "soft-step");
  solver.advance(startOfPass(ORIGIN, 0));
  expect([0, 1].map((node) => nodeTrigger(node).check(solver))).toEqual([null, { constraint: 0 }]);
  const values = localValues(solver);
  expectNear(values.get("ΔvB"), [-3 * values.get("massScale"), 0, 0]);
});
