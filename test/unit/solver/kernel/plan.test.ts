import fc from "fast-check";
import { expect, test } from "vitest";
import { drain } from "../../../../src/base/slices";
import { LENGTH } from "../../../../src/constraints/link";
import { COMPLIANCE, PULLS_ONLY, STIFFNESS, rod } from "../../../../src/constraints/rod";
import { ConstraintState, type System } from "../../../../src/constraints/system";
import { Plan } from "../../../../src/solver/kernel/plan";
import { bits } from "./bits";

const PARAMS = 5;

function systemOf({ nodes, links, h, dimension = 3 }): System {
  const params = new Float64Array(PARAMS * links.length);
  links.forEach((link, c) => {
    params[PARAMS * c + LENGTH] = link.length;
    params[PARAMS * c + STIFFNESS] = link.stiffness;
    params[PARAMS * c + COMPLIANCE] = link.compliance;
    params[PARAMS * c + PULLS_ONLY] = link.rope ? 1 : 0;
  });
  const every = (stride) => Int32Array.from({ length: links.length + 1 }, (_, c) => stride * c);
  return {
    h,
    dimension,
    params,
    nodeCount: nodes.length,
    ends: Int32Array.from(links.flatMap(({ a, b }) => [a % nodes.length, b % nodes.length])),
    endStart: every(2),
    paramStart: every(PARAMS),
    multiplierStart: every(1),
    pose: Float64Array.from(nodes.flatMap(({ position }) => position)),
    inverseMass: Float64Array.from(nodes, ({ w }) => w),
    multipliers: Float64Array.from(links, ({ lambda }) => lambda),
  } as System;
}

// Few distinct values, so that ends coincide and ropes are exactly taut.
const round = fc.constantFrom(0, -0, 0, -0, 1, -1, 2);
const uneven = (most) => fc.integer({ min: 1, max: 1e6 }).map((n) => (most * n) / 999_983);
const tame = fc.oneof(round, uneven(5), uneven(-5));
const wild = fc.oneof(
  { arbitrary: tame, weight: 30 },
  fc.constantFrom(NaN, Infinity, -Infinity, 1e200, -1e-200, 5e-324),
);

const cases = (number) =>
  fc.record({
    nodes: fc.array(
      fc.record({
        position: fc.oneof(fc.tuple(round, round, round), fc.tuple(number, number, number)),
        w: fc.oneof(fc.constantFrom(0, 1), uneven(10)),
      }),
      { minLength: 2, maxLength: 24, size: "max" },
    ),
    links: fc.array(
      fc.record({
        a: fc.nat(1000),
        b: fc.nat(1000),
        length: fc.oneof(fc.constantFrom(0, 1, 2), uneven(6)),
        stiffness: fc.oneof(fc.constantFrom(1, 0), uneven(1.5)),
        compliance: fc.oneof(fc.constantFrom(0, 0, 0, 5e-324), uneven(1e-3)),
        rope: fc.boolean(),
        lambda: number,
        rank: fc.nat(1000),
      }),
      { minLength: 1, maxLength: 40, size: "max" },
    ),
    shape: fc.constantFrom("any", "chain"),
    rodsOnly: fc.boolean(),
    // A scene can be called flat and still have a z: after a blow-up, or from a solver of the user's own.
    dimension: fc.constantFrom(2, 2, 3),
    flattened: fc.boolean(),
    evenWeight: fc.constantFrom(null, null, 1, 0.25, 4),
    carried: fc.nat(23),
    shuffled: fc.boolean(),
    h: fc.constantFrom(1 / 60, 1 / 600, 2),
    omega: fc.oneof(fc.constant(1), uneven(2)),
    calls: fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 2 }),
  });

test.each([
  ["ordinary", tame],
  ["extreme", wild],
])("the kernel gives the projection's bits for %s numbers", (_, number) => {
  const states = new Set();
  const property = fc.property(cases(number), (given) => {
    const links = given.links.map((link, c) => ({
      ...link,
      ...(given.shape === "chain" && { a: c, b: c + 1 }),
      ...(given.rodsOnly && { compliance: 0, rope: false }),
    }));
    const order = Int32Array.from(links.keys()).filter((c) => c === 0 || links[c].rank % 10 > 0);
    if (given.shuffled) order.sort((a, b) => links[a].rank - links[b].rank);
    const nodes = given.nodes.map(({ position, w }) => ({
      position: given.flattened ? position.with(2, 0) : position,
      w: w && (given.evenWeight ?? w),
    }));
    const [stepped, run] = [0, 1].map(() => systemOf({ ...given, nodes, links }));
    const plan = drain(Plan.create(run, order, given.omega))!;

    for (const passes of given.calls) {
      drain(plan.run(passes));
      for (let pass = 0; pass < passes; pass++) {
        for (const c of order) states.add(rod.project!(stepped, c, stepped.pose, stepped.pose, given.omega));
      }
      expect(bits(run.pose, run.multipliers)).toBe(bits(stepped.pose, stepped.multipliers));
      for (const { inverseMass } of [run, stepped]) inverseMass[given.carried] = 0;
    }
  });
  fc.assert(property, { seed: 8, numRuns: 800 });
  const { active, slack, pinned, coincident } = ConstraintState;
  expect(states).toEqual(new Set([active, slack, pinned, coincident]));
});

test("a chain is as wide as its passes, and a ring has no width", () => {
  const widthOf = (nodeCount, passes) => {
    const nodes = Array.from({ length: nodeCount }, () => ({ position: [0, 0, 0], w: 1 }));
    const links = Array.from({ length: 1000 }, (_, c) => ({ a: c, b: c + 1 }));
    return drain(Plan.create(systemOf({ nodes, links, h: 1 }), Int32Array.from(links.keys()), 1))!.width(
      passes,
    );
  };
  expect(widthOf(1001, 1)).toBe(1);
  expect(widthOf(1001, 10)).toBe(10_000 / (1000 + 9 * 2));
  expect(widthOf(1000, 10)).toBe(1);
});
